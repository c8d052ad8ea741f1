//! What the caller may choose.

use crate::inspect::{Event, Inspection};
use crate::{Extensions, Target};
use spirv::Capability;
use spirv_isel::KernelOptions;
use std::sync::Arc;

/// A narrower reader than the environment's drivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// Vulkan output that naga reads, so that it also reaches Metal, Direct3D and the browser.
    Wgpu,
}

/// How to compile. Each method sets one choice and gives the options back.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) target: Option<Target>,
    pub(crate) extensions: Extensions,
    pub(crate) avoided_capabilities: Vec<Capability>,
    pub(crate) allowed_intrinsics: Vec<String>,
    pub(crate) profile: Option<Profile>,
    pub(crate) entries: Vec<String>,
    pub(crate) kernels: KernelOptions,
    pub(crate) debug_info: bool,
    pub(crate) value_names: bool,
    pub(crate) root_signature: bool,
    pub(crate) threads: usize,
    pub(crate) inspection: Inspection,
}

impl Options {
    /// The defaults: the module's own triple, no extensions, and no debug information.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles for this target, whatever triple the module names.
    pub fn target(mut self, target: Target) -> Self {
        self.target = Some(target);
        self
    }

    /// Lets the output use these extensions.
    pub fn extensions(mut self, extensions: Extensions) -> Self {
        self.extensions = extensions;
        self
    }

    /// Does without these capabilities where there is another way. `Int8`, `Int16` and `Int64` are never used then.
    pub fn avoid_capabilities(mut self, capabilities: impl IntoIterator<Item = Capability>) -> Self {
        self.avoided_capabilities.extend(capabilities);
        self
    }

    /// Leaves unknown intrinsics whose names start with one of these prefixes as imported functions.
    pub fn allow_unknown_intrinsics(mut self, prefixes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.allowed_intrinsics.extend(prefixes.into_iter().map(Into::into));
        self
    }

    /// Keeps to what a narrower reader takes.
    pub fn profile(mut self, profile: impl Into<Option<Profile>>) -> Self {
        self.profile = profile.into();
        self
    }

    /// Makes these functions the only kernels. What they do not reach is dropped, and cannot cause an error.
    pub fn entries(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.entries.extend(names.into_iter().map(Into::into));
        self
    }

    /// Gives kernels that state no workgroup size this one.
    pub fn workgroup_size(mut self, size: impl Into<Option<[u32; 3]>>) -> Self {
        self.kernels.workgroup_size = size.into();
        self
    }

    /// Lowers recursion to this many levels. A deeper call traps.
    pub fn max_recursion_depth(mut self, depth: impl Into<Option<u32>>) -> Self {
        self.kernels.max_recursion_depth = depth.into();
        self
    }

    /// Gives each Vulkan invocation its own copy of the mutable globals, so that they need no buffer.
    pub fn private_globals(mut self, enabled: bool) -> Self {
        self.kernels.private_globals = enabled;
        self
    }

    /// Adds a buffer in which the first trap or panic leaves its place.
    pub fn report_traps(mut self, enabled: bool) -> Self {
        self.kernels.report_traps = enabled;
        self
    }

    /// Translates the input's debug metadata to `NonSemantic.Shader.DebugInfo.100`.
    pub fn debug_info(mut self, enabled: bool) -> Self {
        self.debug_info = enabled;
        self
    }

    /// Writes an `OpName` for each value that has a name in the input.
    pub fn value_names(mut self, enabled: bool) -> Self {
        self.value_names = enabled;
        self
    }

    /// Also makes the Direct3D 12 [root signature](crate::Output::root_signature) of a Vulkan module. It is an error if
    /// the one that the module states is illegal, or misses a resource.
    pub fn root_signature(mut self, enabled: bool) -> Self {
        self.root_signature = enabled;
        self
    }

    /// Uses this many threads. Zero, the default, means one for each core if the module is large enough to gain.
    /// The output is the same for any number.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Runs the verifier after every pass, and regalloc2's check of SSA form after the last.
    pub fn verify_each_pass(mut self, enabled: bool) -> Self {
        self.inspection.verify = enabled;
        self
    }

    /// Tells the [listener](Self::listener) the MIR after each of these passes; `all` names every pass.
    pub fn print_after(mut self, passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.inspection.print_after.extend(passes.into_iter().map(Into::into));
        self
    }

    /// Tells the [listener](Self::listener) each function's register pressure.
    pub fn register_pressure(mut self, enabled: bool) -> Self {
        self.inspection.pressure = enabled;
        self
    }

    /// Calls `listener` with each [`Event`] as it happens, on the thread that compiles.
    pub fn listener(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.inspection.listener = Some(Arc::new(listener));
        self
    }
}
