//! What a build script needs.
//!
//! ```no_run
//! # use spirv_td::{Records, Result};
//! # fn my_generator(_: &Records) -> Result<String> { Ok(String::new()) }
//! // In build.rs. The crate then says `include!(concat!(env!("OUT_DIR"), "/tables.rs"));`.
//! spirv_td::build::generate("SPIRV.td", &[("tables.rs", my_generator)]);
//! ```

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use crate::generate::Generator;
use crate::{Error, Records, Result};

/// The folder of the target description, wherever Cargo has put this crate.
pub fn description_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("spirv")
}

/// Reads `root` and writes each generator's output to the named file in `OUT_DIR`.
///
/// A relative `root` is a file in [`description_dir`]. Cargo is told to rerun the script when any file that was read
/// changes. On an error this prints it and ends the process, which fails the build.
pub fn generate(root: impl AsRef<Path>, outputs: &[(&str, Generator)]) {
    if let Err(error) = try_generate(root.as_ref(), outputs) {
        eprintln!("{error}");
        process::exit(1);
    }
}

fn try_generate(root: &Path, outputs: &[(&str, Generator)]) -> Result<()> {
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| Error::new("OUT_DIR is not set: this is no build script"))?;
    let records = Records::read(description_dir().join(root), &[description_dir()])?;
    for file in records.files() {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for (name, generator) in outputs {
        let path = Path::new(&out_dir).join(name);
        fs::write(&path, generator(&records)?)
            .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(())
}
