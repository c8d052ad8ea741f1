//! MIR text: what parses must print as text that parses, and goes through the whole compiler.

#![no_main]

use target_spirv::mir::text::{parse, print};
use target_spirv::mir::{Workers, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(module) = parse(text) else { return };
    if verify(&module, &Workers::new(1)).is_ok() {
        let printed = print(&module);
        parse(&printed).expect("printed MIR parses");
        spirv_fuzz::compile_everywhere(printed.as_bytes());
    }
});
