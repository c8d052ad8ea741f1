//! Where the checkout, the compiler under test and the tools of `scripts/setup` are.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// Holds the compiler's command line, as words separated by spaces.
const COMPILER_VARIABLE: &str = "SPIRV_LLC";
/// Holds the path of a Vulkan driver's manifest.
const VULKAN_DRIVER_VARIABLE: &str = "SPIRV_VULKAN_DRIVER";
/// LLVM's tools, under their names without a version.
pub const LLVM_FOLDER: &str = "/usr/lib/llvm-22/bin";

static BUILT_COMPILER: OnceLock<PathBuf> = OnceLock::new();

/// The `tests` folder of the checkout that holds the working directory, or else of the one this was built in.
pub fn tests_folder() -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let found = here.ancestors().map(|folder| folder.join("tests")).find(|tests| tests.join("execute").is_dir());
    found.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into())
}

/// Where cargo builds.
pub fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| tests_folder().with_file_name("target"), absolute)
}

/// Tests run in folders of their own, where a relative path would mean something else.
fn absolute(path: impl AsRef<Path>) -> PathBuf {
    env::current_dir().unwrap_or_default().join(path)
}

/// Where `scripts/setup` puts the validator and the drivers.
pub fn installed(path: &str) -> PathBuf {
    let cache =
        env::var_os("XDG_CACHE_HOME").map_or_else(|| env::home_dir().unwrap_or_default().join(".cache"), PathBuf::from);
    env::var_os("SPIRV_TOOLS").map_or_else(|| cache.join("spirv-llc/tools"), PathBuf::from).join(path)
}

/// The manifest of the Vulkan driver to test on: lavapipe's, unless the environment names another.
pub fn vulkan_driver() -> PathBuf {
    env::var_os(VULKAN_DRIVER_VARIABLE).map_or_else(|| installed("share/vulkan/icd.d/lvp_icd.x86_64.json"), absolute)
}

/// Names the compiler to test when the environment does not.
pub fn choose_compiler(built: Option<&Path>) {
    BUILT_COMPILER.get_or_init(|| built.map_or_else(|| target_folder().join("debug/spirv-llc"), PathBuf::from));
}

/// The compiler's program, which is absolute or is to be looked up in `PATH`, and its first flags.
pub fn compiler_words() -> Vec<String> {
    let mut words: Vec<String> = match env::var(COMPILER_VARIABLE) {
        Ok(line) => line.split_whitespace().map(String::from).collect(),
        Err(_) => Vec::new(),
    };
    match words.first_mut() {
        None => words.extend(BUILT_COMPILER.get().map(|path| path.display().to_string())),
        Some(program) if program.contains('/') => *program = absolute(&program).display().to_string(),
        Some(_) => {}
    }
    words
}

/// The compiler under test.
pub fn compiler() -> Command {
    command(&compiler_words())
}

/// A command from its program and arguments.
pub fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// One of SPIRV-Tools.
pub fn spirv_tool(name: &str) -> Command {
    Command::new(installed("bin").join(name))
}

/// The command that turns OpenCL C into bitcode, less its input and output.
pub fn opencl_front_end() -> Vec<String> {
    "clang-22 --target=spirv64 -x cl -cl-std=CL3.0 -O2 -c -emit-llvm".split(' ').map(String::from).collect()
}

/// The command that turns HLSL into IR text, less its profile, input and output.
pub fn hlsl_front_end() -> Vec<String> {
    let words =
        "clang-22 --driver-mode=dxc -spirv -fspv-target-env=vulkan1.3 -Xclang -emit-llvm -Xclang -isystem -Xclang";
    words.split(' ').map(String::from).chain([tests_folder().join("include").display().to_string()]).collect()
}
