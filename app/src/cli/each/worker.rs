//! The process that does the work: this program again, with the same arguments. Each message is a line of JSON.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::{self, Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{env, fs, thread};

use serde_json::{Value, json};

use crate::cli::failure::{Failure, Result};
use crate::cli::record::{Record, Status};
use crate::cli::terminal;

/// Tells a process that it is the worker.
const VARIABLE: &str = "KULISSE_IS_WORKER";
/// Sets the messages apart from whatever else is printed, as by an application's own loaders.
const MARK: &str = "\u{241e}kulisse";
/// That of a main thread, since loading recurses.
const STACK_BYTES: usize = 8 << 20;

pub(in crate::cli) struct Task {
    pub(super) number: usize,
    pub(in crate::cli) path: PathBuf,
    /// Where its picture goes.
    pub(in crate::cli) draft: Option<PathBuf>,
}

pub(in crate::cli) fn is_this_process() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// Does the tasks that come in, until there are no more. A failure of `work` ends the process.
pub(in crate::cli) fn serve(jobs: usize, work: impl Fn(&Task) -> Result<Record> + Sync) -> Result {
    let answer_all = || {
        let mut line = String::new();
        while io::stdin().read_line(&mut line)? > 0 {
            let (number, path, draft): (_, OsString, Option<OsString>) = serde_json::from_str(&line)?;
            let Record { status, summary, shown, diagnostics } =
                work(&Task { number, path: path.into(), draft: draft.map(Into::into) })?;
            terminal::print(format_args!("{MARK}{}", json!([number, status as usize, summary, shown, diagnostics])))?;
            line.clear();
        }
        Ok(())
    };
    // A thread that ended alone would leave its task unanswered for ever.
    let answer_or_exit = || {
        let outcome: thread::Result<Result> = panic::catch_unwind(AssertUnwindSafe(answer_all));
        if !outcome.is_ok_and(|outcome| outcome.map_err(Failure::report).is_ok()) {
            process::exit(1);
        }
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, answer_or_exit).map(drop);
        terminal::print(format_args!("{MARK}null"))?;
        Ok((0..jobs).try_for_each(spawn)?)
    })
}

/// The worker, as the process that started it sees it.
pub(super) struct Worker {
    child: Child,
    tasks: ChildStdin,
    answers: BufReader<ChildStdout>,
    /// Its standard error.
    log: fs::File,
}

impl Worker {
    /// Waits until it is ready. If it never is, as without a device, its failure is ours.
    pub(super) fn start() -> Result<Self> {
        let cannot_start = |cause| Failure::Fault(format!("cannot start a worker process: {cause}"));
        let mut worker = Self::spawn().map_err(cannot_start)?;
        match worker.next_message() {
            Some(_) => Ok(worker),
            None => worker.finish().and(Err(cannot_start(io::ErrorKind::UnexpectedEof.into()))),
        }
    }

    fn spawn() -> io::Result<Self> {
        let (log, mut command) = (tempfile::tempfile()?, Command::new(env::current_exe()?));
        command.args(env::args_os().skip(1)).env(VARIABLE, "1").stderr(log.try_clone()?);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (tasks, answers) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, tasks, answers: BufReader::new(answers), log })
    }

    /// If it has died, [`Worker::receive`] says so.
    pub(super) fn send(&mut self, Task { number, path, draft }: &Task) {
        let message = json!([number, path.as_os_str(), draft.as_ref().map(|draft| draft.as_os_str())]);
        _ = self.tasks.write_all(format!("{message}\n").as_bytes());
    }

    /// The next task that is done; `None` if it has died.
    pub(super) fn receive(&mut self) -> Option<(usize, Record)> {
        let (number, status, summary, shown, diagnostics): (_, usize, _, _, _) =
            serde_json::from_value(self.next_message()?).ok()?;
        Some((number, Record { status: *Status::ALL.get(status)?, summary, shown, diagnostics }))
    }

    fn next_message(&mut self) -> Option<Value> {
        let mut lines = self.answers.by_ref().split(b'\n').map_while(io::Result::ok);
        serde_json::from_str(
            &lines.find_map(|line| Some(String::from_utf8_lossy(&line).split_once(MARK)?.1.to_owned()))?,
        )
        .ok()
    }

    /// Lets it end, and passes on what it has to say, such as the messages of validation.
    pub(super) fn finish(self) -> Result {
        let (status, log) = self.end()?;
        log.lines().for_each(terminal::note);
        match status.code() {
            Some(0) => Ok(()),
            Some(_) => Err(Failure::Reported),
            None => Err(Failure::Fault(format!("the worker process has ended ({status})"))),
        }
    }

    /// How it has ended, and what it has written to standard error.
    pub(super) fn end(self) -> io::Result<(process::ExitStatus, String)> {
        let Self { mut child, tasks, mut answers, mut log } = self;
        drop(tasks);
        io::copy(&mut answers, &mut io::sink())?;
        let (status, mut text) = (child.wait()?, Vec::new());
        log.rewind().and_then(|()| log.read_to_end(&mut text))?;
        Ok((status, String::from_utf8_lossy(&text).into_owned()))
    }
}
