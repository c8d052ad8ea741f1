//! Execution files: compiled, validated, run on a driver, and compared with the values in their comments.

mod opencl;
mod parse;
mod script;
mod values;
mod vulkan;
pub mod worker;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Result, bail};
use libtest_mimic::Trial;

use self::script::{Script, Work, three_dimensions};
use crate::process::succeed;
use crate::validate::{through_naga, validate};
use crate::{test_files, tools, trial};

/// The flag that asks for what naga reads.
pub const WGPU_PROFILE: &str = "--profile=wgpu";
/// Where a test that binds by the reflection has it, in its folder.
const REFLECTION_FILE: &str = "reflection.json";

/// An API, and the driver that stands for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Environment {
    OpenCl,
    Vulkan,
    /// Vulkan under `--profile=wgpu`, through naga.
    Wgpu,
}

impl Environment {
    pub const ALL: [Self; 3] = [Self::OpenCl, Self::Vulkan, Self::Wgpu];
    /// Where a kernel runs unless it says otherwise.
    const USUAL: [Self; 2] = [Self::OpenCl, Self::Vulkan];

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenCl => "opencl",
            Self::Vulkan => "vulkan",
            Self::Wgpu => "wgpu",
        }
    }

    /// The command that compiles `input` for a stage of this environment, to the binary `module`.
    pub fn compile(self, stage: &str, input: &Path, module: &Path) -> Command {
        let mut compiler = tools::compiler();
        compiler.arg(format!("-mtriple={}", self.triple(stage))).arg("-filetype=obj").arg(input).arg("-o").arg(module);
        compiler.args((self == Self::Wgpu).then_some(WGPU_PROFILE));
        compiler
    }

    /// The triple to compile for. Only Vulkan has stages.
    pub fn triple(self, stage: &str) -> String {
        match self {
            // Intel's driver reads SPIR-V up to 1.4.
            Self::OpenCl => "spirv64v1.4-unknown-unknown".to_owned(),
            Self::Vulkan | Self::Wgpu => format!("spirv1.6-unknown-vulkan1.3-{stage}"),
        }
    }
}

impl FromStr for Environment {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|environment| environment.name() == name) {
            Some(environment) => Ok(environment),
            None => bail!("unknown environment `{name}`"),
        }
    }
}

/// One test for each file under `tests/execute`, each of its environments and each of its CLANG lines.
pub fn trials() -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for (name, path) in test_files("execute")? {
        let script = match Script::read(&path) {
            Ok(script) => script,
            Err(error) => {
                trials.push(trial(name, |_| Err(error)));
                continue;
            }
        };
        let environments = match script.environments {
            stated if !stated.is_empty() => stated,
            _ if is_hlsl(&path) => vec![Environment::Vulkan],
            _ => Environment::USUAL.to_vec(),
        };
        let mut variants = script.front_end_variants;
        variants.resize(variants.len().max(1), Vec::new());
        for environment in environments {
            for front_end_flags in variants.clone() {
                let name = format!("{name}:{}{}", environment.name(), front_end_flags.concat());
                let path = path.clone();
                trials.push(trial(name, move |folder| run(&path, environment, &front_end_flags, folder)));
            }
        }
    }
    Ok(trials)
}

/// Tests the execution file at `path`, working in `folder`.
pub fn run(path: &Path, environment: Environment, front_end_flags: &[String], folder: &Path) -> Result<()> {
    let script = Script::read(path)?;
    let api = if environment == Environment::Wgpu { Environment::Vulkan } else { environment };
    let flags = script.flags.iter().filter(|(only, _)| only.is_none_or(|only| only == api));
    for unit in units(&script, path) {
        let input = unit.front_end(path, front_end_flags, folder)?;
        let module = module_path(folder, unit.stage);
        let mut compiler = environment.compile(unit.stage, &input, &module);
        if environment == Environment::Wgpu {
            compiler.args(workgroup_size_flag(&script));
        }
        if environment == Environment::Wgpu || environment == Environment::Vulkan && script.reflect {
            compiler.arg("--reflect").arg(folder.join(REFLECTION_FILE));
        }
        succeed(compiler.args(flags.clone().map(|(_, flag)| flag)))?;
        validate(&module, &script.validator_flags)?;
        if environment == Environment::Wgpu {
            // naga accepts some modules that it then misreads, so its own output is what must run.
            fs::write(&module, through_naga(&module, fs::read_to_string(path)?.contains("double"))?)?;
        }
    }
    worker::run(path, environment, folder, &script)
}

/// wgpu cannot set the workgroup size, so the first launch's is compiled in.
fn workgroup_size_flag(script: &Script) -> Option<String> {
    let Work::Compute { local: Some(local), .. } = &script.launches.first()?.work else { return None };
    let [x, y, z] = three_dimensions(local);
    Some(format!("--workgroup-size={x},{y},{z}"))
}

fn is_hlsl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "hlsl")
}

fn module_path(folder: &Path, stage: &str) -> PathBuf {
    folder.join(stage).with_extension("spv")
}

/// One run of the compiler: a file has a module for each stage that it uses.
struct Unit<'a> {
    stage: &'static str,
    /// The profile and entry point, for HLSL.
    shader: Option<(&'static str, &'a str)>,
}

fn units<'a>(script: &'a Script, path: &Path) -> Vec<Unit<'a>> {
    let unit = |stage, profile, entry| Unit { stage, shader: is_hlsl(path).then_some((profile, entry)) };
    let Some(first) = script.launches.first() else { return Vec::new() };
    match &first.work {
        Work::Compute { .. } => vec![unit("compute", "cs_6_5", &first.entry)],
        Work::Draw { pixel_entry, .. } => {
            vec![unit("vertex", "vs_6_5", &first.entry), unit("pixel", "ps_6_5", pixel_entry)]
        }
    }
}

impl Unit<'_> {
    /// Gives the file in a form that the compiler reads.
    fn front_end(&self, path: &Path, flags: &[String], folder: &Path) -> Result<PathBuf> {
        let (words, arguments, output) = match self.shader {
            Some((profile, entry)) => (tools::hlsl_front_end(), vec!["-T", profile, "-E", entry, "-Fc"], "input.ll"),
            None if path.extension().is_some_and(|extension| extension == "cl") => {
                (tools::opencl_front_end(), vec!["-o"], "input.bc")
            }
            None => return Ok(path.to_owned()),
        };
        let output = folder.join(output);
        succeed(tools::command(&words).args(flags).args(arguments).arg(&output).arg(path))?;
        Ok(output)
    }
}
