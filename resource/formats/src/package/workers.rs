//! Loads the entries of a package side by side.

use std::sync::LazyLock;

use kulisse_resource::{Diagnostic, LoadContext};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A thread that waits for the entries of a sub-package takes up other work on top of its stack.
const STACK_BYTES: usize = 16 << 20;

/// A pool of our own, so that a load in the background never holds up the application's use of the global one.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().thread_name(|index| format!("kulisse-load-{index}")).stack_size(STACK_BYTES).build().ok()
});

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
