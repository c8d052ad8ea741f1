//! Runs passes by name, so that each can be timed, printed and verified.

use crate::Target;
use spirv_mir::{Body, FuncId, Module, Result, Workers, passes};

/// Is told of each pass when it has run.
pub trait Observer {
    /// Called with the pass's name and the module that it left.
    fn after_pass(&mut self, name: &'static str, module: &Module) -> Result<()>;
}

/// A module on its way through the passes.
pub struct Pipeline<'a> {
    /// The module.
    pub module: &'a mut Module,
    /// What it is compiled for.
    pub target: &'a Target,
    /// The threads that passes may use.
    pub workers: &'a Workers,
    /// Who is told of each pass.
    pub observer: &'a mut dyn Observer,
}

impl Pipeline<'_> {
    /// Runs a pass over the whole module.
    pub fn module_pass<T>(
        &mut self,
        name: &'static str,
        pass: impl FnOnce(&mut Module, &Target, &Workers) -> Result<T>,
    ) -> Result<T> {
        let output = pass(self.module, self.target, self.workers)?;
        self.observer.after_pass(name, self.module)?;
        Ok(output)
    }

    /// Runs a pass over each function, in parallel.
    pub fn body_pass(
        &mut self,
        name: &'static str,
        pass: impl Fn(&Module, &Target, FuncId, &mut Body) -> Result<()> + Sync,
    ) -> Result<()> {
        self.module_pass(name, |module, target, workers| {
            module.for_each_body(workers, |module, id, body| pass(module, target, id, body)).map(drop)
        })
    }

    /// Removes from each function what the passes so far have left unused.
    pub(crate) fn remove_dead_code(&mut self) -> Result<()> {
        self.body_pass("remove-dead-code", |module, _, _, body| {
            passes::remove_dead_code(&module.cx, body);
            Ok(())
        })
    }
}
