//! `cargo spirv new`.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// The files of a new package. Manifests have another name here, or cargo would leave them out of this package.
const TEMPLATE: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../template/host.toml")),
    ("build.rs", include_str!("../template/build.rs")),
    ("src/main.rs", include_str!("../template/main.rs")),
    ("kernels/Cargo.toml", include_str!("../template/kernels.toml")),
    ("kernels/src/lib.rs", include_str!("../template/kernels.rs")),
    (".gitignore", "/target\n"),
];

const OUR_CRATES: [&str; 3] = ["cargo-spirv", "spirv-kernel", "spirv-wgpu"];

/// Writes the template to a folder that does not exist yet.
pub fn create(folder: &Path) -> Result<()> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_plain),
        "`{name}` cannot name a package: use letters, digits, `-` and `_`, with a letter first"
    );
    ensure!(!OUR_CRATES.contains(&name), "`{name}` is the name of one of the package's dependencies");
    ensure!(!folder.exists(), "{} already exists", folder.display());
    for (file, text) in TEMPLATE {
        let text = OUR_CRATES
            .iter()
            .fold(text.replace("{name}", name), |text, ours| text.replace(&format!("{{{ours}}}"), &source(ours)));
        let path = folder.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    eprintln!("Created `{name}`. In its folder, `cargo test` runs the kernel on the CPU, and `cargo run` on the GPU.");
    Ok(())
}

/// Where a manifest finds one of our crates: in the checkout that this tool was installed from, or else by version.
fn source(name: &str) -> String {
    let sibling = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
    match sibling.to_str().filter(|_| sibling.is_dir()) {
        // A JSON string is also a TOML string.
        Some(path) => format!("path = {}", serde_json::Value::from(path)),
        None => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    }
}
