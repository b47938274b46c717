//! The options of commands that read content, and the way from their paths to a scene.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::values;
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;
use crate::resource::conditions::{GpuFamily, Language};
use crate::resource::render::{Capabilities, Compression};
use crate::resource::{Diagnostics, Resource, XRotation};
use crate::{Content, Files, Loaded};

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
    /// Also look for bare file names in FOLDER, at any depth; it may be a zip file, or a resources.cfg that lists some
    #[arg(long, value_name = "FOLDER")]
    search: Vec<PathBuf>,
}

impl Mounts {
    pub(in crate::cli) fn files(&self, base: &Files) -> Result<Files> {
        let mut files = base.clone();
        for (name, path) in &self.mount {
            files.mount(name, path).map_err(|cause| Failure::Fault(format!("cannot mount `{name}`: {cause}")))?;
        }
        for path in &self.search {
            files
                .search(path)
                .map_err(|cause| Failure::Fault(format!("cannot search `{}`: {cause}", path.display())))?;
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

impl ReadOptions {
    /// Reads for the device that stands in where there is none.
    pub(in crate::cli) fn files(&self, base: &Files) -> Result<Files> {
        self.files_for(base, &base.capabilities)
    }

    pub(in crate::cli) fn files_for(&self, base: &Files, device: &Capabilities) -> Result<Files> {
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
}

/// Reads a file, or with an `id` one resource of a package.
pub(in crate::cli) fn read(files: &Files, path: &Path, id: Option<&str>) -> Content {
    id.map_or_else(|| files.read(path), |id| files.read_resource(path, id))
}

/// [`read`], and then [`accept`].
pub(in crate::cli) fn read_one(files: &Files, path: &Path, id: Option<&str>) -> Result<Resource> {
    accept(&read(files, path, id))
}

/// Prints the faults of what was read, and gives its resource if none is an error.
pub(in crate::cli) fn accept(content: &Content) -> Result<Resource> {
    terminal::show(content.diagnostics());
    content.resource().filter(|_| !content.diagnostics().has_errors()).cloned().ok_or(Failure::Reported)
}

/// Makes a scene and prints its faults.
pub(in crate::cli) fn assemble(files: &Files, contents: &[Content]) -> Result<Loaded> {
    let loaded = crate::assemble(contents, files.scene_options()).map_err(report)?;
    terminal::show(&loaded.warnings);
    Ok(loaded)
}

pub(super) fn report(faults: Diagnostics) -> Failure {
    terminal::show(&faults);
    Failure::Reported
}
