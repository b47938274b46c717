//! Draws a skinned, textured glTF with wgpu. Kulisse only reads the file and poses the skeleton.
//!
//!     cargo run -p with-wgpu -- wgpu/cap.glb cap.png 1.0

mod canvas;
mod painter;

use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use kulisse_animation::Animator;
use kulisse_resource::glam::camera::rh::proj::directx::orthographic;
use kulisse_resource::glam::{Affine3A, Mat4};
use kulisse_resource::vfs::{Folder, Vfs, VirtualPath};
use kulisse_resource::{Bounds, LoadContext, Loaders, Model};

use crate::canvas::Canvas;
use crate::painter::Painter;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let [_, input, output, seconds] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: with-wgpu MODEL.glb PICTURE.png SECONDS".into());
    };
    let model = load(input.as_ref())?;
    let nodes = pose(&model, seconds.parse()?)?;
    let camera = from_the_front(model.bounds().ok_or("the model is empty")?);

    let canvas = pollster::block_on(Canvas::new())?;
    let painter = Painter::new(&canvas, &model)?;
    let picture = canvas.picture(|pass| painter.draw(pass, &nodes, camera))?;
    Ok(kulisse_formats::write_png(&picture, fs::File::create(output)?)?)
}

/// The model may name buffers and images beside and below itself.
fn load(path: &Path) -> Result<Arc<Model>> {
    let path = fs::canonicalize(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or("that is no file")?;
    let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
    kulisse_formats::register(&mut loaders);
    vfs.mount("art", Folder::new(folder));

    let mut context = LoadContext::new(&loaders, &vfs);
    let resource = context.load_path(&VirtualPath::new("art", &name.to_string_lossy())?)?;
    context.take_diagnostics().iter().for_each(|warning| eprintln!("{warning}"));
    Ok(resource.share().ok_or("that is no model")?)
}

/// The matrix of each node in the model's space, so far into its first clip.
fn pose(model: &Model, seconds: f64) -> Result<Vec<Affine3A>> {
    let mut animator = Animator::new(model.rig.clone());
    if let Some(clip) = model.rig.clips().first() {
        animator.play(clip)?;
    }
    animator.advance(seconds);

    let mut nodes = vec![Affine3A::IDENTITY; model.skeleton().joints().len()];
    animator.matrices(&mut nodes);
    Ok(nodes)
}

/// From the model to clip space, with room to move.
fn from_the_front(bounds: Bounds) -> Mat4 {
    let reach = bounds.half_size().length() * 1.2;
    orthographic(-reach, reach, -reach, reach, -2.0 * reach, 2.0 * reach) * Mat4::from_translation(-bounds.center())
}
