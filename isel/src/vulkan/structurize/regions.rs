//! Splits a function into regions: the function itself, and the body of each loop.
//!
//! A loop is a strongly connected component. Its *entries* are the blocks that edges from outside lead to; there are
//! several if it is irreducible. Without the edges to its entries, it falls apart into blocks and inner loops: the
//! *nodes* of its region. Nodes are numbered region by region, outer ones first, and within one in topological order.
//! So an edge leaves a loop exactly if its target is below that loop's first node.

use super::prepare::Tie;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use spirv_mir::cfg::{DominatorTree, Groups, Predecessors, strongly_connected_components};
use spirv_mir::*;

/// At this depth, a loop with no convergent operation takes in its inner loops, as one with several entries.
const FLATTENED_LOOP_DEPTH: u32 = 24;
/// The deepest nesting of loops round a convergent operation. It keeps within SPIR-V's 1,023 levels of constructs.
const MAX_LOOP_DEPTH: u32 = 128;
/// The most instructions in a block that goes into its loop, as the code before a `break` or `return`.
const MAX_EXIT_INSTS: usize = 8;

/// A block or a loop within a region, or one of that region's two ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);
entity_impl!(Node);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Region(u32);
entity_impl!(Region);

#[derive(Clone, Copy)]
pub(super) enum NodeKind {
    Block(Block),
    Loop(Region),
    /// The start or the end of an iteration.
    Boundary,
}

#[derive(Default)]
pub(super) struct RegionData {
    pub entries: Vec<Block>,
    /// The first node, which leads to the entries.
    pub start: Node,
    /// Where the next iteration is prepared: a boundary, or the only block that leads back.
    pub next_iteration: Node,
    /// The sites of the edges that lead back.
    pub back_sites: Vec<Site>,
    /// The node that stands for it in the region outside.
    outer: Node,
    depth: u32,
}

pub(super) struct Regions {
    pub regions: PrimaryMap<Region, RegionData>,
    pub nodes: PrimaryMap<Node, (NodeKind, Region)>,
    pub node_of: SecondaryMap<Block, Node>,
    entered: SecondaryMap<Block, PackedOption<Region>>,
}

/// The dominators of the nodes, with each edge placed in the region of its target.
pub(super) struct NodeTree {
    /// The nodes that each immediately dominates, in order. Those of a loop are the ones after it.
    pub children: Groups<Node, Node>,
    pub predecessors: Groups<Node, Node>,
    dominators: DominatorTree<Node>,
}

impl NodeTree {
    /// How many nodes `node` dominates.
    pub fn size(&self, node: Node) -> usize {
        self.dominators.span(node).len()
    }
}

impl Regions {
    pub fn new(body: &Body, ties: &[Tie], is_convergent: impl Fn(&Inst) -> bool) -> Result<Self> {
        let mut finder = Finder::new(body, ties, is_convergent);
        let function = finder.regions.push(RegionData { entries: vec![body.entry()], ..RegionData::default() });
        let mut pending = vec![(function, body.order.clone())];
        while let Some((region, members)) = pending.pop() {
            finder.split(region, &members, &mut pending)?;
        }
        let Finder { regions, nodes, node_of, entered, convergent, .. } = finder;
        let mut found = Self { regions, nodes, node_of, entered };
        found.choose_latches(body, &convergent);
        Ok(found)
    }

    pub fn has_loops(&self) -> bool {
        self.regions.len() > 1
    }

    pub fn is_reducible(&self) -> bool {
        self.regions.values().all(|region| region.entries.len() == 1)
    }

    fn region_of(&self, node: Node) -> Region {
        self.nodes[node].1
    }

    /// The loop that `block` is an entry of.
    pub fn loop_entered_at(&self, block: Block) -> Option<Region> {
        self.entered[block].expand()
    }

    /// The node in `region` that is or holds `node`, if any does.
    fn lift(&self, mut node: Node, region: Region) -> Option<Node> {
        while self.regions[self.region_of(node)].depth > self.regions[region].depth {
            node = self.regions[self.region_of(node)].outer;
        }
        Some(node).filter(|&node| self.region_of(node) == region)
    }

    fn leads_back(&self, from: Block, to: Block) -> bool {
        self.loop_entered_at(to).and_then(|region| self.lift(self.node_of[from], region)).is_some()
    }

    /// The region of `from`, if the edge to `to` leaves it at once or after that block.
    pub fn region_left(&self, body: &Body, from: Block, to: Block) -> Option<Region> {
        let region = self.region_of(self.node_of[from]);
        let is_outside = |block| self.lift(self.node_of[block], region).is_none();
        (is_outside(to) || body.successors(to).all(is_outside)).then_some(region)
    }

    /// The node that an edge leads to.
    pub fn target(&self, from: Block, to: Block) -> Node {
        match self.loop_entered_at(to).map(|region| &self.regions[region]) {
            Some(region) if self.leads_back(from, to) => region.next_iteration,
            Some(region) => region.outer,
            None => self.node_of[to],
        }
    }

    /// Lets a loop's only block that leads back be its continue target, if all else that it does is to leave the loop.
    fn choose_latches(&mut self, body: &Body, convergent: &EntitySet<Block>) {
        let mut last_latch = SecondaryMap::<Region, Option<Block>>::new();
        for &block in &body.order {
            for target in body.successors(block) {
                if let Some(region) = self.loop_entered_at(target).filter(|_| self.leads_back(block, target)) {
                    self.regions[region].back_sites.push(body.blocks[block].terminator.site);
                    last_latch[region] = Some(block);
                }
            }
        }
        for (region, latch) in last_latch.iter().filter_map(|(region, &latch)| Some((region, latch?))) {
            let data = &self.regions[region];
            let ends_iteration = |next| next == data.entries[0] || self.target(latch, next) < data.start;
            if (data.entries.len(), data.back_sites.len()) == (1, 1)
                && self.region_of(self.node_of[latch]) == region
                && latch != data.entries[0]
                && !convergent.contains(latch)
                && !matches!(body.blocks[latch].terminator.kind, TerminatorKind::Switch(_))
                && body.successors(latch).all(ends_iteration)
            {
                self.regions[region].next_iteration = self.node_of[latch];
            }
        }
    }

    pub fn tree(&self, body: &Body) -> NodeTree {
        let mut edges = Vec::new();
        for (region, data) in self.regions.iter() {
            edges.extend((region != Region::default()).then_some((data.outer, data.start)));
            edges.extend(data.entries.iter().map(|&entry| (data.start, self.node_of[entry])));
        }
        for &block in &body.order {
            for target in body.successors(block).map(|next| self.target(block, next)) {
                let region = self.region_of(target);
                if target != self.regions[region].next_iteration {
                    edges.extend(self.lift(self.node_of[block], region).map(|source| (source, target)));
                }
            }
        }
        let count = self.nodes.len();
        let predecessors = Groups::new(count, edges.iter().map(|&(source, target)| (target, source)));
        let dominators = DominatorTree::of_graph(Node::default(), &Groups::new(count, edges), &predecessors);
        let inner = self.nodes.iter().filter(|&(node, &(_, region))| node != self.regions[region].start);
        let children = Groups::new(count, inner.filter_map(|(node, _)| Some((dominators.parent(node)?, node))));
        NodeTree { children, predecessors, dominators }
    }
}

struct Finder<'a> {
    body: &'a Body,
    predecessors: Predecessors,
    /// A tie counts as an edge back to its header, which draws the paths to it into the loop.
    ties: Groups<Block, Block>,
    convergent: EntitySet<Block>,
    /// The place of each block in reverse postorder.
    positions: SecondaryMap<Block, usize>,
    /// The innermost region that each block is known to be in, and its index among that region's members.
    homes: SecondaryMap<Block, (Region, usize)>,
    regions: PrimaryMap<Region, RegionData>,
    nodes: PrimaryMap<Node, (NodeKind, Region)>,
    node_of: SecondaryMap<Block, Node>,
    entered: SecondaryMap<Block, PackedOption<Region>>,
}

impl<'a> Finder<'a> {
    fn new(body: &'a Body, ties: &[Tie], is_convergent: impl Fn(&Inst) -> bool) -> Self {
        let mut convergent = EntitySet::new();
        convergent
            .extend(body.order.iter().copied().filter(|&block| body.blocks[block].insts.iter().any(&is_convergent)));
        convergent.extend(ties.iter().map(|&(block, _)| block));
        Self {
            body,
            predecessors: Predecessors::new(body),
            ties: Groups::new(body.blocks.len(), ties.iter().copied().filter(|&(_, header)| header != body.entry())),
            convergent,
            positions: body.order.iter().copied().zip(0..).collect(),
            homes: SecondaryMap::new(),
            regions: PrimaryMap::new(),
            nodes: PrimaryMap::new(),
            node_of: SecondaryMap::new(),
            entered: SecondaryMap::new(),
        }
    }

    fn is_in(&self, block: Block, region: Region) -> bool {
        self.homes[block].0 == region
    }

    /// Makes the nodes of a region, and leaves the members of its loops in `pending`.
    fn split(&mut self, region: Region, members: &[Block], pending: &mut Vec<(Region, Vec<Block>)>) -> Result<()> {
        members.iter().enumerate().for_each(|(index, &block)| self.homes[block].1 = index);
        let mut edges = Vec::new();
        for (index, &block) in members.iter().enumerate() {
            let targets = self.body.successors(block).rev().chain(self.ties[block].iter().copied());
            let inner = targets.filter(|&next| self.is_in(next, region) && self.entered[next].is_none());
            edges.extend(inner.map(|next| (Node::new(index), Node::new(self.homes[next].1))));
        }
        let successors = Groups::new(members.len(), edges);

        self.regions[region].start = self.nodes.push((NodeKind::Boundary, region));
        for component in strongly_connected_components(&successors).into_iter().rev() {
            let first = members[component[0].index()];
            if component.len() > 1 || successors[component[0]].contains(&component[0]) {
                pending.push(self.add_loop(region, component.iter().map(|member| members[member.index()]).collect())?);
            } else if self.is_in(first, region) {
                self.node_of[first] = self.nodes.push((NodeKind::Block(first), region));
            }
        }
        self.regions[region].next_iteration = self.nodes.push((NodeKind::Boundary, region));
        Ok(())
    }

    fn add_loop(&mut self, parent: Region, mut members: Vec<Block>) -> Result<(Region, Vec<Block>)> {
        let depth = self.regions[parent].depth + 1;
        if depth > MAX_LOOP_DEPTH {
            return Err(Error::limit(format!(
                "loops nest more than {MAX_LOOP_DEPTH} deep round a barrier or subgroup operation"
            )));
        }
        let region = self.regions.next_key();
        members.sort_unstable_by_key(|&block| self.positions[block]);
        members.iter().for_each(|&block| self.homes[block].0 = region);

        let is_flattened =
            depth >= FLATTENED_LOOP_DEPTH && !members.iter().any(|&block| self.convergent.contains(block));
        let enters = |from: Block, to: Block| {
            !self.is_in(from, region) || is_flattened && self.positions[from] >= self.positions[to]
        };
        let is_entry =
            |&block: &Block| self.predecessors.of(block).iter().any(|incoming| enters(incoming.block, block));
        let entries: Vec<Block> = members.iter().copied().filter(is_entry).collect();
        entries.iter().for_each(|&entry| self.entered[entry] = region.into());

        for exit in self.short_exits(parent, region, &members) {
            self.homes[exit].0 = region;
            members.push(exit);
        }
        let outer = self.nodes.push((NodeKind::Loop(region), parent));
        Ok((self.regions.push(RegionData { entries, outer, depth, ..RegionData::default() }), members))
    }

    /// The blocks after a loop that are better kept inside it, since that leaves fewer exits to tell apart.
    fn short_exits(&self, parent: Region, region: Region, members: &[Block]) -> Vec<Block> {
        let body = self.body;
        let edges = members.iter().flat_map(|&block| body.successors(block).map(move |next| (block, next)));
        let exits: Vec<_> = edges.filter(|&(_, next)| !self.is_in(next, region)).collect();
        let is_short = |&(from, exit): &(Block, Block)| {
            let code = body.blocks[exit].insts.iter().filter(|inst| !inst.is_debug_record());
            self.is_in(exit, parent)
                && self.predecessors.of(exit).len() == 1
                && body.successors(exit).count() <= 1
                && !self.convergent.contains(exit)
                && !body.successors(from).take(2).any(|next| self.entered[next] == region.into())
                && code.count() <= MAX_EXIT_INSTS
        };
        exits.iter().copied().filter(|exit| exits.len() > 1 && is_short(exit)).map(|(_, exit)| exit).collect()
    }
}
