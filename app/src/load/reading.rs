//! From a user's path to the [`LoadContext`] that can see it, and what is read there.

use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kulisse_formats::{Archive, PackOptions, find_package};
use kulisse_resource::vfs::{PathError, Vfs, VirtualPath};
use kulisse_resource::{Code, Diagnostic, Diagnostics, LoadContext, Location, Package, Progress, Trail};

use super::Files;
use super::content::{Content, resource_ids};
use super::input::{self, Input};

/// Content cannot spell a mount of one character, so this hides none of the user's.
const INPUT_MOUNT: &str = ".";

impl Files {
    /// Reads a file or a package, whose ending may be left out. The path may begin with a mount.
    ///
    /// A graph that names resources brings along those of the package whose folder it lies in. What a
    /// `resources.cfg` beside the file lists is [searched](Files::search), as far as it lies in that folder or,
    /// except for a package, in the working directory.
    pub fn read(&self, path: impl AsRef<Path>) -> Content {
        self.read_watched(path.as_ref(), &Progress::new())
    }

    /// Reads a file or a package from one of the mounts.
    pub fn read_mounted(&self, path: &VirtualPath) -> Content {
        self.read_in(self.context(&self.vfs), &find_package(&self.vfs, path))
    }

    /// Reads one resource of a package, by its id there: `logo`, or `inner:logo`. No other is opened.
    pub fn read_resource(&self, package: impl AsRef<Path>, id: &str) -> Content {
        let mut content = self.read_path(package.as_ref(), |context| context.with_only_entry(id));
        let Some(outer) = content.resource.take() else { return content };
        let entries = outer.get().map(Package::all_entries).unwrap_or_default();
        let wanted = id.trim().replace('/', ":");
        match entries.into_iter().find(|(known, _)| *known == wanted) {
            Some((_, entry)) => content.resource.clone_from(&entry.resource),
            None => {
                let error =
                    Diagnostic::error(Code::MISSING_RESOURCE, format!("the {} has no resource `{id}`", outer.kind()));
                content.diagnostics.push(error.at(content.location.clone()));
            }
        }
        content
    }

    /// Writes a package as a `.kpkg`; see [`kulisse_formats::pack`].
    pub fn pack(
        &self,
        package: impl AsRef<Path>,
        options: &PackOptions,
        progress: &Progress,
        writer: impl Write + Seek,
    ) -> Result<Diagnostics, Diagnostics> {
        self.with_file(package.as_ref(), |_, context, file| {
            kulisse_formats::pack(file, options, &context.with_progress(progress.clone()), writer)
        })?
    }

    /// Holds every file of an archive against its checksum, also those that conditions pass over.
    ///
    /// Anything but an archive passes.
    pub fn verify(&self, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        self.with_file(path.as_ref(), |_, mut context, file| {
            let (name, stream) = (context.vfs().display_name(file), context.open(file)?);
            let mut signature = [0; 2];
            let is_zip = stream.clone().read_exact(&mut signature).is_ok() && signature == *b"PK";
            let verified =
                is_zip.then(|| Archive::open(&name, stream).ok()).flatten().map_or(Ok(()), |archive| archive.verify());
            verified.map_err(|error| Diagnostic::error(Code::CORRUPT_FILE, error.to_string()).at(Location::file(name)))
        })?
    }

    pub(super) fn read_watched(&self, path: &Path, progress: &Progress) -> Content {
        // One step for all that is not an entry of a package, so that the count is only full at the end.
        progress.expect(1);
        let content = self.read_surrounded(path, |context, _| context.with_progress(progress.clone()));
        progress.step();
        content
    }

    /// Reads so that it leaves trails, and decodes only what has `changed` since the `earlier` ones.
    pub(crate) fn read_since(&self, path: &Path, earlier: &[Arc<Trail>], changed: &Arc<[PathBuf]>) -> Content {
        let content = self.read_surrounded(path, |context, turn| {
            context.with_trail(earlier.get(turn).cloned().unwrap_or_default(), changed.clone())
        });
        Content { path: Some(path.to_owned()), ..content }
    }

    /// What content that was read live holds now, with the same choices.
    pub(crate) fn read_again(&self, old: &Content, changed: &Arc<[PathBuf]>) -> Content {
        let Some(path) = &old.path else { return old.clone() };
        let new = self.read_since(path, &old.trails, changed);
        let new = Content { clip: old.clip.clone(), camera: old.camera.clone(), ..new };
        old.material.iter().fold(new, Content::with_material)
    }

    /// `adjust` also gets the place among the content's trails: 0 for the file, and 1 for the package around it.
    fn read_surrounded(&self, path: &Path, adjust: impl Fn(LoadContext<'_>, usize) -> LoadContext<'_>) -> Content {
        let mut content = self.read_path(path, |context| adjust(context, 0));
        if content.get().is_some_and(|graph| resource_ids(graph).next().is_some())
            && input::virtual_path(path).is_none()
            && let Some(manifest) = input::manifest_around(path)
        {
            let package = self.read_path(&manifest, |context| adjust(context, 1));
            content.surrounding = package.resource.and_then(|resource| resource.share());
            content.diagnostics.extend(package.diagnostics);
            content.trails.extend(package.trails);
        }
        content
    }

    fn read_path(&self, path: &Path, adjust: impl FnOnce(LoadContext<'_>) -> LoadContext<'_>) -> Content {
        self.with_file(path, |files, context, file| files.read_in(adjust(context), file)).unwrap_or_else(|error| {
            let location = Location::file(path.display().to_string());
            Content::new(location.clone(), None, error.at(location).into())
        })
    }

    /// Runs `work` with a context that can see the file which a user's path means, and the files that it is of.
    fn with_file<T>(
        &self,
        path: &Path,
        work: impl FnOnce(&Self, LoadContext<'_>, &VirtualPath) -> T,
    ) -> Result<T, Diagnostic> {
        let bad_path = |error: PathError| Diagnostic::error(Code::BAD_PATH, error.to_string());
        if let Some(mounted) = input::virtual_path(path) {
            return Ok(work(self, self.context(&self.vfs), &find_package(&self.vfs, &mounted.map_err(bad_path)?)));
        }
        let path = input::file_meant_by(path)?;
        let (widened, input) = (self.with_list_beside(&path), Input::new(&path));
        let files = widened.as_ref().unwrap_or(self);
        let (mut vfs, file) = (files.vfs.clone(), VirtualPath::new(INPUT_MOUNT, &input.name).map_err(bad_path)?);
        vfs.mount(INPUT_MOUNT, input);
        Ok(work(files, files.context(&vfs), &file))
    }

    fn context<'a>(&'a self, vfs: &'a Vfs) -> LoadContext<'a> {
        let context = LoadContext::new(&self.loaders, vfs).with_limits(self.limits).with_profile(self.profile.clone());
        let context = context.with_capabilities(self.capabilities.clone()).with_model_options(self.models);
        let mut context = context.with_shader_cache(self.shaders.clone());
        self.list_warnings.iter().for_each(|warning| context.report(warning.clone()));
        context
    }

    fn read_in(&self, mut context: LoadContext<'_>, path: &VirtualPath) -> Content {
        let location = Location::file(context.vfs().display_name(path));
        let load = |context: &mut LoadContext<'_>| {
            self.lists
                .iter()
                .chain(self.archives.iter().map(|(_, file)| file))
                .for_each(|file| context.depend_on(file));
            context.load_path(path).map_err(|error| context.report(error.or_at(location.clone()))).ok()
        };
        let resource = context.remember(|| path.to_string(), location.clone(), load);
        let trails = vec![Arc::new(context.take_trail())];
        Content { trails, ..Content::new(location, resource, context.take_diagnostics()) }
    }
}
