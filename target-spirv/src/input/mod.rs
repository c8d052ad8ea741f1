//! From the bytes that the caller has to generic MIR.

mod import;
mod link;
#[cfg(feature = "llvm")]
pub(crate) mod llvm;

use crate::target::is_host_triple;
use crate::{Options, Target};
use spirv_bitcode::ReadOptions;
use spirv_mir::{AddrSpace, DataLayout, Error, Module, Result, Workers};

/// Reads each input, and links them if there are several.
pub(crate) fn read_all(inputs: &[&[u8]], options: &Options, workers: &Workers) -> Result<Module> {
    if let [only] = inputs {
        return read(only, options, workers);
    }
    // What the entry points reach in one input depends on the others, so all that each one exports is read.
    let options = Options { entries: Vec::new(), ..options.clone() };
    let read_one = |(input, number): (&&[u8], usize)| {
        let verified =
            read(input, &options, workers).and_then(|module| spirv_mir::verify(&module, workers).map(|()| module));
        verified.map_err(|error| error.note(format!("in input {number} of {}", inputs.len())))
    };
    link::link(Error::collect(inputs.iter().zip(1..).map(read_one))?)
}

fn read(input: &[u8], options: &Options, workers: &Workers) -> Result<Module> {
    if spirv_bitcode::is_bitcode(input) {
        return read_bitcode(input, options, workers);
    }
    let not_text = |_| Error::invalid("the input is neither LLVM bitcode nor UTF-8 text");
    let text = str::from_utf8(input).map_err(not_text)?.trim_start_matches('\u{feff}');
    if spirv_mir::text::is_mir(text) {
        return spirv_mir::text::parse(text);
    }
    #[cfg(feature = "llvm")]
    return read_bitcode(&llvm::assemble(text, |triple| data_layout(options, triple, ""))?, options, workers);
    #[cfg(not(feature = "llvm"))]
    Err(Error::unsupported("the input is not LLVM bitcode, and this build cannot read LLVM's text")
        .help("turn it into bitcode with llvm-as, or build with the feature `llvm`"))
}

fn read_bitcode(bitcode: &[u8], options: &Options, workers: &Workers) -> Result<Module> {
    let read_options = ReadOptions {
        entries: &options.entries,
        data_layout: &|triple, stated| data_layout(options, triple, stated),
        debug_info: options.debug_info,
        value_names: options.value_names,
    };
    spirv_bitcode::read(bitcode, &read_options, workers)
}

/// The data layout of a module with this triple: the one that it states, or else the target's.
/// As for `llc`, the target's also wins where the two disagree about the width of pointers.
fn data_layout(options: &Options, triple: &str, stated: &str) -> String {
    let target = options.target.or_else(|| Target::from_triple(triple).ok()).unwrap_or(Target::SPIRV64);
    let pointer_bits = |layout: DataLayout| layout.pointer_bits(AddrSpace::GLOBAL);
    let disagrees =
        || DataLayout::parse(stated).is_ok_and(|layout| pointer_bits(layout) != pointer_bits(target.data_layout()));
    let is_replaced = stated.is_empty() || (target.is_opencl() && !is_host_triple(triple) && disagrees());
    if is_replaced { target.data_layout_string() } else { stated.into() }
}
