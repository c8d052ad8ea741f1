//! Compiles one kernel of a package's bitcode.

use crate::kernels::Kernel;
use crate::{Build, Environment};
use anyhow::{Result, anyhow};
use target_spirv::{Options, Output, Profile, Target};

/// The kernel as a module of its own, so that it has only the bindings and capabilities that it needs.
pub fn compile(build: &Build, bitcode: &[u8], kernel: &Kernel) -> Result<Output> {
    let (triple, profile) = match build.environment {
        Environment::Wgpu => ("spirv1.3-unknown-vulkan1.1-compute", Some(Profile::Wgpu)),
        Environment::Vulkan => ("spirv1.6-unknown-vulkan1.3-compute", None),
        Environment::Opencl => ("spirv64v1.4-unknown-unknown", None),
    };
    let options = Options::new()
        .target(Target::from_triple(triple)?)
        .profile(profile)
        .entries([&kernel.name])
        .workgroup_size(kernel.workgroup_size)
        .max_recursion_depth(build.max_recursion_depth)
        .report_traps(true)
        // The kernels are compiled side by side.
        .threads(1)
        .debug_info(build.debug);
    target_spirv::compile(bitcode, &options).map_err(|error| {
        anyhow!("cannot compile the kernel `{}`\n{}", kernel.name, target_spirv::render(&error, &kernel.name, false))
    })
}
