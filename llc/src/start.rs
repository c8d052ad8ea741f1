//! The entry point under glibc, where Rust's own start-up would be a twentieth of a small compile.
//!
//! That start-up reads the process's memory map, only so that a stack overflow can be reported in words.

#![expect(unsafe_code, reason = "the C library calls this, and is called from it")]

use std::process::ExitCode;

/// How much the heap grows by at a time. Only the pages that are used cost anything, but each step is a system call.
const HEAP_STEP: libc::c_int = 16 << 20;

#[unsafe(no_mangle)]
extern "C" fn main() -> libc::c_int {
    // SAFETY: no other thread runs yet, and neither call takes a pointer.
    unsafe {
        // Writing to a closed pipe is then an error like any other.
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        libc::mallopt(libc::M_TOP_PAD, HEAP_STEP);
    }
    // Unlike a return, this flushes standard output.
    std::process::exit((crate::main() != ExitCode::SUCCESS).into())
}
