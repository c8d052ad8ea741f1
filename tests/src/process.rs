//! Runs other programs, with a time limit.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// Far above what any test needs, even on a loaded machine: only a hang reaches it.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Runs `command` to its end with no input, whatever its status.
pub fn run(command: &mut Command) -> Result<Output> {
    // Files, unlike pipes, need nobody to drain them while we wait.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).process_group(0);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start {}; has scripts/setup run?", command.get_program().display()))?;
    let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
        // The whole group, so that no stage of a pipeline is left running.
        Command::new("bash").arg("-c").arg(format!("kill -KILL -- -{}", child.id())).status()?;
        child.wait()?;
        bail!("`{}` did not end in {TIME_LIMIT:?}", display(command));
    };
    Ok(Output { status, stdout: contents(stdout)?, stderr: contents(stderr)? })
}

/// Runs `command`, which must succeed, and returns what it printed.
pub fn succeed(command: &mut Command) -> Result<Vec<u8>> {
    let output = run(command)?;
    ensure!(output.status.success(), "`{}` failed with {}", display(command), describe(&output));
    Ok(output.stdout)
}

/// A process's status and messages.
pub fn describe(output: &Output) -> String {
    format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr).trim_end())
}

fn display(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
