//! SSA construction: variables that are written and read freely become values and block parameters.
//!
//! A read that its own block cannot answer gets a placeholder. At the end, each variable's writes and their iterated
//! dominance frontier are sorted by the dominator tree, so that a binary search finds the one that reaches a block.
//! A parameter is made only when such a search lands on it, so none is dead, and no live range is ever walked.

use super::Substitution;
use crate::cfg::{DominatorTree, Frontiers, Groups, Predecessors};
use crate::*;
use cranelift_entity::{PrimaryMap, entity_impl};
use std::collections::VecDeque;

/// Something that holds a value, which changes as the function runs. It starts out undefined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable(u32);
entity_impl!(Variable, "var");

/// The variables of one body. Each one's reads and writes must come block by block, and in order within a block.
#[derive(Default)]
pub struct Variables {
    states: PrimaryMap<Variable, State>,
    /// The last value written in each block.
    writes: Vec<(Variable, (Block, Value))>,
    reads: Vec<(Variable, (Block, VReg))>,
}

struct State {
    ty: Type,
    known: Option<(Block, Value)>,
    last_write: Option<usize>,
}

impl Variables {
    /// A new variable.
    pub fn declare(&mut self, ty: Type) -> Variable {
        self.states.push(State { ty, known: None, last_write: None })
    }

    /// Gives a variable a value at this point of `block`.
    pub fn write(&mut self, variable: Variable, block: Block, value: Value) {
        let state = &mut self.states[variable];
        state.known = Some((block, value));
        match state.last_write.map(|index| &mut self.writes[index].1).filter(|(last, _)| *last == block) {
            Some((_, written)) => *written = value,
            None => {
                state.last_write = Some(self.writes.len());
                self.writes.push((variable, (block, value)));
            }
        }
    }

    /// What stands for a variable's value at this point of `block`, until [`Self::finish`].
    pub fn read(&mut self, body: &mut Body, variable: Variable, block: Block) -> Value {
        let state = &mut self.states[variable];
        if let Some((_, value)) = state.known.filter(|&(known_in, _)| known_in == block) {
            return value;
        }
        let placeholder = body.vregs.push(state.ty);
        state.known = Some((block, placeholder.into()));
        self.reads.push((variable, (block, placeholder)));
        placeholder.into()
    }

    /// Adds the parameters that the reads need, and replaces the placeholders. The edges must be final.
    pub fn finish(self, cx: &Context, body: &mut Body) {
        if self.reads.is_empty() {
            return;
        }
        let predecessors = Predecessors::new(body);
        let dominators = DominatorTree::new(body, &predecessors);
        let mut frontiers = Frontiers::new(body, &dominators);
        let (writes, reads) = (Groups::new(self.states.len(), self.writes), Groups::new(self.states.len(), self.reads));
        let mut substitution = Substitution::default();
        for (variable, state) in self.states.iter().filter(|&(variable, _)| !reads[variable].is_empty()) {
            let joins = frontiers.iterated(writes[variable].iter().map(|&(block, _)| block));
            let mut sources = Sources::new(&dominators, cx.undef(state.ty), state.ty, &writes[variable], joins);
            for &(block, placeholder) in &reads[variable] {
                substitution.insert(placeholder, sources.at_start(body, block));
            }
            while let Some(join) = sources.unsupplied.pop_front() {
                for incoming in predecessors.of(join) {
                    let value = sources.at_end(body, incoming.block);
                    let edge = &mut body.blocks[incoming.block].terminator.edges[incoming.index as usize];
                    edge.args.push(value, &mut body.lists);
                }
            }
        }
        substitution.apply(body);
    }
}

/// A block in which one variable gets a new value.
struct Source {
    block: Block,
    written: Option<Value>,
    is_join: bool,
    param: Option<Value>,
}

/// Where the values of one variable come from.
struct Sources<'a> {
    dominators: &'a DominatorTree,
    undefined: Const,
    ty: Type,
    sources: Vec<Source>,
    /// From each of these places in the preorder on, the nearest dominating source is this one.
    nearest: Vec<(usize, Option<usize>)>,
    /// The blocks that have a new parameter, for which their edges pass nothing yet.
    unsupplied: VecDeque<Block>,
}

impl<'a> Sources<'a> {
    fn new(
        dominators: &'a DominatorTree,
        undefined: Const,
        ty: Type,
        writes: &[(Block, Value)],
        joins: Vec<Block>,
    ) -> Self {
        let source = |block, written: Option<Value>| Source { block, written, is_join: written.is_none(), param: None };
        let reachable = writes.iter().filter(|&&(block, _)| dominators.is_reachable(block));
        let mut sources: Vec<_> = reachable.map(|&(block, value)| source(block, Some(value))).collect();
        sources.extend(joins.into_iter().map(|block| source(block, None)));
        sources.sort_by_key(|source| dominators.span(source.block).start);
        sources.dedup_by(|later, kept| {
            let same = later.block == kept.block;
            kept.is_join |= same;
            same
        });

        let (mut nearest, mut open) = (vec![(0, None)], Vec::<(usize, usize)>::new());
        let spans = sources.iter().map(|source| dominators.span(source.block));
        for (index, span) in spans.chain(std::iter::once(usize::MAX..usize::MAX)).enumerate() {
            while let Some((end, _)) = open.pop_if(|(end, _)| *end <= span.start) {
                nearest.push((end, open.last().map(|&(_, outer)| outer)));
            }
            nearest.push((span.start, Some(index)));
            open.push((span.end, index));
        }
        Self { dominators, undefined, ty, sources, nearest, unsupplied: VecDeque::new() }
    }

    fn nearest_to(&self, block: Block) -> Option<usize> {
        let position = self.dominators.span(block).start;
        let after = self.nearest.partition_point(|&(start, _)| start <= position);
        self.nearest[after - 1].1.filter(|_| self.dominators.is_reachable(block))
    }

    fn at_start(&mut self, body: &mut Body, block: Block) -> Value {
        let own =
            self.nearest_to(block).filter(|&index| self.sources[index].block == block && self.sources[index].is_join);
        match (own, self.dominators.parent(block)) {
            (Some(index), _) => self.param(body, index),
            (None, Some(parent)) => self.at_end(body, parent),
            (None, None) => self.undefined.into(),
        }
    }

    fn at_end(&mut self, body: &mut Body, block: Block) -> Value {
        let Some(index) = self.nearest_to(block) else { return self.undefined.into() };
        self.sources[index].written.unwrap_or_else(|| self.param(body, index))
    }

    fn param(&mut self, body: &mut Body, index: usize) -> Value {
        let Source { block, param, .. } = &mut self.sources[index];
        *param.get_or_insert_with(|| {
            self.unsupplied.push_back(*block);
            body.add_param(*block, self.ty).into()
        })
    }
}
