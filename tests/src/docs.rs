//! The commands in the README and under `docs/` must work as they are written.
//!
//! A page's `sh` blocks run in order, in a folder that holds the example kernels. A block in another language whose
//! first line is a comment with nothing but a file's name is saved under that name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use libtest_mimic::Trial;

use crate::shell::Shell;
use crate::{tools, trial};

/// Blocks that start so work on the checkout itself, and would build it again.
const CHECKOUT_COMMANDS: &[&str] = &["cargo ", "git ", "scripts/", "SPIRV_"];

enum Step {
    Save { name: String, text: String },
    Run(String),
}

/// One test for each page that has commands.
pub fn trials() -> Result<Vec<Trial>> {
    let root = tools::tests_folder().with_file_name("");
    let mut trials = Vec::new();
    for page in files(&root.join("docs"), "md")?.into_iter().chain(files(&root, "md")?) {
        let steps = steps(&fs::read_to_string(&page)?);
        if steps.iter().any(|step| matches!(step, Step::Run(_))) {
            let (name, root) = (format!("docs/{}", page.file_name().unwrap_or_default().display()), root.clone());
            trials.push(trial(name, move |folder| run(&steps, &root, folder)));
        }
    }
    Ok(trials)
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

fn steps(page: &str) -> Vec<Step> {
    let blocks = page.split("\n```").skip(1).step_by(2);
    blocks.filter_map(|block| block.split_once('\n')).filter_map(|(language, text)| step(language, text)).collect()
}

fn step(language: &str, text: &str) -> Option<Step> {
    if language == "sh" {
        let on_checkout = CHECKOUT_COMMANDS.iter().any(|start| text.starts_with(start));
        return (!on_checkout).then(|| Step::Run(text.to_owned()));
    }
    let (marker, name) = text.lines().next()?.split_once(' ')?;
    let is_name = name.contains('.') && name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
    (["//", ";"].contains(&marker) && is_name).then(|| Step::Save { name: name.to_owned(), text: format!("{text}\n") })
}

fn run(steps: &[Step], root: &Path, folder: &Path) -> Result<()> {
    fs::create_dir(folder.join("examples"))?;
    for kernel in files(&root.join("examples"), "cl")? {
        fs::copy(&kernel, folder.join(kernel.strip_prefix(root)?))?;
    }
    let shell = Shell::new(folder, String::new())?;
    steps.iter().try_for_each(|step| match step {
        Step::Save { name, text } => Ok(fs::write(folder.join(name), text)?),
        Step::Run(script) => shell.run(&format!("set -e\n{script}")).with_context(|| format!("{script}\n")),
    })
}
