//! Generates the table of selection patterns.

use crate::{Records, Result};

/// The table of selection patterns, as Rust.
pub fn generate(_records: &Records) -> Result<String> {
    Ok(String::new())
}
