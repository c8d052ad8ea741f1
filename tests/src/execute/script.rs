//! What the comments of an execution file ask for.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::Environment;
use super::values::Expectation;

/// How to compile a file, and what to run.
#[derive(Default)]
pub struct Script {
    /// Empty where the file does not say.
    pub environments: Vec<Environment>,
    /// Flags for the compiler, each for one environment or for all.
    pub flags: Vec<(Option<Environment>, String)>,
    /// The file is tested once with each of these lists of clang flags.
    pub front_end_variants: Vec<Vec<String>>,
    pub validator_flags: Vec<String>,
    /// For `clBuildProgram`.
    pub build_options: String,
    /// Environment variables for the driver.
    pub driver_variables: Vec<(String, String)>,
    /// Whether Vulkan binds by the reflection, not by the kernel ABI.
    pub reflect: bool,
    pub launches: Vec<Launch>,
    /// The lines that all launches together print.
    pub printed: Vec<String>,
}

impl Script {
    /// Reads the directives of the file.
    pub fn read(path: &Path) -> Result<Self> {
        let source = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        super::parse::parse(&source, path)
    }
}

/// One dispatch or draw, on fresh memory.
pub struct Launch {
    pub line: usize,
    pub entry: String,
    pub work: Work,
    /// Values of specialization constants, by id.
    pub specializations: Vec<(u32, Vec<u8>)>,
    pub arguments: Vec<Argument>,
}

/// How many invocations there are.
pub enum Work {
    /// Workgroups and their size, with one to three dimensions. A shader states its own size.
    Compute { groups: Vec<usize>, local: Option<Vec<usize>> },
    /// A list of triangles. The launch's entry is the vertex shader.
    Draw { pixel_entry: String, vertices: u32 },
}

/// A kernel's argument or a shader's resource.
pub struct Argument {
    pub kind: Kind,
    /// The contents before the launch; a driver leaves here those after it.
    pub bytes: Vec<u8>,
    pub expectations: Vec<Expectation>,
    pub set: u32,
    /// Where it is not the one that the kernel ABI gives.
    pub binding: Option<u32>,
}

/// What an argument is.
#[derive(Clone, Copy)]
pub enum Kind {
    Buffer,
    /// The buffer of an earlier argument once more.
    SameBuffer {
        argument: usize,
    },
    /// The buffer that `printf` writes on Vulkan.
    Printf,
    UniformBuffer,
    TexelBuffer {
        format: Format,
        writable: bool,
    },
    Value {
        alignment: usize,
    },
    Local {
        size: usize,
    },
    Image {
        format: Format,
        size: ImageSize,
        writable: bool,
    },
    Sampler(Sampler),
    /// A vertex attribute, at the next location.
    Attribute {
        format: Format,
    },
    /// The image that a draw renders to.
    Target {
        format: Format,
        size: ImageSize,
    },
}

/// The size of an image of one to three dimensions.
#[derive(Clone, Copy)]
pub struct ImageSize {
    pub dimensions: usize,
    /// 1 in the dimensions that the image lacks.
    pub extent: [usize; 3],
}

/// The layout of a texel.
#[derive(Clone, Copy)]
pub struct Format {
    /// 1, 2 or 4.
    pub channels: usize,
    pub channel: Channel,
}

/// The type of a texel's channels.
#[derive(Clone, Copy)]
pub enum Channel {
    Unorm8,
    Float32,
    Signed32,
    Unsigned32,
}

impl Format {
    /// In bytes.
    pub fn texel_size(self) -> usize {
        self.channels * if matches!(self.channel, Channel::Unorm8) { 1 } else { 4 }
    }
}

/// The state of a sampler.
#[derive(Clone, Copy)]
pub struct Sampler {
    pub normalized: bool,
    pub linear: bool,
    pub addressing: Addressing,
}

/// What a sampler reads outside the image.
#[derive(Clone, Copy)]
pub enum Addressing {
    Edge,
    Border,
    Repeat,
    Mirror,
}

/// Pads a list of sizes to three dimensions.
pub fn three_dimensions(sizes: &[usize]) -> [usize; 3] {
    std::array::from_fn(|dimension| sizes.get(dimension).copied().unwrap_or(1))
}
