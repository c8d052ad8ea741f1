//! Seeded random programs, run natively and on a driver.
//!
//! The generator writes LLVM IR as text. Its programs have no undefined behaviour by construction, so the native run
//! gives the only right answer. Several programs make one execution file, since starting a driver costs more than
//! running a program. When a file fails, the first program that fails alone is kept as an execution file of its own.

mod arenas;
mod builder;
mod calls;
mod composites;
mod cooperation;
mod floats;
mod flow;
mod form;
mod integers;
mod memory;
mod native;
mod observe;
mod operands;
mod program;
mod theme;
mod types;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use libtest_mimic::Trial;

use self::form::Form;
use self::program::{Dialect, Recipe};
use self::theme::THEMES;
use crate::execute::{self, Environment};
use crate::seeds::{self, keep};
use crate::trial;

/// Seeds for each theme, unless the environment asks for others.
const DEFAULT_SEEDS: u64 = 24;
const PROGRAMS_PER_FILE: usize = 6;
/// If set, a failing program is made as small as it can be before it is kept.
const REDUCE_VARIABLE: &str = "SPIRV_REDUCE";

/// One test for each theme, environment and batch of seeds.
pub fn trials() -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for theme in THEMES {
        for &environment in theme.environments {
            // wgpu differs from Vulkan in few passes.
            let (default_seeds, dialect) = match environment {
                Environment::Wgpu => (DEFAULT_SEEDS / 4, Dialect::Wgpu),
                _ => (DEFAULT_SEEDS, Dialect::Full),
            };
            for batch in seeds::batches(default_seeds, PROGRAMS_PER_FILE)? {
                let recipes: Vec<Recipe> =
                    batch.clone().map(|seed| Recipe { theme, seed, dialect, omitted: Vec::new() }).collect();
                // The batches take the forms in turn.
                let form = theme.forms[batch.start as usize / PROGRAMS_PER_FILE % theme.forms.len()];
                let name = format!("generated/{}/{batch:?}-{}:{}", theme.name, form.name(), environment.name());
                trials.push(trial(name, move |folder| Comparison { form, environment, folder }.test(&recipes)));
            }
        }
    }
    Ok(trials)
}

struct Comparison<'a> {
    form: Form,
    environment: Environment,
    folder: &'a Path,
}

impl Comparison<'_> {
    fn test(&self, recipes: &[Recipe]) -> Result<()> {
        if self.passes(recipes)? {
            return Ok(());
        }
        let mut culprits = recipes.to_vec();
        for recipe in recipes {
            if !self.passes(std::slice::from_ref(recipe))? {
                let reduce = env::var_os(REDUCE_VARIABLE).is_some();
                culprits = vec![if reduce { self.reduce(recipe.clone())? } else { recipe.clone() }];
                break;
            }
        }
        let name = format!("{}-{}-{}.ll", culprits[0].theme.name, culprits[0].seed, self.environment.name());
        let kept = keep(&self.write(&culprits)?, &name)?;
        self.run(&kept).with_context(|| format!("kept as {}", kept.display()))?;
        anyhow::bail!("{} failed, and then passed", kept.display())
    }

    fn write(&self, recipes: &[Recipe]) -> Result<PathBuf> {
        let programs: Vec<_> = recipes.iter().map(Recipe::generate).collect();
        let path = self.folder.join("programs.ll");
        fs::write(&path, native::execution_file(&programs, self.form, self.folder).context("the native run failed")?)?;
        Ok(path)
    }

    fn run(&self, path: &Path) -> Result<()> {
        execute::run(path, self.environment, &[], self.folder)
    }

    fn passes(&self, recipes: &[Recipe]) -> Result<bool> {
        Ok(self.run(&self.write(recipes)?).is_ok())
    }

    /// Leaves out ever shorter runs of statements, for as long as the program still fails.
    fn reduce(&self, mut recipe: Recipe) -> Result<Recipe> {
        let mut run_length = recipe.generate().statements.len();
        while run_length > 1 {
            run_length = run_length.div_ceil(2);
            for run in recipe.generate().statements.rchunks(run_length) {
                let smaller = Recipe { omitted: [&recipe.omitted, run].concat(), ..recipe };
                if !self.passes(std::slice::from_ref(&smaller))? {
                    recipe = smaller;
                }
            }
        }
        Ok(recipe)
    }
}
