//! Benchmarks of the backend. The program times whole processes, and `benches/stages.rs` times each pass.

pub mod compare;
pub mod corpus;
pub mod measure;
pub mod scale;
mod shapes;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Where the inputs are kept between runs.
pub fn inputs_folder() -> io::Result<PathBuf> {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target");
    let folder = env::var_os("CARGO_TARGET_DIR").map_or(default, PathBuf::from).join("bench-inputs");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
