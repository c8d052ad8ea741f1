//! Links the driver so that it starts quickly with LLVM inside.
//!
//! Most compiles are small, and then start-up is most of their time. Even for bitcode, which never touches LLVM, the
//! loader would relocate all of LLVM's tables in a position-independent executable, load the C++ runtime, and run the
//! constructors that `src/constructors.rs` puts off.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=constructors.ld");
    println!("cargo::rustc-check-cfg=cfg(late_constructors)");
    let variable = |name| env::var(name).unwrap_or_default();
    if !variable("TARGET").ends_with("-linux-gnu") || variable("CARGO_FEATURE_LLVM").is_empty() {
        return;
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rustc-link-arg-bins=-Wl,--exclude-libs,ALL");
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // Rust's default linkers read the script. One that the user chose, such as mold, may not.
    if variable("RUSTC_LINKER").is_empty() && !variable("CARGO_ENCODED_RUSTFLAGS").contains("link") {
        println!("cargo::rustc-link-arg-bins=-T{}/constructors.ld", variable("CARGO_MANIFEST_DIR"));
        println!("cargo::rustc-cfg=late_constructors");
    }
}
