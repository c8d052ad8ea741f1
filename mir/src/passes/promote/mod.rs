//! Promotes stack variables to SSA values, splitting them first.
//!
//! A variable qualifies if every use of its address is an access at a constant offset ([`uses`]). It is cut wherever an
//! access starts or ends, so that each access covers whole slots ([`slots`]), and each slot becomes one of the
//! [`Variables`](crate::Variables) ([`rewrite`]). A variable whose address was kept in another may qualify afterwards.

mod rewrite;
mod slots;
mod uses;

use super::remove_trivial_params;
use crate::{Body, Context, Op};

/// How many levels of pointers to pointers are seen through. Each costs a walk.
const MAX_ROUNDS: usize = 8;

/// Replaces the stack variables that are only accessed at constant offsets by values.
pub fn promote(cx: &Context, body: &mut Body) {
    for _ in 0..MAX_ROUNDS {
        if !body.insts().any(|inst| matches!(inst.op, Op::Alloca(_))) {
            return;
        }
        let mut uses = uses::Uses::new(cx, body);
        let slots = slots::Slots::new(cx, &mut uses);
        if uses.objects.values().all(|object| object.escapes) {
            return;
        }
        rewrite::rewrite(cx, body, &uses, &slots);
        if !uses.has_stored_address {
            return;
        }
        remove_trivial_params(cx, body);
    }
}
