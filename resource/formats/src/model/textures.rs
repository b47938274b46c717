//! Finds and decodes the images of a model. One that fails costs a warning, and a placeholder is drawn.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, File, Image, LoadContext, Location, ModelImage};

use super::Result;
use crate::format::Format;

/// Pale and pink squares: the shading still shows, and nobody takes them for art.
static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let texel = |index: u32| {
        if (index / 8 + index / 512).is_multiple_of(2) { [235, 235, 235, 255] } else { [235, 130, 220, 255] }
    };
    Arc::new(Image::rgba8(64, 64, (0..64 * 64).flat_map(texel).collect()).expect("there is a texel for each pixel"))
});

#[cfg(feature = "ogre-material")]
pub(crate) fn placeholder() -> Arc<Image> {
    PLACEHOLDER.clone()
}

/// The images of one model that are files of their own.
#[derive(Default)]
pub(super) struct Textures(HashMap<String, Arc<ModelImage>>);

impl Textures {
    /// The image that `from` calls `written`, at the `place` that a warning gets.
    pub(super) fn beside(
        &mut self,
        from: &File,
        written: &str,
        place: impl FnOnce() -> Location,
        context: &mut LoadContext<'_>,
    ) -> Arc<ModelImage> {
        let make = || image(written, |context| context.search(from, written), place, context);
        self.0.entry(written.to_owned()).or_insert_with(make).clone()
    }
}

/// The image in the file that `read` gives.
pub(crate) fn image(
    name: &str,
    read: impl FnOnce(&mut LoadContext<'_>) -> Result<File>,
    place: impl FnOnce() -> Location,
    context: &mut LoadContext<'_>,
) -> Arc<ModelImage> {
    let mut made = ModelImage::new(name, PLACEHOLDER.clone());
    match context.model_options().reads_textures.then(|| read(context).and_then(|file| decode(file, context))) {
        // An XML image is no use without the files that it names.
        Some(Ok((file, image))) => {
            made.image = image;
            made.file = (Format::of(&file) != Some(Format::XmlImage)).then(|| file.bytes().clone());
        }
        failure => {
            made.is_placeholder = true;
            if let Some(Err(cause)) = failure {
                let message = format!("a placeholder stands in for the texture `{name}`: {}", cause.message());
                let warning = Diagnostic::warning(Code::MISSING_TEXTURE, message).at(place());
                context.report(warning.with_help(cause.help().map(str::to_owned)));
            }
        }
    }
    Arc::new(made)
}

fn decode(file: File, context: &mut LoadContext<'_>) -> Result<(File, Arc<Image>)> {
    let resource = context.load(&file)?;
    let misfit = || Diagnostic::error(Code::WRONG_KIND, format!("it is of type {}, not image", resource.kind()));
    Ok((file, resource.share().ok_or_else(misfit)?))
}
