//! From the bytes that the caller has to generic MIR.

#[cfg(feature = "llvm")]
pub(crate) mod llvm;

use crate::{Options, Target};
use spirv_bitcode::ReadOptions;
use spirv_mir::{Error, Module, Result, Workers};

pub(crate) fn read(input: &[u8], options: &Options, workers: &Workers) -> Result<Module> {
    if spirv_bitcode::is_bitcode(input) {
        return read_bitcode(input, options, workers);
    }
    let not_text = |_| Error::invalid("the input is neither LLVM bitcode nor UTF-8 text");
    let text = str::from_utf8(input).map_err(not_text)?.trim_start_matches('\u{feff}');
    if spirv_mir::text::is_mir(text) {
        return spirv_mir::text::parse(text);
    }
    #[cfg(feature = "llvm")]
    return read_bitcode(&llvm::assemble(text, |triple| default_layout(options, triple))?, options, workers);
    #[cfg(not(feature = "llvm"))]
    Err(Error::unsupported("the input is not LLVM bitcode, and this build cannot read LLVM's text")
        .help("turn it into bitcode with llvm-as, or build with the feature `llvm`"))
}

fn read_bitcode(bitcode: &[u8], options: &Options, workers: &Workers) -> Result<Module> {
    let read_options = ReadOptions {
        entries: &options.entries,
        data_layout: &|triple, stated| if stated.is_empty() { default_layout(options, triple) } else { stated.into() },
        debug_info: options.debug_info,
        value_names: options.value_names,
    };
    spirv_bitcode::read(bitcode, &read_options, workers)
}

/// The data layout for a module that has this triple and states none.
fn default_layout(options: &Options, triple: &str) -> String {
    let target = options.target.or_else(|| Target::from_triple(triple).or(Target::from_triple("spirv64")).ok());
    target.map(|target| target.data_layout_string()).unwrap_or_default()
}
