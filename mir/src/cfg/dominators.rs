//! Dominators, by Lengauer and Tarjan's algorithm with path compression.
//!
//! Each block then gets the interval that its subtree takes in a preorder of the tree, so that a dominance query is a
//! comparison. Inside the algorithm a block goes by its number in a depth-first search.

use super::{Groups, Predecessors};
use crate::{Block, Body};
use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

/// What the blocks of a graph go by.
pub trait Handle: EntityRef + ReservedValue {}

impl<Node: EntityRef + ReservedValue> Handle for Node {}

/// Which blocks lie on every path from the entry to which others.
pub struct DominatorTree<Node: Handle = Block> {
    nodes: SecondaryMap<Node, Facts<Node>>,
    preorder: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Facts<Node: Handle> {
    parent: PackedOption<Node>,
    position: u32,
    /// The number of blocks that it dominates: none if it is unreachable.
    size: u32,
    depth: u32,
    /// A further ancestor. The distances form a skew-binary list, so any ancestor is a logarithmic walk away.
    shortcut: PackedOption<Node>,
}

impl DominatorTree {
    /// The tree of the blocks that the entry reaches.
    pub fn new(body: &Body, predecessors: &Predecessors) -> Self {
        let search = Search::new(body.entry(), body.blocks.len(), |block| body.successors(block));
        Self::from_search(&search, |block| predecessors.of(block).iter().map(|incoming| incoming.block))
    }

    /// The tree, for a caller that has no use for the predecessors.
    pub fn of(body: &Body) -> Self {
        Self::new(body, &Predecessors::new(body))
    }
}

impl<Node: Handle> DominatorTree<Node> {
    /// The tree of any graph.
    pub fn of_graph(entry: Node, successors: &Groups<Node, Node>, predecessors: &Groups<Node, Node>) -> Self {
        let search = Search::new(entry, successors.key_count(), |node| successors[node].iter().copied());
        Self::from_search(&search, |node| predecessors[node].iter().copied())
    }

    fn from_search<Sources: Iterator<Item = Node>>(
        search: &Search<Node>,
        predecessors: impl Fn(Node) -> Sources,
    ) -> Self {
        let parents = search.immediate_dominators(predecessors);
        let blocks = &search.blocks;
        let mut nodes = SecondaryMap::with_default(Facts::<Node> {
            parent: None.into(),
            position: 0,
            size: 0,
            depth: 0,
            shortcut: None.into(),
        });
        nodes.resize(search.numbers.values().len());
        for number in (1..blocks.len()).rev() {
            nodes[blocks[number]].size += 1;
            nodes[blocks[parents[number]]].size += nodes[blocks[number]].size;
        }
        nodes[blocks[0]].size += 1;
        let mut preorder = blocks.clone();
        let mut next_free = vec![1; blocks.len()];
        for (number, &block) in blocks.iter().enumerate().skip(1) {
            let (parent, position, size) = (blocks[parents[number]], next_free[parents[number]], nodes[block].size);
            let skip = |from: Node| nodes[from].shortcut.expand().unwrap_or(from);
            let [near, middle, far] = [parent, skip(parent), skip(skip(parent))].map(|above| nodes[above].depth);
            let shortcut = if near - middle == middle - far { skip(skip(parent)) } else { parent };
            nodes[block] = Facts { parent: parent.into(), position, size, depth: near + 1, shortcut: shortcut.into() };
            next_free[parents[number]] += size;
            next_free[number] = position + 1;
            preorder[position as usize] = block;
        }
        Self { nodes, preorder }
    }

    /// Whether a path leads from the entry to `block`.
    #[inline]
    pub fn is_reachable(&self, block: Node) -> bool {
        self.nodes[block].size > 0
    }

    /// Whether both are reachable and every path to `block` passes `dominator`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, dominator: Node, block: Node) -> bool {
        let (outer, inner) = (self.nodes[dominator], self.nodes[block]);
        inner.position.wrapping_sub(outer.position) < outer.size && inner.size > 0
    }

    /// The immediate dominator, which the entry and unreachable blocks lack.
    #[inline]
    pub fn parent(&self, block: Node) -> Option<Node> {
        self.nodes[block].parent.expand()
    }

    /// The last block that dominates both of two reachable ones.
    pub fn common_dominator(&self, mut first: Node, second: Node) -> Node {
        while let Some(parent) = self.parent(first).filter(|_| !self.dominates(first, second)) {
            first = self.nodes[first].shortcut.expand().filter(|&far| !self.dominates(far, second)).unwrap_or(parent);
        }
        first
    }

    /// The number of other blocks that dominate `block`.
    pub fn depth(&self, block: Node) -> u32 {
        self.nodes[block].depth
    }

    /// The reachable blocks, each followed by all that it dominates.
    pub fn preorder(&self) -> &[Node] {
        &self.preorder
    }

    /// The places in [`Self::preorder`] of `block` and all that it dominates.
    pub fn span(&self, block: Node) -> std::ops::Range<usize> {
        let Facts { position, size, .. } = self.nodes[block];
        position as usize..(position + size) as usize
    }
}

const NONE: usize = usize::MAX;

/// A depth-first search from the entry.
struct Search<Node: Handle> {
    blocks: Vec<Node>,
    numbers: SecondaryMap<Node, usize>,
    parents: Vec<usize>,
}

impl<Node: Handle> Search<Node> {
    fn new<Targets: DoubleEndedIterator<Item = Node>>(
        entry: Node,
        count: usize,
        successors: impl Fn(Node) -> Targets,
    ) -> Self {
        let (blocks, parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut search = Self { blocks, numbers: SecondaryMap::with_default(NONE), parents };
        search.numbers.resize(count);
        let mut pending = Vec::with_capacity(count);
        pending.push((entry, 0));
        while let Some((block, parent)) = pending.pop() {
            if search.numbers[block] == NONE {
                let number = search.blocks.len();
                search.numbers[block] = number;
                search.blocks.push(block);
                search.parents.push(parent);
                pending.extend(successors(block).rev().map(|next| (next, number)));
            }
        }
        search
    }

    fn immediate_dominators<Sources: Iterator<Item = Node>>(
        &self,
        predecessors: impl Fn(Node) -> Sources,
    ) -> Vec<usize> {
        let count = self.blocks.len();
        let mut forest = Forest::new(count);
        let mut dominators = vec![0; count];
        for number in (1..count).rev() {
            let sources = predecessors(self.blocks[number]).map(|source| self.numbers[source]);
            for source in sources.filter(|&source| source != NONE) {
                let best = forest.evaluate(source);
                forest.nodes[number].semi = forest.nodes[number].semi.min(forest.nodes[best].semi);
            }
            let (semi, parent) = (forest.nodes[number].semi, self.parents[number]);
            forest.nodes[number].next_waiting = std::mem::replace(&mut forest.nodes[semi].first_waiting, number);
            forest.nodes[number].ancestor = parent;
            let mut waiting = std::mem::replace(&mut forest.nodes[parent].first_waiting, NONE);
            while waiting != NONE {
                let best = forest.evaluate(waiting);
                dominators[waiting] = if forest.nodes[best].semi < forest.nodes[waiting].semi { best } else { parent };
                waiting = forest.nodes[waiting].next_waiting;
            }
        }
        for number in 1..count {
            if dominators[number] != forest.nodes[number].semi {
                dominators[number] = dominators[dominators[number]];
            }
        }
        dominators
    }
}

/// The part of the search tree that has been processed.
struct Forest {
    nodes: Vec<ForestNode>,
    path: SmallVec<[usize; 16]>,
}

#[derive(Clone, Copy)]
struct ForestNode {
    semi: usize,
    ancestor: usize,
    best: usize,
    /// The blocks that have this one as their semidominator form a linked list.
    first_waiting: usize,
    next_waiting: usize,
}

impl Forest {
    fn new(count: usize) -> Self {
        let node =
            |number| ForestNode { semi: number, ancestor: NONE, best: number, first_waiting: NONE, next_waiting: NONE };
        Self { nodes: (0..count).map(node).collect(), path: SmallVec::new() }
    }

    /// The block with the least semidominator on the path from `number` up to, but without, its root.
    fn evaluate(&mut self, number: usize) -> usize {
        let (nodes, mut above) = (&mut self.nodes, number);
        while nodes[above].ancestor != NONE && nodes[nodes[above].ancestor].ancestor != NONE {
            self.path.push(above);
            above = nodes[above].ancestor;
        }
        while let Some(below) = self.path.pop() {
            if nodes[nodes[above].best].semi < nodes[nodes[below].best].semi {
                nodes[below].best = nodes[above].best;
            }
            nodes[below].ancestor = nodes[above].ancestor;
            above = below;
        }
        nodes[number].best
    }
}
