//! Prints what the flags for looking inside ask for, on standard error.

use crate::flags::Flags;
use std::io::Write;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use target_spirv::{Error, Event, Result};

type PassTime = (&'static str, Duration);

pub struct Report<'a> {
    flags: &'a Flags,
    sender: Sender<PassTime>,
    times: Receiver<PassTime>,
}

impl<'a> Report<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        let (sender, times) = channel();
        Self { flags, sender, times }
    }

    pub fn listener(&self) -> impl Fn(Event<'_>) + Send + Sync + 'static {
        let sender = self.sender.clone();
        move |event| match event {
            Event::Pass { name, time } => _ = sender.send((name, time)),
            Event::Mir { pass, text } => _ = writeln!(std::io::stderr(), "; MIR after {pass}\n{text}"),
            Event::Pressure { function, pressure } => _ = writeln!(std::io::stderr(), "{function}: {pressure}"),
            _ => {}
        }
    }

    /// Prints the times, and fails if `--print-after` named a pass that never ran.
    pub fn finish(self) -> Result<()> {
        let times: Vec<PassTime> = self.times.try_iter().collect();
        if self.flags.time_passes {
            let total = ("total", times.iter().map(|&(_, time)| time).sum());
            for (name, time) in times.iter().chain([&total]) {
                _ = writeln!(std::io::stderr(), "{:10.3} ms  {name}", time.as_secs_f64() * 1e3);
            }
        }
        let passes: Vec<_> = times.iter().map(|&(name, _)| name).collect();
        match self.flags.print_after.iter().find(|&pass| pass != "all" && !passes.contains(&pass.as_str())) {
            Some(pass) => Err(Error::invalid(format!("no pass called `{pass}` ran"))
                .note(format!("these did: {}", passes.join(", ")))),
            None => Ok(()),
        }
    }
}
