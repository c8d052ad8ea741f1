//! The threads of one compilation.

use rayon::prelude::*;

/// Runs independent jobs, on the calling thread or on a pool of its own. The default has no pool.
#[derive(Default)]
pub struct Workers(Option<rayon::ThreadPool>);

impl Workers {
    /// Passes recurse as deeply as types and constants nest, and unoptimised frames are large.
    const STACK_BYTES: usize = 16 << 20;

    /// Uses `threads` threads, or one for each core if that is zero. If the system refuses, the caller does the work.
    pub fn new(threads: usize) -> Self {
        let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(Self::STACK_BYTES).build().ok();
        Self((threads != 1).then(pool).flatten())
    }

    /// Runs `work` on one of the threads, so that each [`Self::map`] in it starts without waiting for another to wake.
    pub fn enter<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The result of `job` for each item, in order.
    pub fn map<Item: Send, Output: Send>(&self, items: Vec<Item>, job: impl Fn(Item) -> Output + Sync) -> Vec<Output> {
        let Some(pool) = &self.0 else { return items.into_iter().map(job).collect() };
        let (mut outputs, job) = (Vec::from_iter(items.iter().map(|_| None)), &job);
        let jobs = items.into_iter().zip(&mut outputs);
        run_all(pool, jobs.map(|(item, output)| Box::new(move || *output = Some(job(item))) as Job).collect());
        outputs.into_iter().flatten().collect()
    }
}

/// Boxed, so that rayon's code is compiled once and not for each pass.
type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

fn run_all(pool: &rayon::ThreadPool, jobs: Vec<Job<'_>>) {
    // Functions differ greatly in size, so each may go to another thread.
    pool.install(|| jobs.into_par_iter().with_max_len(1).for_each(|job| job()));
}
