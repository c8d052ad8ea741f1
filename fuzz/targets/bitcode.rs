//! LLVM bitcode, through the whole compiler.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spirv_fuzz::compile_everywhere(bytes));
