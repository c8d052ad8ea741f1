//! The few general passes. Each keeps a body verifiable, and none knows a target.

mod dead_code;
mod unreachable;

pub use dead_code::remove_dead_code;
pub use unreachable::remove_unreachable;
