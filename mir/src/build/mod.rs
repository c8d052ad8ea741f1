//! Writing and rewriting code.

mod builder;
mod constant_memory;
mod control;
mod fold;
mod ops;
mod pieces;
mod rewriter;
mod routes;
mod substitution;
mod variables;

pub use builder::Builder;
pub use constant_memory::{read_constant, write_lane};
pub use fold::fold;
pub use rewriter::{Outcome, Rewriter, rewrite};
pub use routes::{Route, Routes, Scopes};
pub(crate) use substitution::Substitution;
pub use variables::{Variable, Variables};
