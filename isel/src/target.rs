//! What a module is compiled for.

use spirv::Capability;
use spirv_mc::Version;

/// The kind of driver that reads the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// Physical addressing, and control flow of any shape.
    OpenCl,
    /// Logical addressing, and structured control flow.
    Vulkan,
}

/// The environment, and what the output may use in it.
#[derive(Clone, Debug)]
pub struct Target {
    /// The kind of driver.
    pub environment: Environment,
    /// The width of pointers in OpenCL's addressing model.
    pub pointer_bits: u32,
    /// The version that the output states. Lowering uses nothing newer where it has a choice.
    pub version: Version,
    /// Whether the triple named the version. If not, it rises when the input asks for something newer.
    pub version_is_fixed: bool,
    /// The extensions that may be used.
    pub extensions: Vec<&'static str>,
    /// The capabilities to do without.
    pub avoided_capabilities: Vec<Capability>,
    /// Whether the output is for wgpu, and so limited to what naga reads.
    pub wgpu: bool,
    /// Whether the input was made for a CPU, and so has one flat address space.
    pub host_input: bool,
    /// The prefixes of unknown intrinsics that stay as imported functions. An empty prefix matches them all.
    pub allowed_intrinsics: Vec<String>,
    /// The choices in how kernels meet their host.
    pub kernels: KernelOptions,
}

/// The choices in how kernels meet their host.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KernelOptions {
    /// The workgroup size of kernels that state none.
    pub workgroup_size: Option<[u32; 3]>,
    /// Recursion is lowered to this many levels, and a deeper call traps.
    pub max_recursion_depth: Option<u32>,
    /// Each invocation gets its own copy of the mutable globals.
    pub private_globals: bool,
    /// The first trap leaves its place in a buffer.
    pub report_traps: bool,
}

impl Target {
    /// A 64-bit target of a fixed version, with no extensions.
    pub fn new(environment: Environment, version: Version) -> Self {
        Self {
            environment,
            pointer_bits: 64,
            version,
            version_is_fixed: true,
            extensions: Vec::new(),
            avoided_capabilities: Vec::new(),
            wgpu: false,
            host_input: false,
            allowed_intrinsics: Vec::new(),
            kernels: KernelOptions::default(),
        }
    }

    /// Whether the environment is Vulkan.
    pub fn is_vulkan(&self) -> bool {
        self.environment == Environment::Vulkan
    }

    /// Whether an extension is enabled.
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(&name)
    }

    /// Whether device-only and host-only memory have storage classes of their own, and are not just global memory.
    pub fn has_usm_storage_classes(&self) -> bool {
        self.has_extension("SPV_INTEL_usm_storage_classes")
    }

    /// Whether the output must do without a capability.
    pub fn avoids(&self, capability: Capability) -> bool {
        self.avoided_capabilities.contains(&capability)
    }
}
