//! Benchmarks of the backend. The program times whole processes, and `benches/` the library.

pub mod compare;
pub mod corpus;
pub mod drivers;
pub mod measure;
pub mod order;
pub mod paths;
pub mod scale;
mod shapes;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A path in the checkout that this was built from.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// Where the inputs are kept between runs.
pub fn inputs_folder() -> io::Result<PathBuf> {
    let default = in_checkout("target");
    let folder = env::var_os("CARGO_TARGET_DIR").map_or(default, PathBuf::from).join("bench-inputs");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
