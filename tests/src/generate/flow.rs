//! Arbitrary control flow, irreducible too, that always ends.
//!
//! A region is a list of blocks, entered at the first and left from the last. Each block has an edge from an earlier
//! one, so all are reachable and dominators come first; its other edges lead anywhere. The first successor is always a
//! later block, and is the only one taken once the fuel, which each block with a backward edge burns, has run out.
//! The fuel and a few other values travel through phis; the rest is used wherever its definition dominates.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::types::{Type, Value, WORD};

/// Who takes a region's branches.
#[derive(Clone, Copy, PartialEq)]
pub enum Branching {
    /// Each invocation on its own.
    Divergent,
    /// The workgroup as one, so that any block may hold a barrier.
    Uniform,
}

/// A block while its region is being written.
#[derive(Default)]
struct Block {
    label: String,
    /// Empty for the last block, and for one that returns.
    successors: Vec<usize>,
    /// One entry for each edge.
    predecessors: Vec<usize>,
    dominators: BTreeSet<usize>,
    /// The line of its first phi, if it has several predecessors.
    phis: Option<usize>,
    /// The label under which it ends, the fuel and carried values there, and what it has defined.
    last_label: String,
    outgoing: Vec<Value>,
    defined: Vec<Value>,
}

impl Builder {
    /// Adds a region of `block_count` blocks with about `statements` statements, and goes on in its last block.
    pub fn region(&mut self, branching: Branching, block_count: usize, statements: usize) {
        let mut blocks = self.random_graph(block_count);
        let carried: Vec<Type> =
            (0..if block_count > 1 { self.rng.usize(1..4) } else { 0 }).map(|_| self.any_type()).collect();
        let choices =
            if branching == Branching::Uniform { self.theme.uniform_statements } else { self.theme.statements };
        let inherited = self.function.available.clone();
        for index in 0..block_count {
            let dominators = blocks[index].dominators.iter().filter(|&&dominator| dominator != index);
            let dominating = dominators.flat_map(|&dominator| &blocks[dominator].defined);
            self.function.available = inherited.iter().chain(dominating).cloned().collect();
            let first_own = self.function.available.len();

            let mut state = self.enter(&mut blocks, index, &carried);
            for _ in 0..self.rng.usize(statements / block_count / 2..=statements.div_ceil(block_count)) {
                let statement = self.pick(choices);
                self.removable(statement);
            }
            if index + 1 < block_count {
                self.update(&mut state);
                self.leave(&blocks, index, branching, &mut state[0]);
            }
            let block = &mut blocks[index];
            block.defined = self.function.available[first_own..].to_vec();
            (block.last_label, block.outgoing) = (self.function.block.clone(), state);
        }
        self.complete_phis(&blocks);
    }

    fn random_graph(&mut self, count: usize) -> Vec<Block> {
        let mut blocks: Vec<Block> =
            (0..count).map(|_| Block { label: self.unique("block"), ..Block::default() }).collect();
        // Short edges give nests and chains, and long ones tangles.
        let reach = self.pick(&[2, 4, count]);
        for target in 1..count {
            blocks[self.rng.usize(target.saturating_sub(reach)..target)].successors.push(target);
        }
        for (index, block) in blocks.iter_mut().enumerate().take(count - 1) {
            let last_in_reach = (index + reach).min(count - 1);
            if block.successors.is_empty() {
                if self.function.result.is_some() && self.one_in(4) {
                    continue;
                }
                block.successors.push(self.rng.usize(index + 1..=last_in_reach));
            }
            for _ in block.successors.len()..self.pick(&[1, 2, 2, 2, 2, 2, 4]) {
                block.successors.push(self.rng.usize(index.saturating_sub(reach).max(1)..=last_in_reach));
            }
        }
        for index in 0..count {
            for successor in blocks[index].successors.clone() {
                blocks[successor].predecessors.push(index);
            }
        }
        find_dominators(&mut blocks);
        blocks
    }

    /// Starts a block, and returns the fuel followed by the carried values.
    fn enter(&mut self, blocks: &mut [Block], index: usize, carried: &[Type]) -> Vec<Value> {
        if index == 0 {
            let fuel = WORD.literal(self.rng.u32(2..10));
            return [fuel].into_iter().chain(carried.iter().map(|ty| self.operand(ty))).collect();
        }
        self.start_block(&blocks[index].label);
        if let [only] = blocks[index].predecessors[..] {
            return blocks[only].outgoing.clone();
        }
        blocks[index].phis = Some(self.function.lines.len());
        let state: Vec<Value> =
            [&WORD].into_iter().chain(carried).map(|ty| self.emit(ty, format!("phi {ty}"))).collect();
        self.function.available.extend_from_slice(&state[1..]);
        let observed = self.pick(&state);
        self.removable(|builder| builder.observe(&observed));
        state
    }

    /// Replaces some of the carried values, by one another too.
    fn update(&mut self, state: &mut [Value]) {
        for value in &mut state[1..] {
            if self.rng.bool() {
                *value = self.operand(&value.ty);
            }
        }
    }

    fn leave(&mut self, blocks: &[Block], index: usize, branching: Branching, fuel: &mut Value) {
        let successors = &blocks[index].successors;
        let labels: Vec<String> = successors.iter().map(|&target| format!("label %{}", blocks[target].label)).collect();
        match labels.as_slice() {
            [] => self.return_result(),
            [only] => self.effect(format!("br {only}")),
            [forward, others @ ..] => {
                let mut selector = self.selector(branching, fuel, labels.len());
                if successors.iter().any(|&target| target <= index) {
                    let has_fuel = self.compare_with("sgt", fuel, 0);
                    selector = self.select(&has_fuel, &selector, &WORD.literal(0));
                    *fuel = self.binary_with("sub", fuel, 1);
                }
                self.branch(&selector, forward, others);
            }
        }
    }

    /// A number below `count`, which may differ each time round a loop.
    fn selector(&mut self, branching: Branching, fuel: &Value, count: usize) -> Value {
        let word = match branching {
            Branching::Divergent if self.rng.bool() => self.operand(&WORD),
            Branching::Divergent => self.input_word(),
            Branching::Uniform => self.uniform_word(),
        };
        let mixed = self.mix(fuel, &word);
        let bits = self.rng.u32(..8);
        let shifted = self.binary_with("lshr", &mixed, bits);
        self.binary_with("urem", &shifted, count)
    }

    /// Goes to `forward` if `selector` is zero.
    fn branch(&mut self, selector: &Value, forward: &str, others: &[String]) {
        match (others, self.rng.u32(..9)) {
            ([other], 0..4) => {
                let condition = self.compare_with("eq", selector, 0);
                self.effect(format!("br {condition}, {forward}, {other}"));
            }
            ([other], 4..8) => {
                let condition = self.compare_with("ne", selector, 0);
                self.effect(format!("br {condition}, {other}, {forward}"));
            }
            _ => {
                let needed = others.len().ilog2() + 1;
                let width = self.pick(&self.palette.integers.clone()).width().max(needed);
                // Negative cases fill the whole width.
                let selector = self.resize("zext", selector, width);
                let selector = self.binary("sub", &selector.ty.literal(0), &selector);
                let cases: String = (1..)
                    .zip(others)
                    .map(|(case, label)| format!(" {}, {label}", selector.ty.literal(-case)))
                    .collect();
                self.effect(format!("switch {selector}, {forward} [{cases} ]"));
            }
        }
    }

    fn complete_phis(&mut self, blocks: &[Block]) {
        for block in blocks {
            let Some(first) = block.phis else { continue };
            for position in 0..block.outgoing.len() {
                let incoming = |&from: &usize| {
                    format!(" [ {}, %{} ]", blocks[from].outgoing[position].text, blocks[from].last_label)
                };
                self.function.lines[first + position] +=
                    &block.predecessors.iter().map(incoming).collect::<Vec<_>>().join(",");
            }
        }
    }
}

/// A block's dominators are itself and those common to its predecessors.
fn find_dominators(blocks: &mut [Block]) {
    for (index, block) in blocks.iter_mut().enumerate() {
        block.dominators = (0..=index).collect();
    }
    let mut changed = true;
    while changed {
        changed = false;
        for index in 1..blocks.len() {
            let block = &blocks[index];
            let is_common =
                |candidate: &usize| block.predecessors.iter().all(|&from| blocks[from].dominators.contains(candidate));
            let dominators: BTreeSet<usize> = (0..index).filter(is_common).chain([index]).collect();
            changed |= dominators != block.dominators;
            blocks[index].dominators = dominators;
        }
    }
}
