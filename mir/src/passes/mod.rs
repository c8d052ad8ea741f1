//! The few general passes. Each keeps a body verifiable, and none knows a target.

mod dead_code;
mod inline;
mod promote;
mod simplify;
mod unreachable;

pub use dead_code::remove_dead_code;
pub use inline::{MAX_INLINED_SIZE, inline};
pub use promote::promote;
pub use simplify::{merge_blocks, remove_copies, remove_trivial_params, simplify};
pub use unreachable::remove_unreachable;
