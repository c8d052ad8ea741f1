//! What the host needs in order to read the trap report.

use serde::{Deserialize, Serialize};

/// A place where an invocation can trap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrapSite {
    /// The function that it is in.
    pub function: String,
    /// The source file, if that is known.
    pub file: Option<String>,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1; 0 if unknown.
    pub column: u32,
}
