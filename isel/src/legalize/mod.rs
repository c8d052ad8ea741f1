//! Makes types and operations expressible in the target.
//!
//! Three passes, in this order:
//!
//! - [`expand_constants`] turns constant expressions into instructions.
//! - [`mod@operations`] rewrites what selection has no pattern for into simpler operations on the same types.
//! - [`mod@types`] gives each value a type that the target has. It only meets the few operations that are left.
//!
//! The last two may run again after a pass that writes more generic code. Beside them, [`fans`] cuts up what one
//! instruction cannot list, and [`mod@semantics`] gives the operands of atomics and barriers.

mod arithmetic;
mod constants;
mod fans;
mod legality;
mod operations;
mod semantics;
mod types;

pub(crate) use constants::expand_constants;
pub(crate) use fans::{funnel_predecessors, split_long_switches};
pub(crate) use operations::operations;
pub(crate) use semantics::{scope, semantics, storage_semantics};
pub(crate) use types::types;
