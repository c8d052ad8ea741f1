//! The data structures, from types up to the module.

mod body;
mod constant;
mod context;
mod data_layout;
mod inst;
mod interner;
mod metadata;
mod module;
mod op;
mod properties;
mod types;
mod value;

pub use body::*;
pub use constant::*;
pub use context::*;
pub use data_layout::*;
pub use inst::*;
pub use metadata::*;
pub use module::*;
pub use op::*;
pub use types::*;
pub use value::*;
