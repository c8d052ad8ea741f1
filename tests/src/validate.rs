//! Judges SPIR-V by outside tools.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use naga::back::pipeline_constants::process_overrides;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::process::succeed;
use crate::tools::spirv_tool;

const MAGIC_NUMBER: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
const OP_CAPABILITY_HEAD: u32 = 2 << 16 | 17;
const CAPABILITY_SHADER: u32 = 1;
const CAPABILITY_LINKAGE: u32 = 5;
const CAPABILITY_FLOAT16: u32 = 9;
const CAPABILITY_FLOAT64: u32 = 10;
const CAPABILITY_GROUP_NON_UNIFORM: u32 = 61;

/// A SPIR-V binary.
pub struct Binary(pub Vec<u32>);

impl Binary {
    /// Reads the file, which must start as a SPIR-V module does.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (words, rest) = bytes.as_chunks();
        let words: Vec<u32> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
        ensure!(rest.is_empty() && words.len() >= HEADER_WORDS && words[0] == MAGIC_NUMBER, "the output is not SPIR-V");
        Ok(Self(words))
    }

    fn minor_version(&self) -> u8 {
        self.0[1].to_le_bytes()[1]
    }

    fn instructions(&self) -> &[u32] {
        &self.0[HEADER_WORDS..]
    }

    fn declares(&self, capability: u32) -> bool {
        let mut declarations = self.instructions().chunks(2).take_while(|words| words[0] == OP_CAPABILITY_HEAD);
        declarations.any(|words| words.get(1) == Some(&capability))
    }

    /// The earliest environment that takes a module of this kind and version.
    fn environment(&self) -> String {
        let minor = self.minor_version();
        if !self.declares(CAPABILITY_SHADER) || self.declares(CAPABILITY_LINKAGE) {
            return format!("spv1.{minor}");
        }
        let vulkan = match minor {
            0..=3 => "vulkan1.1",
            4 => "vulkan1.1spv1.4",
            5 => "vulkan1.2",
            _ => "vulkan1.3",
        };
        vulkan.to_owned()
    }
}

/// Passes `module` through spirv-val. `flags` may name another environment than the one that the module implies.
pub fn validate(module: &Path, flags: &[String]) -> Result<()> {
    let environment = Binary::read(module)?.environment();
    succeed(spirv_tool("spirv-val").args(["--target-env", &environment]).args(flags).arg(module))?;
    Ok(())
}

/// Checks that spirv-as makes the instructions of `module` from `assembly`.
pub fn check_round_trip(assembly: &Path, module: &Path) -> Result<()> {
    let ours = Binary::read(module)?;
    let assembled = assembly.with_extension("assembled");
    let environment = format!("spv1.{}", ours.minor_version());
    let flags = ["--preserve-numeric-ids", "--target-env", &environment, "-o"];
    succeed(spirv_tool("spirv-as").args(flags).arg(&assembled).arg(assembly))?;
    let theirs = Binary::read(&assembled)?;
    let (ours, theirs) = (ours.instructions(), theirs.instructions());
    let same = HEADER_WORDS + ours.iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count();
    ensure!(ours == theirs, "-filetype=obj differs at word {same} from what spirv-as makes of -filetype=asm");
    Ok(())
}

/// What wgpu would hand to a Vulkan driver for `module`. It may use no optional feature but those that the input's
/// own types and calls need. Doubles in the input allow 64-bit integers, even if none is left in the module.
pub fn through_naga(module: &Path, input_has_doubles: bool) -> Result<Vec<u8>> {
    let binary = Binary::read(module)?;
    let features = [
        (CAPABILITY_FLOAT16, Capabilities::SHADER_FLOAT16),
        (CAPABILITY_FLOAT64, Capabilities::FLOAT64 | Capabilities::SHADER_INT64),
        (CAPABILITY_GROUP_NON_UNIFORM, Capabilities::SUBGROUP | Capabilities::SUBGROUP_BARRIER),
    ];
    let needed = features.into_iter().filter(|&(capability, _)| binary.declares(capability));
    let mut allowed = Capabilities::default();
    allowed.set(Capabilities::SHADER_INT64, input_has_doubles);
    let capabilities = needed.fold(allowed, |all, (_, feature)| all | feature);
    let parsed =
        naga::front::spv::parse_u8_slice(&fs::read(module)?, &Default::default()).context("naga cannot read it")?;
    let info =
        Validator::new(ValidationFlags::all(), capabilities).validate(&parsed).context("naga finds it invalid")?;
    let (parsed, info) = process_overrides(&parsed, &info, None, &Default::default())?;
    let options = naga::back::spv::Options { lang_version: (1, 3), ..Default::default() };
    let words = naga::back::spv::write_vec(&parsed, &info, &options, None).context("naga cannot write it")?;
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}
