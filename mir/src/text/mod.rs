//! The text form, for looking inside the compiler and for testing a pass alone. `docs/mir.md` gives its syntax.
//!
//! ```
//! let module = spirv_mir::text::parse("
//! function @twice(i32) -> i32 {
//! entry(%x: i32):
//!   %sum: i32 = add nsw %x, %x
//!   return %sum
//! }")?;
//! assert!(spirv_mir::text::print(&module).contains("%1: i32 = add nsw %0, %0"));
//! # Ok::<(), spirv_mir::Error>(())
//! ```

mod lexer;
mod parse_body;
mod parse_module;
mod parse_value;
mod print;
mod print_value;

pub use parse_module::{is_mir, parse};
pub use print::print;
pub(crate) use print::{name_symbols, show_inst};

use crate::Linkage;

const LINKAGES: [(Linkage, &str); 2] = [(Linkage::External, "external"), (Linkage::LinkOnce, "link_once")];
