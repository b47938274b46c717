//! The options of commands that read content, and the way from their paths to a scene.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use kulisse::graph::SceneOptions;
use kulisse::resource::Resource;
use kulisse::resource::conditions::{GpuFamily, Language};
use kulisse::resource::render::{Capabilities, Compression};
use kulisse::{Content, Files, Scene};

use super::values;
use crate::failure::{Failure, Result};
use crate::terminal;

#[derive(Args, Default)]
pub(crate) struct Without {
    /// Treat these texture families as unsupported: bc, pvrtc, etc2, astc
    #[arg(long = "without", value_name = "FAMILY", value_delimiter = ',', value_parser = values::compression)]
    pub(super) families: Vec<Compression>,
}

#[derive(Args)]
pub(crate) struct Mounts {
    /// Let content name the files in FOLDER as NAME:/file; FOLDER may be an archive, or lie in another mount
    #[arg(long, value_name = "NAME=FOLDER", value_parser = OsStringValueParser::new().try_map(values::mount))]
    mount: Vec<(String, PathBuf)>,
}

impl Mounts {
    pub(crate) fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        for (name, path) in &self.mount {
            files.mount(name, path).map_err(|cause| Failure::Fault(format!("cannot mount `{name}`: {cause}")))?;
        }
        Ok(files)
    }
}

#[derive(Args)]
pub(crate) struct ReadOptions {
    #[command(flatten)]
    mounts: Mounts,
    /// The language that conditions are held against
    #[arg(long, value_name = "LANGUAGE", default_value = "ENGLISH", value_parser = values::keyword::<Language>)]
    language: Language,
    /// The GPU that conditions are held against, such as POWERVR [default: the device's, or GENERIC without one]
    #[arg(long, value_name = "FAMILY", value_parser = values::keyword::<GpuFamily>)]
    gpu_family: Option<GpuFamily>,
    /// Names that `includeForUserConfigurations` matches
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    user_configuration: Vec<String>,
    #[command(flatten)]
    pub(crate) without: Without,
}

impl ReadOptions {
    /// Reads for the device that stands in where there is none.
    pub(crate) fn files(&self) -> Result<Files> {
        self.files_for(&Capabilities::default())
    }

    fn files_for(&self, device: &Capabilities) -> Result<Files> {
        let mut files = self.mounts.files()?;
        files.capabilities =
            self.without.families.iter().fold(device.clone(), |device, &family| device.with(family, false));
        files.capabilities.family = self.gpu_family.unwrap_or(device.family);
        (files.profile.language, files.profile.user_configurations) = (self.language, self.user_configuration.clone());
        Ok(files)
    }

    /// Loads a scene for a device, and prints its faults.
    pub(crate) fn load(&self, paths: &[PathBuf], device: &Capabilities) -> Result<Scene> {
        let files = self.files_for(device)?;
        assemble(&paths.iter().map(|path| files.read(path)).collect::<Vec<_>>())
    }
}

/// Reads a file, or one resource of a package, and prints its faults. It fails unless they are only warnings.
pub(crate) fn read_one(files: &Files, path: &Path, id: Option<&str>) -> Result<Resource> {
    accept(&id.map_or_else(|| files.read(path), |id| files.read_resource(path, id)))
}

/// Prints the faults of what was read, and gives its resource if none is an error.
pub(crate) fn accept(content: &Content) -> Result<Resource> {
    terminal::show(content.diagnostics());
    content.resource().filter(|_| !content.diagnostics().has_errors()).cloned().ok_or(Failure::Reported)
}

/// Makes a scene and prints its faults.
pub(crate) fn assemble(contents: &[Content]) -> Result<Scene> {
    let loaded = kulisse::assemble(contents, SceneOptions::default()).map_err(|faults| {
        terminal::show(&faults);
        Failure::Reported
    })?;
    terminal::show(&loaded.warnings);
    Ok(loaded.scene)
}
