//! The time that each pass takes on each workload, on one thread.
//!
//! A pass needs all those before it, so every iteration is a whole compile, of which only that pass's time counts.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode};
use spirv_bench::measure::ENVIRONMENTS;
use spirv_bench::{corpus, inputs_folder};
use target_spirv::{Event, Options, Target, compile};

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for workload in corpus::workloads(&inputs_folder()?, false)? {
        let inputs = workload.files.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
        for (environment, triple) in ENVIRONMENTS {
            let target = Target::from_triple(triple)?;
            let mut group = criterion.benchmark_group(format!("{}/{environment}", workload.name));
            group.sampling_mode(SamplingMode::Flat);
            let mut passes = Vec::new();
            for (pass, _) in pass_times(&inputs, target)? {
                if !passes.contains(&pass) {
                    passes.push(pass);
                    group.bench_function(pass, |bencher| {
                        bencher.iter_custom(|iterations| (0..iterations).map(|_| time_of(pass, &inputs, target)).sum());
                    });
                }
            }
        }
    }
    criterion.final_summary();
    Ok(())
}

fn time_of(pass: &str, inputs: &[Vec<u8>], target: Target) -> Duration {
    let times = pass_times(inputs, target).expect("the inputs have compiled before");
    times.into_iter().filter(|&(name, _)| name == pass).map(|(_, time)| time).sum()
}

/// Compiles each input, and gives every run of a pass in order.
fn pass_times(inputs: &[Vec<u8>], target: Target) -> Result<Vec<(&'static str, Duration)>> {
    let (sender, receiver) = mpsc::channel();
    let options = Options::new().target(target).threads(1).listener(move |event| {
        if let Event::Pass { name, time } = event {
            sender.send((name, time)).expect("the receiver outlives the compiles");
        }
    });
    for input in inputs {
        compile(input, &options)?;
    }
    Ok(receiver.try_iter().collect())
}
