//! Machine IR: the one program form between the reader and the encoder.
//!
//! A [`Module`] holds functions, globals and a [`Context`] of interned types and constants. A function's [`Body`] is
//! SSA over virtual registers, with block parameters in place of phis. Its instructions start out generic, with
//! LLVM's meaning, and passes replace them until only SPIR-V instructions are left.
//!
//! Code is written with a [`Builder`] and changed with a [`Rewriter`].

#![forbid(unsafe_code)]

mod build;
pub mod cfg;
mod demangle;
mod error;
mod ir;
pub mod passes;
pub mod text;
mod verify;
mod workers;

pub use build::*;
pub use demangle::demangle;
pub use error::{Diagnostic, Error, ErrorKind, Result};
pub use ir::*;
pub use spirv;
pub use verify::verify;
pub use workers::Workers;
