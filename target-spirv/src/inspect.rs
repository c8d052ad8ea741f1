//! Looking inside a compilation: times, the MIR between passes, and the extra checks.

use crate::Pressure;
use cranelift_entity::SecondaryMap;
use spirv_isel::Observer;
use spirv_mir::{Error, ErrorKind, FuncId, Module, Result, Workers};
use spirv_regalloc::Registers;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What a [listener](crate::Options::listener) is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A pass has run.
    Pass {
        /// Its name.
        name: &'static str,
        /// How long it took.
        time: Duration,
    },
    /// The MIR that [`print_after`](crate::Options::print_after) asked for.
    Mir {
        /// The pass that left it.
        pass: &'static str,
        /// The module in text form.
        text: &'a str,
    },
    /// What [`register_pressure`](crate::Options::register_pressure) asked for.
    Pressure {
        /// The function's symbol.
        function: &'a str,
        /// What it needs.
        pressure: Pressure,
    },
}

type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// What the caller wants to see and have checked.
#[derive(Clone, Default)]
pub(crate) struct Inspection {
    pub verify: bool,
    pub print_after: Vec<String>,
    pub pressure: bool,
    pub listener: Option<Listener>,
}

impl fmt::Debug for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspection").field("verify", &self.verify).finish_non_exhaustive()
    }
}

/// Carries out an [`Inspection`] during one compilation.
pub(crate) struct Inspector<'a> {
    wanted: &'a Inspection,
    workers: &'a Workers,
    pass_start: Instant,
}

impl<'a> Inspector<'a> {
    pub fn new(wanted: &'a Inspection, workers: &'a Workers) -> Self {
        Self { wanted, workers, pass_start: Instant::now() }
    }

    fn tell(&self, event: Event<'_>) {
        self.wanted.listener.iter().for_each(|listener| listener(event));
    }

    /// Ends a step that leaves no MIR to look at.
    pub fn after_step(&mut self, name: &'static str) {
        if let Some(listener) = &self.wanted.listener {
            listener(Event::Pass { name, time: self.pass_start.elapsed() });
            self.pass_start = Instant::now();
        }
    }

    /// Runs regalloc2 on every function, if anything asks for it.
    pub fn allocate(&mut self, module: &Module, registers: &SecondaryMap<FuncId, Option<Registers>>) -> Result<()> {
        if !self.wanted.verify && !self.wanted.pressure {
            return Ok(());
        }
        let functions = module.definitions().filter_map(|(id, body)| Some((id, body, registers[id].as_ref()?)));
        let results = self.workers.map(functions.collect(), |(id, body, registers)| {
            Ok((id, spirv_regalloc::allocate(body, registers).map_err(|error| error.in_function(module, id))?))
        });
        for (id, pressure) in Error::collect(results)?.into_iter().filter(|_| self.wanted.pressure) {
            self.tell(Event::Pressure { function: &module.functions[id].name, pressure });
        }
        self.after_step("allocate");
        Ok(())
    }
}

impl Observer for Inspector<'_> {
    fn after_pass(&mut self, name: &'static str, module: &Module) -> Result<()> {
        self.after_step(name);
        if self.wanted.print_after.iter().any(|pass| pass == name || pass == "all") {
            self.tell(Event::Mir { pass: name, text: &spirv_mir::text::print(module) });
        }
        if self.wanted.verify && name != "read" {
            let broken = |error: Error| Error::new(ErrorKind::Internal, format!("`{name}` left invalid MIR: {error}"));
            spirv_mir::verify(module, self.workers).map_err(broken)?;
        }
        if self.wanted.listener.is_some() {
            self.pass_start = Instant::now();
        }
        Ok(())
    }
}
