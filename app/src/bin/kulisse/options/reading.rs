//! The options of commands that read content, and the way from their paths to a scene.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use kulisse::glam::UVec2;
use kulisse::graph::SceneOptions;
use kulisse::render_vk::{Options, VulkanRenderer};
use kulisse::resource::render::{Capabilities, Compression, Renderer};
use kulisse::resource::value::Keyword;
use kulisse::resource::vfs::Folder;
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
pub(crate) struct ReadOptions {
    /// Let content name the files in FOLDER as NAME:/file
    #[arg(long, value_name = "NAME=FOLDER", value_parser = OsStringValueParser::new().try_map(values::mount))]
    mount: Vec<(String, PathBuf)>,
    #[command(flatten)]
    pub(crate) without: Without,
}

impl ReadOptions {
    /// Reads for the device that stands in where there is none.
    pub(crate) fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        files.capabilities = lacking(&self.without.families);
        for (name, folder) in &self.mount {
            if !folder.is_dir() {
                return Err(Failure::Fault(format!(
                    "cannot mount `{name}`: there is no folder `{}`",
                    folder.display()
                )));
            }
            files.vfs.mount(name, Folder::new(folder));
        }
        Ok(files)
    }

    /// Loads a scene for the device that `renderer` chooses, and prints its faults.
    pub(crate) fn load(&self, paths: &[PathBuf], renderer: &Options) -> Result<Scene> {
        let mut files = self.files()?;
        let mut contents: Vec<_> = paths.iter().map(|path| files.read(path)).collect();

        // Asking the device takes longer than reading most content, so only compressed images are worth it.
        let bare_device = lacking(Compression::VALUES);
        if !contents.iter().all(|content| content.suits(&bare_device)) {
            files.capabilities = VulkanRenderer::offscreen(UVec2::ZERO, renderer)?.capabilities().clone();
            for (content, path) in contents.iter_mut().zip(paths) {
                if !content.suits(&files.capabilities) {
                    *content = files.read(path);
                }
            }
        }
        assemble(&contents)
    }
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

fn lacking(families: &[Compression]) -> Capabilities {
    families.iter().fold(Capabilities::default(), |capabilities, &family| capabilities.with(family, false))
}
