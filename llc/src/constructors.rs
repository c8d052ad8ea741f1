//! LLVM's static constructors, which would cost a small compile of bitcode a sixth of its time.
//!
//! `constructors.ld` lists them apart, so that they run only if LLVM has text to read.

#![expect(unsafe_code, reason = "this does what the C library would have done before `main`")]

type Constructor = unsafe extern "C" fn();

unsafe extern "C" {
    static llvm_constructors_start: [Constructor; 0];
    static llvm_constructors_end: [Constructor; 0];
}

/// Readies LLVM if any of the inputs needs it. To be called before they are compiled.
pub fn run_for(inputs: &[&[u8]]) {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if inputs.iter().all(|input| target_spirv::is_bitcode(input)) {
        return;
    }
    let table = (&raw const llvm_constructors_start).cast()..(&raw const llvm_constructors_end).cast::<Constructor>();
    // SAFETY: the two symbols enclose a table of constructors. Each runs once, in order, and before any use of LLVM.
    ONCE.call_once(|| unsafe {
        let count = (table.end.addr() - table.start.addr()) / size_of::<Constructor>();
        std::slice::from_raw_parts(table.start, count).iter().for_each(|constructor: &Constructor| constructor());
    });
}
