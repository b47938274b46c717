//! Keeps a worker busy, and finds the file that is to blame when it dies.

use std::collections::VecDeque;

use super::failed;
use super::worker::{Task, Worker};
use crate::cli::failure::Result;
use crate::cli::record::Record;
use crate::resource::Code;

const CRASH: Code = Code::new("crash");
/// So many lines of a dead worker's last words are kept.
const LAST_LINES: usize = 4;

/// Calls `done` once for each task, in any order.
pub(super) fn run(tasks: &[Task], jobs: usize, mut done: impl FnMut(usize, Record) -> Result) -> Result {
    let mut waiting = VecDeque::from_iter(tasks);
    // So many at the front were under way when a worker died, and now go one at a time.
    let mut suspects = 0_usize;
    while !waiting.is_empty() {
        let (mut worker, mut under_way) = (Worker::start()?, Vec::new());
        loop {
            let room = if suspects > 0 { 1 } else { jobs } - under_way.len();
            under_way.extend(waiting.drain(..room.min(waiting.len())).inspect(|task| worker.send(task)));
            if under_way.is_empty() {
                return worker.finish();
            }
            let Some((number, record)) = worker.receive() else { break };
            under_way.retain(|task| task.number != number);
            suspects = suspects.saturating_sub(1);
            done(number, record)?;
        }

        let (status, log) = worker.end()?;
        if let [task] = under_way[..] {
            let lines: Vec<_> = log.trim().lines().collect();
            let last_words = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
            let message = format!("the work on this file ended its process ({status})\n{last_words}");
            suspects = suspects.saturating_sub(1);
            done(task.number, Record::new(&[failed(CRASH, &task.path, message.trim_end())], false))?;
        } else {
            suspects = under_way.len();
            under_way.into_iter().rev().for_each(|task| waiting.push_front(task));
        }
    }
    Ok(())
}
