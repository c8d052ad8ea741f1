//! The generators. Each module has a function `generate` that turns records into the text of one file, and fails
//! on a record that is ill-typed or contradicts another.

pub mod builtins;
pub mod enumerations;
pub mod equivalents;
pub mod instructions;
#[cfg(feature = "cli")]
pub mod json;
pub mod patterns;
pub mod registers;

use crate::{Records, Result};

/// Turns records into the text of one file.
pub type Generator = fn(&Records) -> Result<String>;
