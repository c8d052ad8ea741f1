//! Writing and rewriting code.

mod builder;
mod control;
mod fold;
mod ops;
mod rewriter;

pub use builder::Builder;
pub use fold::fold;
pub use rewriter::{Outcome, Rewriter, rewrite};
