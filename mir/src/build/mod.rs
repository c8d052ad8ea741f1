//! Writing and rewriting code.

mod builder;
mod control;
mod fold;
mod ops;
mod rewriter;
mod substitution;
mod variables;

pub use builder::Builder;
pub use fold::fold;
pub use rewriter::{Outcome, Rewriter, rewrite};
pub use variables::{Variable, Variables};
pub(crate) use {fold::is_plain, substitution::Substitution};
