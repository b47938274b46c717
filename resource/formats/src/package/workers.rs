//! Loads the entries of a package side by side.

use std::io;
use std::sync::LazyLock;

use kulisse_resource::{Diagnostic, LoadContext};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

/// A thread that waits for the entries of a sub-package takes up other work on top of its stack.
const STACK_BYTES: usize = 16 << 20;

/// A pool of our own, so that a load never holds up the application's use of the global one.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| builder().build().ok());

fn builder() -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().thread_name(|index| format!("kulisse-load-{index}")).stack_size(STACK_BYTES)
}

/// Threads of the lowest priority, for loading without holding up frames.
#[derive(Debug)]
#[doc(hidden)]
pub struct BackgroundPool(ThreadPool);

impl BackgroundPool {
    /// Starts one for each processor.
    pub fn new() -> io::Result<Self> {
        // Where the system refuses, the load is only less polite.
        let pool = builder().start_handler(|_| _ = ThreadPriority::Min.set_for_current()).build();
        pool.map(Self).map_err(io::Error::other)
    }

    /// Waits for `load`, which runs on these threads with the entries of all its packages.
    pub fn run<R: Send>(&self, load: impl FnOnce() -> R + Send) -> R {
        self.0.install(load)
    }
}

/// Runs each job with its fork of `context`, and counts it as a step. Results and diagnostics keep the jobs' order.
///
/// A caller inside a rayon pool lends that pool. The error is that of a cancelled load.
pub(crate) fn run<'c, J: Send, R: Send>(
    jobs: Vec<(J, LoadContext<'c>)>,
    context: &mut LoadContext<'c>,
    work: impl Fn(J, &mut LoadContext<'c>) -> R + Sync,
) -> Result<Vec<R>, Diagnostic> {
    let run_one = |(job, mut fork): (J, LoadContext<'c>)| {
        fork.progress().check()?;
        let result = work(job, &mut fork);
        fork.progress().step();
        // What the fork has cached goes now, not when the last job is done.
        let mut found = fork.fork();
        found.join(fork);
        Ok((result, found))
    };
    let side_by_side = |jobs: Vec<_>| jobs.into_par_iter().with_max_len(1).map(run_one).collect();
    let done: Result<Vec<_>, Diagnostic> = if rayon::current_thread_index().is_some() {
        side_by_side(jobs)
    } else if let Some(pool) = (jobs.len() > 1).then(|| POOL.as_ref()).flatten() {
        pool.install(|| side_by_side(jobs))
    } else {
        jobs.into_iter().map(run_one).collect()
    };
    context.progress().check()?;
    let (results, forks): (Vec<_>, Vec<_>) = done?.into_iter().unzip();
    forks.into_iter().for_each(|fork| context.join(fork));
    Ok(results)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn background_threads_are_as_nice_as_can_be() {
        let status = super::BackgroundPool::new().unwrap().run(|| std::fs::read_to_string("/proc/thread-self/stat"));
        assert_eq!(status.unwrap().split(' ').nth(18), Some("19"));
    }
}
