//! Hands each file to its loader, and bounds how files draw in further ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};

use super::context::Scope;
use super::{File, Limit, LoadContext};
use crate::vfs::VirtualPath;
use crate::{Code, Diagnostic, Image, Location, Resource, Sound};

/// Files within files; real content has two or three levels.
const MAX_OPEN_FILES: usize = 32;

/// What the outermost file has drawn in so far.
#[derive(Default)]
pub(super) struct Tally {
    files: AtomicU32,
    bytes: AtomicU64,
    /// Whether files have nested too deeply somewhere. The load then stops, or it would try every other way down.
    is_too_deep: AtomicBool,
}

impl LoadContext<'_> {
    /// Hands a file to the loader that recognises it. An error is returned and not also reported.
    ///
    /// `Ok` does not mean faultless: see [`LoadContext::take_diagnostics`].
    pub fn load(&mut self, file: &File) -> Result<Resource, Diagnostic> {
        self.enter(file.path(), file.location(), |context| {
            let resource = context.dispatch(file)?;
            let pixels = resource.get::<Image>().map_or(0, |image| image.data().len());
            let samples = resource.get::<Sound>().map_or(0, |sound| size_of_val(sound.samples()));
            context.count_loaded((file.bytes().len() + pixels + samples) as u64).map(|()| resource)
        })
    }

    fn dispatch(&mut self, file: &File) -> Result<Resource, Diagnostic> {
        if let Some(whole) = &file.whole
            && let Some(loader) = self.loaders.find(|loader| loader.streams(file.bytes()))
        {
            return loader.load_stream(file, whole.clone(), self);
        }
        let Some(loader) = self.loaders.find(|loader| loader.recognises(file)) else {
            let cause = if file.bytes().is_empty() { "is empty" } else { "is in no known format" };
            return Err(Diagnostic::error(Code::UNKNOWN_FORMAT, format!("the file {cause}")));
        };
        loader.load(file, self)
    }

    /// Holds memory that a loader has taken against [`loaded_bytes`](super::Limits::loaded_bytes).
    ///
    /// [`LoadContext::load`] counts the file itself, and the pixels or samples if it gives an image or a sound.
    pub fn count_loaded(&self, bytes: u64) -> Result<(), Diagnostic> {
        let (before, limit) = (self.scope.tally.bytes.fetch_add(bytes, Ordering::Relaxed), self.limits().loaded_bytes);
        if before.saturating_add(bytes) > limit {
            return Err(Limit::LoadedBytes.refusal(format_args!("the content comes to more than {limit} bytes in all")));
        }
        Ok(())
    }

    /// Reads and loads a file. Of a large archive or sound, only the parts that are needed are read.
    pub fn load_path(&mut self, path: &VirtualPath) -> Result<Resource, Diagnostic> {
        let file = self.read_to_load(path)?;
        self.load(&file)
    }

    /// Loads an image as plain pixels, whatever the device could sample, for a loader that works on its texels.
    pub fn load_pixels(&mut self, file: &File) -> Result<Arc<Image>, Diagnostic> {
        if let Some(known) = file.path().and_then(|path| self.pixels.get(path)) {
            return known.clone();
        }
        let plain = self.scope.capabilities.clone().with_all(false);
        let device = std::mem::replace(&mut self.scope.capabilities, plain);
        let loaded = self.load(file).and_then(|resource| {
            let message = format!("`{}` is of type {}, not image", file.name(), resource.kind());
            resource.share().ok_or_else(|| Diagnostic::error(Code::WRONG_KIND, message))
        });
        self.scope.capabilities = device;
        if let Some(path) = file.path().filter(|_| !self.scope.open.is_empty()) {
            self.pixels.insert(path.clone(), loaded.clone());
        }
        loaded
    }

    /// Runs `work` as the loading of a file: within the limits, not within itself, and with its errors placed there.
    pub fn enter<T>(
        &mut self,
        path: Option<&VirtualPath>,
        location: Location,
        work: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let result = self.admit(path).and_then(|()| {
            let surroundings = (self.scope.fence.clone(), self.scope.nearby.clone(), self.scope.unpacking.clone());
            self.scope.open.push(path.cloned());
            let result = work(self);
            self.scope.open.pop();
            (self.scope.fence, self.scope.nearby, self.scope.unpacking) = surroundings;
            result
        });
        if self.scope.open.is_empty() {
            (self.scope.tally, self.pixels) = Default::default();
        }
        result.map_err(|error| error.or_at(location))
    }

    fn admit(&self, path: Option<&VirtualPath>) -> Result<(), Diagnostic> {
        let (Scope { open, tally, .. }, limits) = (&self.scope, self.limits());
        self.progress().check()?;
        if let Some(start) = open.iter().position(|open| path.is_some() && open.as_ref() == path) {
            let names: Vec<_> = open[start..].iter().flatten().chain(path).map(VirtualPath::file_name).collect();
            return Err(Diagnostic::error(Code::CYCLE, format!("the file includes itself: {}", names.join(" -> "))));
        }
        if open.len() == MAX_OPEN_FILES || tally.is_too_deep.load(Ordering::Relaxed) {
            tally.is_too_deep.store(true, Ordering::Relaxed);
            let message = format!("files include each other more than {MAX_OPEN_FILES} levels deep");
            return Err(Diagnostic::error(Code::LIMIT, message));
        }
        if tally.files.fetch_add(1, Ordering::Relaxed) > limits.files {
            return Err(Limit::Files.refusal(format_args!("the content draws in more than {} files", limits.files)));
        }
        // Past the limit, nothing more is decoded.
        self.count_loaded(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vfs::{EmbeddedFiles, SMALL_FILE_BYTES, Vfs};
    use crate::{Loader, Loaders, Text};

    /// A format whose whole content is the name of the next file.
    struct Redirect;

    impl Loader for Redirect {
        fn recognises(&self, file: &File) -> bool {
            !file.bytes().is_empty()
        }

        fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
            let next = context.read_beside(file, file.source().text())?;
            context.load(&next)
        }
    }

    fn failure(files: [(&'static str, &'static str); 2]) -> (Diagnostic, usize) {
        let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
        loaders.add(Redirect);
        vfs.mount("test", EmbeddedFiles::from_iter(files));
        let mut context = LoadContext::new(&loaders, &vfs);
        let error = context.load_path(&VirtualPath::new("test", "start").unwrap()).unwrap_err();
        (error, context.dependencies().len())
    }

    #[test]
    fn a_cycle_of_files_is_refused() {
        assert_eq!(failure([("start", "other"), ("other", "start")]).0.code(), Code::CYCLE);
    }

    #[test]
    fn a_missing_file_is_a_dependency_and_gets_a_suggestion() {
        let (error, dependencies) = failure([("start", "lgo.png"), ("logo.png", "")]);
        assert_eq!(error.help(), Some("did you mean `logo.png`?"));
        assert_eq!(error.location().unwrap().file_name(), "test:/start");
        assert_eq!(dependencies, 2);
    }

    #[test]
    fn a_streamed_file_that_is_read_whole_still_finds_its_neighbours() {
        struct Neighbourly;

        impl Loader for Neighbourly {
            fn recognises(&self, _: &File) -> bool {
                false
            }

            fn streams(&self, _: &[u8]) -> bool {
                true
            }

            fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
                Ok(Resource::new(Text::new(context.read_beside(file, "note")?.source().text())))
            }
        }

        let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
        loaders.add(Neighbourly);
        let large = vec![0_u8; SMALL_FILE_BYTES as usize + 1];
        vfs.mount("test", EmbeddedFiles::from_iter([("large", large), ("note", b"found".to_vec())]));
        let loaded = LoadContext::new(&loaders, &vfs).load_path(&VirtualPath::new("test", "large").unwrap()).unwrap();
        assert_eq!(loaded.get::<Text>().map(Text::as_str), Some("found"));
    }
}
