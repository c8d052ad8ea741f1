//! From text to statements: `lexer` makes tokens, `sources` obeys includes and preprocessor lines, and `statement`
//! and `expression` parse by recursive descent. No name is looked up here.

pub(crate) mod ast;
mod expression;
mod lexer;
mod parser;
mod sources;
mod statement;

pub(crate) use parser::parse;
pub(crate) use sources::Sources;
