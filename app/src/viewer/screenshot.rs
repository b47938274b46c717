//! The picture as a PNG, without the interface.

use std::io;
use std::path::PathBuf;

use kulisse_render_vk::VulkanRenderer;
use kulisse_resource::Image;
use kulisse_resource::vfs::VirtualPath;

use super::preferences::Preferences;
use crate::window::Stage;
use crate::{Error, Files, Output};

/// Gives the name of the file, which is one that was free.
pub(super) fn take(stage: &mut Stage<'_>, files: &Files, preferences: &Preferences) -> io::Result<PathBuf> {
    let folder = &preferences.screenshot_folder;
    let mounted = VirtualPath::with_mount(folder).transpose().map_err(io::Error::other)?;
    let folder = PathBuf::from(mounted.map_or_else(|| folder.clone(), |path| files.vfs.display_name(&path)));
    let mut names = (1_u32..).map(|number| folder.join(format!("kulisse-{number:03}.png")));
    let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();

    let output = Output::create(&name)?;
    let image = draw(stage, preferences.screenshot_scale).map_err(|error| output.explain(error))?;
    kulisse_formats::write_png(&image, output.writer()).map_err(|error| output.explain(error))?;
    output.keep().map(|()| name)
}

/// A window's pixels cannot be read, so another renderer draws the scene again.
fn draw(stage: &mut Stage<'_>, scale: u32) -> Result<Image, Error> {
    let (size, scale_factor) = (stage.scene.viewport(), stage.scene.scale_factor());
    let mut renderer = VulkanRenderer::offscreen(size * scale, &stage.options.renderer)?;
    stage.scene.set_viewport(size * scale, scale_factor * scale as f32);
    let image = crate::render_image(stage.scene, &mut renderer);
    stage.scene.set_viewport(size, scale_factor);
    image
}
