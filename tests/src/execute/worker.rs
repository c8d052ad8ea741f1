//! Runs the launches of an execution file in a process of their own, since a driver may crash or hang.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs, mem};

use anyhow::{Context, Result, bail, ensure};

use super::script::{Launch, Script};
use super::{Environment, module_path, opencl, vulkan};
use crate::{process, tools};

/// The program name under which this executable is a worker.
pub const NAME: &str = "spirv-tests-worker";
/// Names a file for the seconds that each launch takes, the first with the driver's start-up. For `spirv-bench`.
const TIMES_VARIABLE: &str = "SPIRV_TIMES";

/// Runs the file at `path` on the modules in `folder`. `script` is what the file says.
pub fn run(path: &Path, environment: Environment, folder: &Path, script: &Script) -> Result<()> {
    let Script { printed, driver_variables, .. } = script;
    let mut worker = Command::new(env::current_exe()?);
    worker.arg0(NAME).arg(environment.name()).arg(path).arg(folder).current_dir(folder);
    worker.env("OCL_ICD_VENDORS", tools::installed("etc/OpenCL/vendors"));
    worker.env("VK_ICD_FILENAMES", tools::vulkan_driver());
    worker.env("MESA_SHADER_CACHE_DISABLE", "true").envs(driver_variables.iter().cloned());
    let output = process::run(&mut worker)?;
    match output.status.code() {
        Some(0) => {}
        Some(1) => bail!("{}", String::from_utf8_lossy(&output.stderr).trim_end()),
        _ => bail!("the driver crashed: {}", process::describe(&output)),
    }
    let actual = String::from_utf8_lossy(&output.stdout);
    ensure!(printed.is_empty() || actual.lines().map(str::trim).eq(printed), "the launches printed:\n{actual}");
    Ok(())
}

/// The worker's own `main`.
pub fn main(arguments: &[String]) -> Result<ExitCode> {
    let [environment, path, folder] = arguments else { bail!("usage: {NAME} ENVIRONMENT FILE FOLDER") };
    let (path, folder) = (Path::new(path), Path::new(folder));
    let Script { launches, build_options, .. } = Script::read(path)?;
    let start = Instant::now();
    match environment.parse()? {
        Environment::OpenCl => {
            let driver = opencl::Driver::open(&module_path(folder, "compute"), &build_options)?;
            run_launches(path, launches, start, |launch| driver.run(launch))
        }
        Environment::Vulkan | Environment::Wgpu => {
            let device = vulkan::Device::open()?;
            run_launches(path, launches, start, |launch| vulkan::run(&device, folder, launch))
        }
    }
}

fn run_launches(
    path: &Path,
    launches: Vec<Launch>,
    mut start: Instant,
    run: impl Fn(&mut Launch) -> Result<()>,
) -> Result<ExitCode> {
    let mut times = String::new();
    for mut launch in launches {
        run(&mut launch).with_context(|| format!("{}:{}: {}", path.display(), launch.line, launch.entry))?;
        times += &format!(" {}", mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64());
        for argument in &launch.arguments {
            argument.expectations.iter().try_fold(argument.bytes.as_slice(), |bytes, expectation| {
                expectation
                    .check(bytes)
                    .with_context(|| format!("{}:{}{}", path.display(), expectation.line, expectation.remark))
            })?;
        }
    }
    if let Some(report) = env::var_os(TIMES_VARIABLE) {
        fs::write(report, times)?;
    }
    Ok(ExitCode::SUCCESS)
}
