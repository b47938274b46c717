//! The worker's side of `render --each`. Its threads load and encode side by side, and take turns at the device.

use std::sync::{Mutex, PoisonError};

use super::Render;
use super::film::Film;
use crate::audio::Silence;
use crate::cli::each::worker::{self, Task};
use crate::cli::each::{FOREIGN, failed, is_foreign};
use crate::cli::failure::{Failure, Result};
use crate::cli::record::Record;
use crate::cli::terminal;
use crate::render_vk::{VulkanError, VulkanRenderer};
use crate::resource::{Code, Materials, Model, Sound};
use crate::{Content, Files, Output};

/// The device has refused a scene, or a picture could not be written.
const NOT_RENDERED: Code = Code::new("not-rendered");

impl Render {
    pub(super) fn serve(&self, base: &Files) -> Result {
        self.device.run(&self.reading.without, |options| {
            let renderer = self.renderer(options)?;
            let files = self.reading.files_for(base, &renderer.device().capabilities)?;
            let renderer = Mutex::new(renderer);
            worker::serve(self.each.jobs(), |task| self.thumbnail(task, &files, &renderer))
        })
    }

    fn thumbnail(&self, task: &Task, files: &Files, renderer: &Mutex<VulkanRenderer>) -> Result<Record> {
        let content = files.read(&task.path);
        if is_foreign(&task.path, &content) {
            return Ok(Record::skipped(FOREIGN));
        }
        if let Some(resource) = content.resource().filter(|_| is_unseen(&content)) {
            return Ok(Record::skipped(&format!("nothing to show in a file of type {}", resource.kind())));
        }
        let (outcome, mut faults) = terminal::collect(|| {
            let loaded = self.choices.assemble(files, vec![content])?;
            let draft = Output::create(task.draft.clone().unwrap_or_default())?;
            let film = Film::File(draft, self.format.unwrap_or_default());
            self.play(loaded, renderer, &mut Silence::new(), &film)?;
            Result::Ok(film.keep()?)
        });
        if let Err(Failure::Fault(message) | Failure::Usage(message)) = outcome {
            // Only a new process has a device again.
            if let Err(lost @ VulkanError::DeviceLost) =
                renderer.lock().unwrap_or_else(PoisonError::into_inner).finish()
            {
                return Err(lost.into());
            }
            faults.push(failed(NOT_RENDERED, &task.path, message));
        }
        Ok(Record::new(&faults, false))
    }
}

/// Whether it has no error, but no picture either.
fn is_unseen(content: &Content) -> bool {
    let is_empty = content.get::<Model>().is_some_and(|model| model.parts.is_empty())
        || content.get::<Materials>().is_some_and(|script| script.materials.is_empty());
    (is_empty || !content.is_playable() || content.get::<Sound>().is_some()) && !content.diagnostics().has_errors()
}
