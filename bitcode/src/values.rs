//! The numbered values of a file: symbols and constants, then a function's parameters, constants and instructions.

use crate::damaged;
use crate::stream::lookup;
use spirv_mir::{Const, Context, Error, Result, Type, Value};
use std::sync::Arc;

/// A value with its type.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Value,
    pub ty: Type,
}

impl Operand {
    pub fn constant(cx: &Context, constant: Const) -> Self {
        Self { value: constant.into(), ty: cx.const_type(constant) }
    }

    pub fn expect_constant(self) -> Result<Const> {
        self.value.as_const().ok_or_else(|| damaged("a computed value stands where a constant must"))
    }
}

/// A value, or why it cannot be used.
pub type Slot = Result<Operand, Arc<Error>>;

/// The values of a module, or those of a function after those of its module.
#[derive(Default)]
pub struct ValueTable<'a> {
    outer: &'a [Slot],
    own: Vec<Slot>,
}

impl ValueTable<'_> {
    /// The table that a function of this module starts with, with room for its own values.
    pub fn for_function(&self, capacity: usize) -> ValueTable<'_> {
        ValueTable { outer: &self.own, own: Vec::with_capacity(capacity) }
    }

    /// The number that the next value gets.
    #[inline]
    pub fn next_id(&self) -> u64 {
        (self.outer.len() + self.own.len()) as u64
    }

    #[inline]
    pub fn push(&mut self, slot: Slot) {
        self.own.push(slot);
    }

    #[inline]
    pub fn slot(&self, id: u64) -> Option<&Slot> {
        match id.checked_sub(self.outer.len() as u64) {
            Some(index) => lookup(&self.own, index),
            None => lookup(self.outer, id),
        }
    }

    #[inline]
    pub fn get(&self, id: u64) -> Result<Operand> {
        match self.slot(id) {
            Some(Ok(operand)) => Ok(*operand),
            slot => Err(unusable(slot)),
        }
    }
}

#[cold]
fn unusable(slot: Option<&Slot>) -> Error {
    match slot {
        Some(Err(error)) => Error::clone(error),
        _ => damaged("a value is used and not defined"),
    }
}
