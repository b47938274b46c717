//! Reading while the program goes on.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use kulisse_formats::BackgroundPool;
use kulisse_resource::Progress;

use super::{Content, Files};

/// A path that is being read on other threads. Dropping it cancels that.
///
/// ```no_run
/// # let mut scene = kulisse::Scene::new();
/// let loading = kulisse::Files::new().read_in_background("level2.kpkg")?;
/// while !loading.is_finished() {
///     let share = loading.progress().fraction();
///     // Draw a frame of the loading screen.
/// }
/// let content = loading.wait();
/// scene.add_package(content.get().ok_or_else(|| content.diagnostics().clone())?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Loading {
    thread: JoinHandle<Content>,
    progress: CancelOnDrop,
}

#[derive(Debug)]
struct CancelOnDrop(Progress);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Files {
    /// Begins to [read](Files::read) a path, and returns at once. It fails if no thread can be started.
    ///
    /// The work has the lowest priority, so it takes only the time that frames leave.
    pub fn read_in_background(&self, path: impl Into<PathBuf>) -> io::Result<Loading> {
        let (files, path, progress) = (self.clone(), path.into(), Progress::new());
        let watched = progress.clone();
        let pool = BackgroundPool::new()?;
        let read = move || pool.run(|| files.read_watched(&path, &watched));
        let thread = thread::Builder::new().name("kulisse-load".to_owned()).spawn(read)?;
        Ok(Loading { thread, progress: CancelOnDrop(progress) })
    }
}

impl Loading {
    /// How far it has come. [`Progress::cancel`] ends it early, with an error and no resource.
    pub fn progress(&self) -> &Progress {
        &self.progress.0
    }

    /// Whether [`Loading::wait`] would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// What was read. If a loader of yours panicked, that panic goes on here.
    pub fn wait(self) -> Content {
        self.thread.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload))
    }
}
