//! Links the driver so that it starts quickly with LLVM inside.
//!
//! Most compiles are small, and then start-up is most of their time. Even for bitcode, which never touches LLVM, the
//! loader would relocate all of LLVM's tables in a position-independent executable, load the C++ runtime, and run the
//! constructors that `src/constructors.rs` puts off. And the kernel would map nearly all of the code, piece by piece,
//! unless the functions that a small compile runs lie together.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=constructors.ld");
    println!("cargo::rerun-if-changed=hot-functions.txt");
    println!("cargo::rustc-check-cfg=cfg(late_constructors)");
    let variable = |name| env::var(name).unwrap_or_default();
    if !variable("TARGET").ends_with("-linux-gnu") || variable("CARGO_FEATURE_LLVM").is_empty() {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rustc-link-arg-bins=-Wl,--exclude-libs,ALL");
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // Rust's default linkers read the scripts. One that the user chose, such as mold, may not.
    if variable("RUSTC_LINKER").is_empty() && !variable("CARGO_ENCODED_RUSTFLAGS").contains("link") {
        println!("cargo::rustc-link-arg-bins=-T{}/constructors.ld", variable("CARGO_MANIFEST_DIR"));
        println!("cargo::rustc-cfg=late_constructors");
        if variable("PROFILE") == "release" {
            let script = Path::new(&variable("OUT_DIR")).join("hot-functions.ld");
            fs::write(&script, ordering_script(&fs::read_to_string("hot-functions.txt")?))?;
            println!("cargo::rustc-link-arg-bins=-T{}", script.display());
        }
    }
    Ok(())
}

/// A linker script that puts these functions in a row, and then the C++ constructors.
fn ordering_script(functions: &str) -> String {
    let names = functions.lines().filter(|line| !line.starts_with('#'));
    let rules: String = names.map(|name| format!("*(.text.{name} .text.unlikely.{name})\n")).collect();
    format!("SECTIONS {{ .text.hot : {{\n{rules}*(.text.startup .text.startup.*)\n}} }} INSERT BEFORE .text;\n")
}
