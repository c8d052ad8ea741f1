//! Generates the table of builtin overloads.

use crate::{Records, Result};

/// The table of builtin overloads, as Rust.
pub fn generate(_records: &Records) -> Result<String> {
    Ok(String::new())
}
