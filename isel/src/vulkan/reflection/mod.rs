//! What the host must know to run a module. `--reflect` writes these types as JSON.

mod printf;
mod register;
mod traps;

pub use printf::*;
pub use register::*;
pub use traps::*;

use serde::{Deserialize, Serialize};

/// What the host must know to run a module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reflection {
    /// The version of this format. It rises when a field changes its meaning or goes, but not when one is added.
    pub version: u32,
    /// The kernels and shaders.
    pub entry_points: Vec<EntryPoint>,
    /// The constants that the host may set when it makes a pipeline, by rising id.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// The table that the records in a printf buffer refer to.
    pub printf_formats: Vec<PrintfFormat>,
    /// The table that a trap report refers to.
    pub trap_sites: Vec<TrapSite>,
    /// The SPIR-V capabilities that the module declares.
    pub capabilities: Vec<String>,
    /// The SPIR-V extensions that the module declares.
    pub extensions: Vec<String>,
}

impl Reflection {
    /// The version of the format that this library writes.
    pub const VERSION: u32 = 1;

    /// The entry point with this name.
    pub fn entry_point(&self, name: &str) -> Option<&EntryPoint> {
        self.entry_points.iter().find(|entry| entry.name == name)
    }
}

impl Default for Reflection {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            entry_points: Vec::new(),
            specialization_constants: Vec::new(),
            printf_formats: Vec::new(),
            trap_sites: Vec::new(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
        }
    }
}

/// A kernel or a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryPoint {
    /// The name by which the host asks for it.
    pub name: String,
    /// The pipeline stage.
    pub stage: Stage,
    /// The workgroup size, unless the host chooses it or the stage has none.
    pub workgroup_size: Option<[u32; 3]>,
    /// Where each of a kernel's arguments goes, in the order of its parameters.
    pub arguments: Vec<Argument>,
    /// The descriptors, by rising set and binding.
    pub bindings: Vec<Binding>,
    /// The size of the push constant range, which starts at zero.
    pub push_constant_bytes: u32,
    /// The variables that the previous stage supplies, other than built-in ones.
    pub inputs: Vec<StageVariable>,
    /// The variables that the next stage gets, other than built-in ones.
    pub outputs: Vec<StageVariable>,
}

/// A pipeline stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// A compute shader, which every kernel is.
    #[default]
    Compute,
    /// A vertex shader.
    Vertex,
    /// A fragment shader, which HLSL calls a pixel shader.
    Fragment,
}

/// A parameter of a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    /// The name in the source, if the input has kept it.
    pub name: Option<String>,
    /// How it is passed.
    #[serde(flatten)]
    pub kind: ArgumentKind,
}

/// How an argument is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ArgumentKind {
    /// A buffer, an image or a sampler.
    Resource {
        /// Its binding in set 0.
        binding: u32,
    },
    /// Bytes in the push constants, or in the buffer of [`Role::Values`] if the kernel has that.
    Value {
        /// Where they start.
        offset: u32,
        /// How many they are.
        size: u32,
    },
    /// Workgroup memory.
    Local {
        /// The specialization constant that gives its size in bytes.
        specialization_id: u32,
    },
}

/// A descriptor, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    /// A name for people to read.
    pub name: String,
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// The type of descriptor.
    pub descriptor: Descriptor,
    /// The number of descriptors, unless the host chooses it.
    pub count: Option<u32>,
    /// Whether the code refers to it. An argument keeps its binding even if not.
    pub used: bool,
    /// Whether the code may write to it.
    pub writable: bool,
    /// Where Direct3D binds it, if HLSL declares it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub register: Option<Register>,
    /// What the host puts there.
    #[serde(flatten)]
    pub role: Role,
}

/// A `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Descriptor {
    /// A sampler.
    Sampler,
    /// An image that is only read.
    SampledImage,
    /// An image that may be written.
    StorageImage,
    /// A buffer of texels that is only read.
    UniformTexelBuffer,
    /// A buffer of texels that may be written.
    StorageTexelBuffer,
    /// A constant buffer.
    UniformBuffer,
    /// Any other buffer.
    StorageBuffer,
}

/// What the host puts at a binding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Role {
    /// One of a kernel's arguments.
    Argument,
    /// The by-value arguments, where they are not push constants.
    Values {
        /// The size of the buffer.
        size: u32,
    },
    /// The mutable globals. All kernels of the module that have this buffer share its contents.
    Globals {
        /// What the buffer holds before the first dispatch.
        initial_bytes: Vec<u8>,
    },
    /// A sampler that the source spells out.
    Sampler {
        /// How the host makes it.
        sampler: SamplerState,
    },
    /// The buffer that `printf` writes; see [`PrintfFormat`].
    Printf,
    /// The buffer in which the first trap leaves its place; see [`TrapSite`].
    Traps,
    /// A resource that a shader declares.
    Resource,
}

/// The settings of a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SamplerState {
    /// What a coordinate outside the image gives.
    pub address_mode: AddressMode,
    /// Whether coordinates run from zero to one.
    pub normalized_coordinates: bool,
    /// How texels are combined.
    pub filter: Filter,
}

/// A `VkSamplerAddressMode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AddressMode {
    /// The nearest texel.
    ClampToEdge,
    /// Transparent black.
    ClampToBorder,
    /// The image repeats.
    Repeat,
    /// The image repeats, mirrored each time.
    MirroredRepeat,
}

/// A `VkFilter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// The nearest texel.
    Nearest,
    /// A weighted mean of the nearest ones.
    Linear,
}

/// A constant that the host may set when it makes a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecializationConstant {
    /// Its `constantID`.
    pub id: u32,
    /// Its size in bytes.
    pub size: u32,
    /// The bits of the value that it has otherwise.
    pub default: u64,
    /// What it decides.
    pub meaning: Meaning,
}

/// What a specialization constant decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// The workgroup size, in the dimension that is its id.
    WorkgroupSize,
    /// The bytes of a local argument.
    LocalBytes,
    /// Whatever the source uses it for.
    Declared,
}

/// An input or an output of a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StageVariable {
    /// The name in the input.
    pub name: String,
    /// Its first location.
    pub location: u32,
    /// Its type, as LLVM writes it.
    #[serde(rename = "type")]
    pub ty: String,
}
