//! TableGen text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An include would have the fuzzer open files of its own choosing.
    if !text.contains("include") {
        let _ = spirv_td::Records::parse("fuzz.td", text);
    }
});
