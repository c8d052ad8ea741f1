//! The walk that every lowering pass is built on.
//!
//! Instructions are taken out of each block in turn, and the pass either puts one back or builds its replacement in
//! its place. Since definitions come before uses, a replaced result is substituted as its uses come by, and no use
//! lists are needed. A replacement may hold branches and loops: the rest of the block follows in the last new block.

use crate::*;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

/// A [`Builder`] that moves through an existing body. It must be run to the end.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    blocks: std::vec::IntoIter<Block>,
    /// What is left of the block's instructions. One buffer serves all blocks, and each keeps its own memory.
    insts: VecDeque<Inst>,
    /// The end of the block being rewritten, which goes back when the next one starts.
    end: Option<(Terminator, Option<Merge>)>,
    replacements: Replacements,
}

type Replacements = SecondaryMap<VReg, PackedOption<Value>>;

/// What [`rewrite`] does with an instruction.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// It stays, after whatever was built.
    Keep,
    /// It goes, and this value stands for its result, if it has one.
    Replace(Value),
    /// It goes, and nothing uses its result.
    Remove,
}

impl From<Value> for Outcome {
    fn from(value: Value) -> Self {
        Self::Replace(value)
    }
}

impl From<Option<Value>> for Outcome {
    fn from(value: Option<Value>) -> Self {
        value.map_or(Self::Keep, Self::Replace)
    }
}

impl<'a> Rewriter<'a> {
    /// Starts before the first block. Until the walk ends, the body's order has only the blocks met so far.
    pub fn new(cx: &'a Context, body: &'a mut Body) -> Self {
        let builder = Builder::new(cx, body);
        let order = Vec::with_capacity(builder.body.order.len());
        let blocks = std::mem::replace(&mut builder.body.order, order).into_iter();
        let longest = blocks.as_slice().iter().map(|&block| builder.body.blocks[block].insts.len()).max();
        Self {
            builder,
            blocks,
            insts: VecDeque::with_capacity(longest.unwrap_or(0)),
            end: None,
            replacements: SecondaryMap::new(),
        }
    }

    /// Ends the current block with its terminator, and moves to the next. Instructions that were not taken are dropped.
    pub fn next_block(&mut self) -> Option<Block> {
        self.substitute_in_terminator();
        if let Some((terminator, merge)) = self.end.take() {
            let last = &mut self.builder.body.blocks[self.builder.block];
            (last.terminator, last.merge) = (terminator, merge);
        }
        let block = self.blocks.next()?;
        self.builder.body.order.push(block);
        self.builder.block = block;
        self.builder.flags = Flags::empty();
        let data = &mut self.builder.body.blocks[block];
        self.insts.clear();
        self.insts.extend(&data.insts);
        data.insts.clear();
        self.end = Some((std::mem::take(&mut data.terminator), data.merge.take()));
        Some(block)
    }

    /// Takes the next instruction out of the block, with replaced operands substituted. New code gets its site.
    #[inline]
    pub fn next_inst(&mut self) -> Option<Inst> {
        let inst = self.insts.pop_front()?;
        substitute(&self.replacements, inst.args, self.builder.body);
        self.builder.site = inst.site;
        Some(inst)
    }

    /// As [`Self::next_inst`], but goes on through the following blocks, to the end of the walk.
    #[inline]
    pub fn next_inst_in_any_block(&mut self) -> Option<Inst> {
        loop {
            if let Some(inst) = self.next_inst() {
                return Some(inst);
            }
            self.next_block()?;
        }
    }

    /// Lets `change` edit the block's terminator, and build code before it. Call it once the instructions are done.
    pub fn edit_terminator<T>(&mut self, change: impl FnOnce(&mut Builder<'a>, &mut Terminator) -> T) -> Option<T> {
        self.substitute_in_terminator();
        let (terminator, _) = self.end.as_mut()?;
        self.builder.site = terminator.site;
        Some(change(&mut self.builder, terminator))
    }

    /// Makes `value` stand for `vreg` in all the code that follows. `value` itself is never replaced afterwards.
    #[inline]
    pub fn replace(&mut self, vreg: VReg, value: Value) {
        if self.replacements.is_empty() {
            self.replacements.resize(self.builder.body.vregs.len());
        }
        self.replacements[vreg] = value.into();
    }

    /// Carries out what a pass decided for an instruction.
    #[inline]
    pub fn settle(&mut self, inst: Inst, outcome: Outcome) {
        match (outcome, inst.result.expand()) {
            (Outcome::Keep, _) => self.builder.push(inst),
            (Outcome::Replace(value), Some(result)) => self.replace(result, value),
            (Outcome::Replace(_) | Outcome::Remove, _) => {}
        }
    }

    fn substitute_in_terminator(&mut self) {
        if let Some((terminator, _)) = &mut self.end {
            terminator.value = terminator.value.map(|value| substituted(&self.replacements, value));
            terminator.edges.iter().for_each(|edge| substitute(&self.replacements, edge.args, self.builder.body));
        }
    }
}

#[inline]
fn substitute(replacements: &Replacements, mut list: ValueList, body: &mut Body) {
    if !replacements.is_empty() {
        for value in list.as_mut_slice(&mut body.lists) {
            *value = substituted(replacements, *value);
        }
    }
}

#[inline]
fn substituted(replacements: &Replacements, value: Value) -> Value {
    value.as_vreg().and_then(|vreg| replacements[vreg].expand()).unwrap_or(value)
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// Offers each instruction to `rule`, which may build code before it and change it.
/// An instruction that is refused stays, so that the walk goes on and reports every such one.
#[inline]
pub fn rewrite<'a>(
    cx: &'a Context,
    body: &'a mut Body,
    mut rule: impl FnMut(&mut Builder<'a>, &mut Inst) -> Result<Outcome>,
) -> Result<()> {
    let mut errors = Vec::new();
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(mut inst) = rewriter.next_inst_in_any_block() {
        let outcome = rule(&mut rewriter, &mut inst).unwrap_or_else(|error| {
            errors.push(error.at_inst(cx, rewriter.body, &inst));
            Outcome::Keep
        });
        rewriter.settle(inst, outcome);
    }
    Error::all(errors)
}
