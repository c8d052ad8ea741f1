//! The functions that lowerings call for what a dag cannot say. `Handler` records name them.
//!
//! Each takes the values of its operands and gives one, which has the call's [wanted](super::call::Call::wanted) type
//! unless its documentation says otherwise.

pub(super) mod atomics;
pub(super) mod casts;
pub(super) mod composites;
pub(super) mod conditions;
pub(super) mod conversions;
pub(super) mod enqueue;
pub(super) mod images;
pub(super) mod integers;
pub(super) mod matrices;
pub(super) mod memory;
pub(super) mod values;
pub(super) mod vectors;
pub(super) mod work_items;

use super::call::Call;
use spirv_mir::{Type, Value};

/// What a handler gives if it has no result.
fn nothing() -> Value {
    Type::VOID.into()
}
