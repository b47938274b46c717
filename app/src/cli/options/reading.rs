//! The options of commands that read content, and the way from their paths to a scene.

use std::path::{Path, PathBuf};

use crate::resource::conditions::{GpuFamily, Language};
use crate::resource::render::{Capabilities, Compression};
use crate::resource::{Model, Resource, XRotation};
use crate::{Content, Files, Scene};
use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::values;
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;

#[derive(Args, Default)]
pub(in crate::cli) struct Without {
    /// Treat these texture families as unsupported: bc, pvrtc, etc2, astc
    #[arg(long = "without", value_name = "FAMILY", value_delimiter = ',', value_parser = values::compression)]
    pub(super) families: Vec<Compression>,
}

#[derive(Args)]
pub(in crate::cli) struct Mounts {
    /// Let content name the files in FOLDER as NAME:/file; FOLDER may be an archive, or lie in another mount
    #[arg(long, value_name = "NAME=FOLDER", value_parser = OsStringValueParser::new().try_map(values::mount))]
    mount: Vec<(String, PathBuf)>,
}

impl Mounts {
    pub(in crate::cli) fn files(&self, base: &Files) -> Result<Files> {
        let mut files = base.clone();
        for (name, path) in &self.mount {
            files.mount(name, path).map_err(|cause| Failure::Fault(format!("cannot mount `{name}`: {cause}")))?;
        }
        Ok(files)
    }
}

#[derive(Args)]
pub(in crate::cli) struct ReadOptions {
    #[command(flatten)]
    mounts: Mounts,
    /// The language that conditions are held against [default: ENGLISH]
    #[arg(long, value_name = "LANGUAGE", value_parser = values::keyword::<Language>)]
    language: Option<Language>,
    /// The GPU that conditions are held against, such as POWERVR [default: the device's, or GENERIC without one]
    #[arg(long, value_name = "FAMILY", value_parser = values::keyword::<GpuFamily>)]
    gpu_family: Option<GpuFamily>,
    /// Names that `includeForUserConfigurations` matches
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    user_configuration: Vec<String>,
    /// The rate of the keys in .x files [default: the file's, or 4800]
    #[arg(long, value_name = "N", value_parser = values::rate)]
    ticks_per_second: Option<f32>,
    /// What the rotation keys in .x files are: quaternion, or axis-angle as in hand-written ones [default: quaternion]
    #[arg(long, value_name = "FORM", value_parser = values::keyword::<XRotation>)]
    x_rotation: Option<XRotation>,
    #[command(flatten)]
    pub(in crate::cli) without: Without,
}

/// What is shown of the models among the paths.
#[derive(Args)]
pub(in crate::cli) struct ModelChoices {
    /// The clip that a model loops, by name or index [default: its first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// See a model through one of its own cameras, by name or index [default: one that frames it]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
}

impl ModelChoices {
    /// The clip is for the models that have it, and the camera for the first that has any. Failing those, all complain.
    fn apply(&self, contents: &mut [Content]) -> Result {
        let models = |fits: &dyn Fn(&Model) -> bool| {
            Vec::from_iter((0..contents.len()).filter(|&at| contents[at].get().is_some_and(fits)))
        };
        let all = models(&|_| true);
        let or_all = |chosen: Vec<usize>| if chosen.is_empty() { all.clone() } else { chosen };
        let players = self.clip.as_deref().map(|clip| (clip, or_all(models(&|model| model.rig.clip(clip).is_ok()))));
        let viewers = self.camera.as_deref().map(|camera| (camera, or_all(models(&|model| !model.cameras.is_empty()))));
        let is_read = contents.iter().all(|content| content.resource().is_some());
        if all.is_empty() && is_read && (players.is_some() || viewers.is_some()) {
            return Err(Failure::Usage("--clip and --camera are for models, and no PATH is one".to_owned()));
        }
        if let Some((clip, players)) = players {
            players.into_iter().for_each(|at| contents[at] = contents[at].clone().with_clip(clip));
        }
        if let Some((camera, [at, ..])) = viewers.as_ref().map(|(camera, viewers)| (*camera, &viewers[..])) {
            contents[*at] = contents[*at].clone().with_camera(camera);
        }
        Ok(())
    }
}

impl ReadOptions {
    /// Reads for the device that stands in where there is none.
    pub(in crate::cli) fn files(&self, base: &Files) -> Result<Files> {
        self.files_for(base, &base.capabilities)
    }

    fn files_for(&self, base: &Files, device: &Capabilities) -> Result<Files> {
        let mut files = self.mounts.files(base)?;
        files.capabilities =
            self.without.families.iter().fold(device.clone(), |device, &family| device.with(family, false));
        files.capabilities.family = self.gpu_family.unwrap_or(device.family);
        files.profile.language = self.language.unwrap_or(base.profile.language);
        files.profile.user_configurations.extend_from_slice(&self.user_configuration);
        files.models.ticks_per_second = self.ticks_per_second.or(base.models.ticks_per_second);
        files.models.x_rotation = self.x_rotation.unwrap_or(base.models.x_rotation);
        Ok(files)
    }

    /// Loads a scene for a device, and prints its faults.
    pub(in crate::cli) fn load(
        &self,
        base: &Files,
        paths: &[PathBuf],
        models: &ModelChoices,
        device: &Capabilities,
    ) -> Result<Scene> {
        let files = self.files_for(base, device)?;
        let mut contents: Vec<_> = paths.iter().map(|path| files.read(path)).collect();
        models.apply(&mut contents)?;
        assemble(&files, &contents)
    }
}

/// Reads a file, or one resource of a package, and prints its faults. It fails unless they are only warnings.
pub(in crate::cli) fn read_one(files: &Files, path: &Path, id: Option<&str>) -> Result<Resource> {
    accept(&id.map_or_else(|| files.read(path), |id| files.read_resource(path, id)))
}

/// Prints the faults of what was read, and gives its resource if none is an error.
pub(in crate::cli) fn accept(content: &Content) -> Result<Resource> {
    terminal::show(content.diagnostics());
    content.resource().filter(|_| !content.diagnostics().has_errors()).cloned().ok_or(Failure::Reported)
}

/// Makes a scene and prints its faults.
pub(in crate::cli) fn assemble(files: &Files, contents: &[Content]) -> Result<Scene> {
    let loaded = crate::assemble(contents, files.scene_options()).map_err(|faults| {
        terminal::show(&faults);
        Failure::Reported
    })?;
    terminal::show(&loaded.warnings);
    Ok(loaded.scene)
}
