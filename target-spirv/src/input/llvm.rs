//! LLVM's text and in-memory modules, which LLVM itself verifies and writes as bitcode for our reader.

use corosensei::stack::DefaultStack;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use spirv_mir::{Error, Result};
use std::ops::RangeInclusive;
use std::sync::Once;

/// The deepest nesting of brackets that is handed to LLVM's parser, which recurses for each level.
const MAX_NESTING: usize = 2_000;
/// LLVM also recurses along chains of named types and metadata, so its stack grows with the text, within these bounds.
/// Only the pages that are used cost anything.
const STACK_BYTES: RangeInclusive<usize> = 16 << 20..=1 << 30;
const STACK_BYTES_PER_BYTE: usize = 512;

/// Verifies a module and writes it as bitcode.
pub(crate) fn to_bitcode(module: &Module<'_>) -> Result<Vec<u8>> {
    module
        .verify()
        .map_err(|report| Error::invalid(format!("the IR does not verify: {}", report.to_string_lossy().trim_end())))?;
    Ok(module.write_bitcode_to_memory().as_slice().to_vec())
}

/// Turns text into bitcode. `default_layout` gives the data layout for a triple, in case the text states none.
pub(crate) fn assemble(text: &str, default_layout: impl Fn(&str) -> String) -> Result<Vec<u8>> {
    check_nesting(text)?;
    let has_debug_version = text.contains("Debug Info Version");
    if has_debug_version {
        keep_parser_from_aborting();
    }
    let size = text.len().saturating_mul(STACK_BYTES_PER_BYTE).clamp(*STACK_BYTES.start(), *STACK_BYTES.end());
    let stack = DefaultStack::new(size)
        .map_err(|error| Error::limit(format!("cannot make a stack for LLVM's parser: {error}")))?;
    corosensei::on_stack(stack, || {
        let context = Context::create();
        let guess = default_layout("");
        let mut module = parse(&context, text, &guess)?;
        let fitting = default_layout(&module.get_triple().as_str().to_string_lossy());
        if fitting != guess && module.get_data_layout().as_str().to_bytes() == guess.as_bytes() {
            module = parse(&context, text, &fitting)?;
        }
        // The parser does this itself, unless an earlier input turned its upgrades off.
        if !has_debug_version {
            module.strip_debug_info();
        }
        // As for `llc`, a fault in the debug information costs only that.
        let bitcode = to_bitcode(&module)
            .or_else(|error| if module.strip_debug_info() { to_bitcode(&module) } else { Err(error) });
        drop(module);
        bitcode
    })
}

/// The parser takes default alignments from the layout, so that must come first. One in the text overrides it.
fn parse<'ctx>(context: &'ctx Context, text: &str, layout: &str) -> Result<Module<'ctx>> {
    let parse_after = |prefix: &str| {
        // The lexer reads the byte after the end, and inkwell never frees a buffer that owns its bytes.
        let source = [prefix, text, "\0"].concat();
        context.create_module_from_ir(MemoryBuffer::create_from_memory_range(
            &source.as_bytes()[..source.len() - 1],
            "input",
        ))
    };
    // An error is worded from the text alone, so that it shows nothing that the user did not write.
    parse_after(&format!("target datalayout = \"{layout}\" "))
        .map_err(|report| syntax_error(&parse_after("").err().unwrap_or(report).to_string_lossy()))
}

/// Reads LLVM's `name:line:column: error: message`, which the source line and a caret follow.
fn syntax_error(report: &str) -> Error {
    let heading = report.lines().next().unwrap_or(report);
    let (place, message) = heading.split_once(": error: ").unwrap_or(("", heading));
    let mut numbers = place.rsplit(':').map(str::parse::<u32>);
    match (numbers.next(), numbers.next()) {
        (Some(Ok(column)), Some(Ok(line))) => Error::invalid(message).at_line(line, column),
        _ => Error::invalid(message),
    }
}

fn check_nesting(text: &str) -> Result<()> {
    let mut depth = 0_usize;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => _ = bytes.find(|&next| next == b'"'),
            b';' => _ = bytes.find(|&next| next == b'\n'),
            b'(' | b'[' | b'{' | b'<' if depth == MAX_NESTING => {
                return Err(Error::limit(format!("brackets nest more deeply than the limit of {MAX_NESTING}")));
            }
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The parser verifies a module that states the version of its debug information, and ends the process if that fails.
#[expect(unsafe_code, reason = "inkwell does not wrap LLVM's options")]
fn keep_parser_from_aborting() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let args = [c"target-spirv".as_ptr(), c"--disable-auto-upgrade-debug-info".as_ptr()];
        // SAFETY: the count is that of the array, and all the strings are static and end in NUL.
        unsafe {
            inkwell::llvm_sys::support::LLVMParseCommandLineOptions(args.len() as _, args.as_ptr(), c"".as_ptr())
        };
    });
}
