//! What the fuzz targets share.

use target_spirv::{ErrorKind, Options, Target, compile};

/// Compiles `input` for OpenCL and for Vulkan. It may be refused, but must not show a fault in the compiler.
pub fn compile_everywhere(input: &[u8]) {
    for triple in ["spirv64", "spirv1.6-unknown-vulkan1.3-compute"] {
        let target = Target::from_triple(triple).expect("the triple is valid");
        let options = Options::new().target(target).debug_info(true).verify_each_pass(true).threads(1);
        match compile(input, &options) {
            Ok(output) => drop(output.assembly().expect("what was encoded can be printed")),
            Err(error) => assert!(error.diagnostics().iter().all(|each| each.kind != ErrorKind::Internal), "{error}"),
        }
    }
}
