//! Links the driver so that it starts quickly with LLVM inside.
//!
//! Most compiles are small, and then start-up is most of their time. Even for bitcode, which never touches LLVM, the
//! loader would relocate all of LLVM's tables in a position-independent executable, and load the C++ runtime.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_gnu_linux = env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    if is_gnu_linux && env::var_os("CARGO_FEATURE_LLVM").is_some() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        println!("cargo::rustc-link-lib=static:-bundle=stdc++");
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
