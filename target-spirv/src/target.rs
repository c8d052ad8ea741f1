//! Target triples.

use spirv_isel::Environment;
use spirv_mc::Version;
use spirv_mir::{DataLayout, Error, Result};
use std::str::FromStr;

/// What `llc` writes when the triple names no version.
const DEFAULT_VERSION: Version = Version::V1_4;
const VECTOR_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// What to compile for: an environment, a pointer width and perhaps a version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// `None` for a bare `spirv`, where the module decides.
    environment: Option<Environment>,
    pointer_bits: u32,
    version: Option<Version>,
}

impl Target {
    /// 64-bit OpenCL, as the triple `spirv64` names it.
    pub const SPIRV64: Self = Self { environment: Some(Environment::OpenCl), pointer_bits: 64, version: None };

    /// Reads a triple such as `spirv64`, `spirv32v1.2-unknown-opencl` or `spirv1.6-unknown-vulkan1.3-compute`.
    pub fn from_triple(triple: &str) -> Result<Self> {
        let refuse = |why: String| Error::unsupported(format!("`{triple}` is not a SPIR-V target: {why}"));
        let (arch, rest) = triple.split_once('-').unwrap_or((triple, ""));
        let mut target = Self::from_arch(arch).ok_or_else(|| {
            refuse(format!("the architecture `{arch}` is unknown"))
                .help("use spirv32 or spirv64 for OpenCL, or spirv1.6-unknown-vulkan1.3-compute for Vulkan")
        })?;
        if rest.split('-').any(|part| part == "amdhsa") {
            target.version = target.version.or(Some(Version::V1_6));
        }
        let Some(vulkan) = rest.split('-').find_map(|part| part.strip_prefix("vulkan")) else { return Ok(target) };
        let newest = match vulkan {
            "" => None,
            "1.1" => Some(Version::V1_3),
            "1.2" => Some(Version::V1_5),
            "1.3" | "1.4" => Some(Version::V1_6),
            _ => return Err(refuse(format!("Vulkan {vulkan} is not supported")).help("use vulkan1.1 to vulkan1.4")),
        };
        match (target.version, newest) {
            (Some(version), Some(newest)) if version > newest => {
                Err(refuse(format!("Vulkan {vulkan} reads SPIR-V only up to {newest}")))
            }
            (Some(version), _) if version < Version::V1_3 => {
                Err(refuse("output for Vulkan needs SPIR-V 1.3 or later".into()))
            }
            (version, _) => Ok(Self { environment: Some(Environment::Vulkan), version: version.or(newest), ..target }),
        }
    }

    fn from_arch(arch: &str) -> Option<Self> {
        let opencl = Some(Environment::OpenCl);
        let (environment, pointer_bits, version) = match arch.split_at_checked("spirv64".len()) {
            _ if arch == "spir" => (opencl, 32, ""),
            _ if arch == "spir64" => (opencl, 64, ""),
            Some(("spirv32", version)) => (opencl, 32, version),
            Some(("spirv64", version)) => (opencl, 64, version),
            _ => (None, 64, arch.strip_prefix("spirv")?),
        };
        let version = match version.strip_prefix('v').unwrap_or(version).as_bytes() {
            [] => None,
            &[b'1', b'.', minor @ b'0'..=b'6'] => Some(Version { major: 1, minor: minor - b'0' }),
            _ => return None,
        };
        Some(Self { environment, pointer_bits, version })
    }

    /// The data layout of a module that states none.
    pub fn data_layout(&self) -> DataLayout {
        DataLayout::parse(&self.data_layout_string()).unwrap_or_default()
    }

    /// [`Self::data_layout`] as LLVM writes it.
    pub fn data_layout_string(&self) -> String {
        let pointers = if self.pointer_bits == 32 { "p:32:32-" } else { "" };
        let globals = if self.is_opencl() { "G1" } else { "G10" };
        format!("e-{pointers}{VECTOR_LAYOUT}-n8:16:32:64-{globals}")
    }

    pub(crate) fn is_opencl(&self) -> bool {
        self.environment == Some(Environment::OpenCl)
    }

    /// The target for the passes. A bare `spirv` means OpenCL if the module has a kernel, as it does to `llc`.
    pub(crate) fn resolve(&self, has_kernels: bool) -> spirv_isel::Target {
        let environment =
            self.environment.unwrap_or(if has_kernels { Environment::OpenCl } else { Environment::Vulkan });
        spirv_isel::Target {
            pointer_bits: self.pointer_bits,
            version_is_fixed: self.version.is_some(),
            ..spirv_isel::Target::new(environment, self.version.unwrap_or(DEFAULT_VERSION))
        }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(triple: &str) -> Result<Self> {
        Self::from_triple(triple)
    }
}

/// Whether a module with this triple was made for a CPU, and so has one flat address space.
pub(crate) fn is_host_triple(triple: &str) -> bool {
    use target_lexicon::Architecture::{AmdGcn, Nvptx64, Unknown};
    let arch = triple.split('-').next().and_then(|arch| arch.parse().ok());
    !matches!(arch, None | Some(Unknown | AmdGcn | Nvptx64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triples_give_environment_width_and_version() {
        for (triple, environment, bits, minor) in [
            ("spirv64", Environment::OpenCl, 64, 4),
            ("spir-unknown-unknown", Environment::OpenCl, 32, 4),
            ("spirv32v1.2-unknown-opencl", Environment::OpenCl, 32, 2),
            ("spirv64-amd-amdhsa", Environment::OpenCl, 64, 6),
            ("spirv1.5", Environment::Vulkan, 64, 5),
            ("spirv-unknown-vulkan1.1-compute", Environment::Vulkan, 64, 3),
        ] {
            let target = Target::from_triple(triple).unwrap().resolve(false);
            assert_eq!((target.environment, target.pointer_bits, target.version.minor), (environment, bits, minor));
        }
    }

    #[test]
    fn other_triples_are_refused() {
        for triple in ["", "x86_64-unknown-linux-gnu", "spirv64v1.7", "spirv1.6-unknown-vulkan1.1", "spirvé"] {
            assert!(Target::from_triple(triple).is_err(), "{triple}");
        }
    }
}
