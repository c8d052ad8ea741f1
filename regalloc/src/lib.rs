//! What register allocation comes to on a machine with no registers.
//!
//! [`Registers::assign`] gives each virtual register of a selected function its class, its SPIR-V type and its id,
//! and checks every operand against its instruction's descriptor. Words are written from that.
//!
//! The allocator proper runs only on request: [`allocate`] lets regalloc2 check that the function is in SSA form, and
//! measure how many registers it would need.

#![forbid(unsafe_code)]

mod adapter;
mod constraints;
mod pressure;
mod registers;

pub use constraints::descriptor;
pub use pressure::{ClassPressure, Pressure, REGISTER_BUDGET, allocate};
pub use registers::{MAX_IDS, Register, Registers, class_of};
