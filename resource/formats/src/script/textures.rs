//! Loads the pictures of texture units, each once. One that fails costs a warning, and a placeholder is drawn.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::render::TextureKind;
use kulisse_resource::{Code, Image, LoadContext, ModelImage, PixelFormat, TextureUnit};

use super::read::{Pictures, Unit};
use super::syntax::Word;
use crate::model::textures::{image, placeholder};

/// Where +X, -X, +Y, -Y, +Z and -Z are among front, back, left, right, up and down.
const FACE_ORDER: [usize; 6] = [3, 2, 4, 5, 0, 1];

/// What is made of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    AsRead,
    /// Programs may use alpha for anything, so the colour under it counts.
    Exact,
    Alpha,
    Cube,
}

/// By the folder that they are named in, and their names.
#[derive(Default)]
pub(super) struct Textures(HashMap<(Option<String>, String, Form), Arc<ModelImage>>);

impl Textures {
    /// `wanted` is the kind that a program reads the unit as.
    pub(super) fn load(
        &mut self,
        unit: &Unit,
        wanted: Option<TextureKind>,
        context: &mut LoadContext<'_>,
    ) -> TextureUnit {
        let mut texture = unit.texture.clone();
        let kind = wanted.unwrap_or(texture.sampling.kind);
        let names = unit.pictures.names();
        texture.frames = match kind {
            TextureKind::Cube if unit.pictures.are_faces() => {
                let faces: Vec<_> = names.collect();
                let name = faces.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(" ");
                vec![self.cached(&name, faces[0].1, Form::Cube, |all| all.cube_of(&name, &faces, context))]
            }
            TextureKind::Cube => up_to_placeholder(names.map(|(name, at)| self.cube(&name, at, context))),
            _ => up_to_placeholder(names.map(|(name, at)| self.exact(&name, at, unit.is_alpha, context))),
        };
        // As in Ogre, a file that holds a cube is one, whatever the script says.
        let are_cubes = !texture.frames.is_empty() && texture.frames.iter().all(|it| it.image.layout().faces == 6);
        texture.sampling.kind = if are_cubes && wanted.is_none() { TextureKind::Cube } else { kind };
        texture
    }

    fn cached(
        &mut self,
        name: &str,
        at: &Word,
        form: Form,
        make: impl FnOnce(&mut Self) -> Arc<ModelImage>,
    ) -> Arc<ModelImage> {
        let key = (at.file().path().map(|path| path.folder().to_string()), name.to_owned(), form);
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let made = make(self);
        self.0.entry(key).or_insert(made).clone()
    }

    pub(super) fn as_read(&mut self, name: &str, at: &Word, context: &mut LoadContext<'_>) -> Arc<ModelImage> {
        let read = |context: &mut LoadContext<'_>| context.search(at.file(), name);
        self.cached(name, at, Form::AsRead, |_| image(name, read, || at.location(), context))
    }

    fn exact(&mut self, name: &str, at: &Word, is_alpha: bool, context: &mut LoadContext<'_>) -> Arc<ModelImage> {
        self.cached(name, at, if is_alpha { Form::Alpha } else { Form::Exact }, |all| {
            let read = all.as_read(name, at, context);
            let is_grey = |&[r, g, b, a]: &[u8; 4]| r == g && g == b && a == u8::MAX;
            let is_plain = read.image.layout().format == PixelFormat::Rgba8;
            let moves = is_alpha && is_plain && read.image.data().as_chunks().0.iter().all(is_grey);
            if !moves && read.image.is_opaque() {
                return read;
            }
            let mut pixels = Image::clone(&read.image).with_hidden_color_kept(true);
            if moves {
                pixels.data_mut().as_chunks_mut().0.iter_mut().for_each(|it| *it = [u8::MAX, u8::MAX, u8::MAX, it[0]]);
            }
            Arc::new(ModelImage::new(name, pixels))
        })
    }

    /// One file that holds a cube, or else six whose names have suffixes.
    fn cube(&mut self, name: &str, at: &Word, context: &mut LoadContext<'_>) -> Arc<ModelImage> {
        self.cached(name, at, Form::Cube, |all| {
            let faces = Pictures::faces_of(name, at);
            let mut probe = context.fork();
            let [has_faces, is_whole] = [&faces[0].0, name].map(|name| probe.search(at.file(), name).is_ok());
            // The file that is read gives its warnings again. Either may turn up later.
            probe.take_diagnostics();
            context.join(probe);
            if is_whole || !has_faces {
                let whole = all.exact(name, at, false, context);
                if whole.image.layout().faces == 6 {
                    return whole;
                }
                if !has_faces {
                    if !whole.is_placeholder {
                        let message = format!("`{name}` is no cube map, and there is no `{}`", faces[0].0);
                        context.report(at.warning(Code::MISSING_TEXTURE, message));
                    }
                    return placeholder_cube(name);
                }
            }
            all.cube_of(name, &faces, context)
        })
    }

    fn cube_of(&mut self, name: &str, faces: &[(String, &Word)], context: &mut LoadContext<'_>) -> Arc<ModelImage> {
        let read = faces.iter().map(|(name, at)| Some(self.as_read(name, at, context)).filter(|it| !it.is_placeholder));
        let Some(read) = read.collect::<Option<Vec<_>>>() else { return placeholder_cube(name) };
        match Image::cube(FACE_ORDER.map(|place| &*read[place].image)) {
            Ok(cube) => Arc::new(ModelImage::new(name, cube.with_hidden_color_kept(true))),
            Err(_) => {
                let message = "the faces of a cube map must be squares of one size and format";
                context.report(faces[0].1.warning(Code::MISSING_TEXTURE, message));
                placeholder_cube(name)
            }
        }
    }
}

/// Where one frame is missing, mostly all are, and one warning is enough.
fn up_to_placeholder(frames: impl Iterator<Item = Arc<ModelImage>>) -> Vec<Arc<ModelImage>> {
    let mut taken = Vec::new();
    for frame in frames {
        if taken.push_mut(frame).is_placeholder {
            break;
        }
    }
    taken
}

fn placeholder_cube(name: &str) -> Arc<ModelImage> {
    let face = placeholder();
    let mut cube = ModelImage::new(name, Image::cube([&*face; 6]).expect("the placeholder is square"));
    cube.is_placeholder = true;
    Arc::new(cube)
}
