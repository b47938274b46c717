//! Hears from the system which files have changed.
//!
//! It watches folders and never files, since an editor that saves by rename leaves a watch on the old file behind.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use kulisse_graph::Scene;
use kulisse_resource::{Code, Diagnostic};
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

use super::changed::EVERYTHING;
use super::{Reload, Reloader};

/// How long a file must have rested. Editors save in several steps, which this makes one.
const DEBOUNCE: Duration = Duration::from_millis(50);

pub(super) struct Watcher {
    debouncer: Debouncer<RecommendedWatcher>,
    announce: Arc<dyn Fn(Vec<PathBuf>) + Send + Sync>,
    news: mpsc::Receiver<Vec<PathBuf>>,
    /// Those in which a change counts. Some may not exist.
    wanted: BTreeSet<PathBuf>,
    /// The nearest folder to each that exists, and the one above, which tells when that is replaced.
    watched: BTreeSet<PathBuf>,
}

impl Reloader {
    /// Begins to watch the folders of all files that were read or looked for, for [`Reloader::poll`].
    ///
    /// `wake` is called, on any thread, when there may be something to poll; a loop that never sleeps passes `|| {}`.
    /// If a folder cannot be watched, the error names it, and the others are watched all the same.
    pub fn watch(&mut self, wake: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
        let mut watcher = Watcher::new(wake)?;
        let outcome = watcher.follow(self.folders(), &[]);
        self.watcher = Some(watcher);
        outcome
    }

    /// [`Reloader::watch`] for those who go on without it.
    pub(crate) fn watch_or_warn(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Option<Diagnostic> {
        self.watch(wake).err().map(not_followed)
    }

    /// Takes in the changes that the [watcher](Reloader::watch) has seen. Call it in every frame.
    ///
    /// `None` if there is no news, and then it neither waits nor touches a file.
    pub fn poll(&mut self, scene: &mut Scene) -> Option<Reload> {
        let changed = Some(self.watcher.as_ref()?.take_changes()).filter(|changed| !changed.is_empty())?;
        let faults = self.faults.clone();
        Some(self.reload(scene, changed))
            .filter(|outcome| matches!(outcome, Reload::Applied(_)) || *self.faults != *faults)
    }

    /// Follows the files to other folders. The watches on what has `changed` may have ended.
    pub(super) fn keep_watching(&mut self, changed: &[PathBuf]) {
        let Some(mut watcher) = self.watcher.take() else { return };
        let failure = watcher.follow(self.folders(), changed).err();
        self.warnings.extend(failure.map(not_followed));
        self.watcher = Some(watcher);
    }

    fn folders(&self) -> BTreeSet<PathBuf> {
        let trails = self.sources.iter().flat_map(|source| source.content.trails()).chain(&self.failed_trails);
        // The file that is missing may be about to turn up in a new folder.
        let new = self.pending.iter().map(PathBuf::as_path).filter(|path| path.is_dir());
        let folders: BTreeSet<_> = trails.flat_map(|trail| trail.folders()).chain(new).collect();
        folders.into_iter().map(Path::to_owned).collect()
    }
}

fn not_followed(cause: io::Error) -> Diagnostic {
    Diagnostic::warning(Code::UNREADABLE_FILE, format!("edits cannot be followed: {cause}"))
}

impl Watcher {
    fn new(wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let (sender, news) = mpsc::channel();
        let announce = Arc::new(move |paths: Vec<PathBuf>| {
            if !paths.is_empty() && sender.send(paths).is_ok() {
                wake();
            }
        });
        let pass_on = announce.clone();
        let debouncer = new_debouncer(DEBOUNCE, move |result: DebounceEventResult| match result {
            // A file that is still being written is told of again when it is done.
            Ok(DebouncedEventBatch::Events(events)) => {
                pass_on(events.into_iter().filter(|it| it.kind == DebouncedEventKind::Any).map(|it| it.path).collect());
            }
            _ => pass_on(vec![EVERYTHING.into()]),
        });
        let (wanted, watched) = Default::default();
        Ok(Self { debouncer: debouncer.map_err(io::Error::other)?, announce, news, wanted, watched })
    }

    fn take_changes(&self) -> Vec<PathBuf> {
        let counts = |path: &PathBuf| {
            path.parent().is_some_and(|folder| self.wanted.contains(folder))
                || self.wanted.range::<PathBuf, _>(path..).next().is_some_and(|folder| folder.starts_with(path))
        };
        self.news.try_iter().flatten().filter(counts).collect()
    }

    /// It goes on past a folder that cannot be watched.
    fn follow(&mut self, wanted: BTreeSet<PathBuf>, changed: &[PathBuf]) -> io::Result<()> {
        let existing = wanted.iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir()));
        let watched: BTreeSet<_> = existing.flat_map(|folder| folder.ancestors().take(2)).map(Path::to_owned).collect();
        let is_replaced = |folder: &Path| changed.iter().any(|path| path.is_absolute() && folder.starts_with(path));

        let (system, mut outcome) = (self.debouncer.watcher(), Ok(()));
        for folder in self.watched.extract_if(.., |folder| !watched.contains(folder) || is_replaced(folder)) {
            // The watch has ended by itself if its folder is gone.
            _ = system.unwatch(&folder);
        }
        for folder in watched.difference(&self.watched) {
            if let Some(error) =
                system.watch(folder, RecursiveMode::NonRecursive).err().filter(|_| wanted.contains(folder))
            {
                outcome = Err(io::Error::other(format!("cannot watch `{}`: {error}", folder.display())));
            }
        }
        // A file may have changed after it was read, and before its folder was watched.
        if watched.len() > self.watched.len() {
            (self.announce)(vec![EVERYTHING.into()]);
        }
        (self.wanted, self.watched) = (wanted, watched);
        outcome
    }
}
