//! Reads LLVM bitcode into generic machine IR, without LLVM.
//!
//! Every block of a bitcode file states its length, so the reader first notes where the blocks are, and then reads
//! those that it needs: the module's tables, and the functions that are reached from the roots.
//!
//! Nothing has verified the file. The reader checks what it relies on, and leaves the types of operands and dominance
//! to the verifier. A type, constant or symbol that cannot be read is an error only once reached code uses it.

#![forbid(unsafe_code)]

mod attributes;
mod codes;
mod constants;
mod file;
mod function;
mod handle_types;
mod metadata;
mod module;
mod operations;
mod reach;
mod stream;
mod symbols;
mod types;
mod values;

pub use file::is_bitcode;
use spirv_mir::{Error, Module, Result, Workers};
pub use types::{MAX_INT_BITS, MAX_LANES, MAX_PARAMS};

/// What to take from a file.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    /// The functions from which code is reached. With none, it is reached from every kernel and exported definition.
    pub entries: &'a [String],
    /// Chooses the data layout, given the triple and the layout that the module states. Either may be empty.
    pub data_layout: &'a (dyn Fn(&str, &str) -> String + Sync),
    /// Whether to read scopes, types and variables. Source locations are always read.
    pub debug_info: bool,
    /// Whether to read the names of parameters and instructions.
    pub value_names: bool,
}

impl Default for ReadOptions<'_> {
    /// All that is exported, with the module's own data layout, and with neither debug information nor names.
    fn default() -> Self {
        Self { entries: &[], data_layout: &|_, stated| stated.into(), debug_info: false, value_names: false }
    }
}

/// Reads a module that LLVM 15 or later wrote. A function that is not reached gets no body.
///
/// The result is the same for any number of workers. It has yet to be verified.
pub fn read(bytes: &[u8], options: &ReadOptions, workers: &Workers) -> Result<Module> {
    let file = file::File::open(bytes)?;
    module::read(&file, options, workers)
}

/// The error for a file that breaks the rules of the format.
#[cold]
fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the bitcode is damaged: {cause}"))
}

/// Collecting results would not know their number, and so would grow the list step by step.
fn try_map<Item, Output>(items: &[Item], mut map: impl FnMut(&Item) -> Result<Output>) -> Result<Vec<Output>> {
    let mut outputs = Vec::with_capacity(items.len());
    for item in items {
        outputs.push(map(item)?);
    }
    Ok(outputs)
}
