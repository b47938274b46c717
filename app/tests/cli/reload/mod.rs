//! Hot reload, through the library. Each picture after an edit is held against that of a fresh load.

mod breaking;
mod loose;
mod packages;
mod resources;
#[cfg(feature = "watch")]
mod watching;

use kulisse::glam::UVec2;
use kulisse::graph::Changes;
use kulisse::render_vk::{CacheLocation, Options, VulkanRenderer};
use kulisse::{Content, Files, Reload, Reloader, Scene};

use crate::support::*;

const SIDE: usize = 16;

type Read = dyn Fn(&Files, &Desk) -> Vec<Content>;

/// A scene that is being edited.
struct Live {
    desk: Desk,
    files: Files,
    read: Box<Read>,
    scene: Scene,
    reloader: Reloader,
    /// One for the scene, which keeps its uploads there, and for those that it is held against.
    renderer: Option<VulkanRenderer>,
}

impl Live {
    fn new(desk: Desk, paths: &'static str) -> Self {
        let read =
            move |files: &Files, desk: &Desk| paths.split(' ').map(|it| files.read_live(desk.path(it))).collect();
        Self::with(desk, Files::new(), read)
    }

    fn with(desk: Desk, mut files: Files, read: impl Fn(&Files, &Desk) -> Vec<Content> + 'static) -> Self {
        files.shaders = Default::default();
        let (loaded, reloader) = files.assemble_live(read(&files, &desk)).unwrap();
        Self { desk, files, read: Box::new(read), scene: loaded.scene, reloader, renderer: None }
    }

    fn save(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Reload {
        self.desk.write(name, contents);
        self.reloader.apply(&mut self.scene, [self.desk.path(name)])
    }

    /// Saves a file with one part of its text replaced.
    #[track_caller]
    fn edit(&mut self, name: &str, old: &str, new: &str) -> Reload {
        let text = std::fs::read_to_string(self.desk.path(name)).unwrap();
        assert!(text.contains(old), "{text}");
        self.save(name, text.replacen(old, new, 1))
    }

    #[track_caller]
    fn applied(&self, reload: Reload) -> Changes {
        let Reload::Applied(changes) = reload else { panic!("{reload:?}: {}", self.reloader.faults()) };
        assert!(self.reloader.faults().is_empty());
        changes
    }

    /// Checks that a reload has replaced just these resources, and has touched no node.
    #[track_caller]
    fn replaced(&self, reload: Reload, ids: &[&str]) {
        let changes = self.applied(reload);
        assert_eq!((changes.created.len(), changes.changed.len(), changes.removed), (0, 0, 0));
        assert_eq!(changes.resources, ids);
    }

    #[track_caller]
    fn refused(&self, reload: Reload, parts: &[&str]) {
        let faults = self.reloader.faults().to_string();
        assert!(reload == Reload::Refused && parts.iter().all(|part| faults.contains(part)), "{reload:?}: {faults}");
    }

    fn picture(&mut self) -> Picture {
        picture_of(&mut self.scene, &mut self.renderer)
    }

    /// The picture, which must be that of a fresh load at the same time.
    #[track_caller]
    fn checked(&mut self) -> Picture {
        let mut fresh = kulisse::assemble(&(self.read)(&self.files, &self.desk), self.files.scene_options()).unwrap();
        fresh.scene.update(self.scene.time());
        let (expected, found) = (picture_of(&mut fresh.scene, &mut self.renderer), self.picture());
        assert!(found == expected, "it differs from a fresh load by {}", found.mean_difference(&expected));
        found
    }

    #[track_caller]
    fn middle(&mut self) -> Rgb {
        self.checked().at(SIDE / 2, SIDE / 2)
    }
}

fn picture_of(scene: &mut Scene, renderer: &mut Option<VulkanRenderer>) -> Picture {
    let renderer = renderer.get_or_insert_with(|| {
        let mut options = Options::default();
        options.cache = CacheLocation::Off;
        VulkanRenderer::offscreen(UVec2::splat(SIDE as u32), &options).unwrap()
    });
    let image = kulisse::render_image(scene, renderer).unwrap();
    Picture {
        size: (SIDE, SIDE),
        pixels: image.data().as_chunks::<4>().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
    }
}

fn png(color: Rgb) -> Vec<u8> {
    png_of([1, 1], ::png::ColorType::Rgb, &color)
}

/// A square that fills the picture.
fn square(color: &str) -> String {
    format!(r#"<FixedParameters diffuseColor="{color}h"><PlaneGeometry scaleFactor="8"/></FixedParameters>"#)
}

/// `geometry` in the image `skin`.
fn textured(geometry: &str) -> String {
    flat_graph(&format!(
        r#"<FixedProgram id="textured" textureUnit0Enabled="yes"/>
           <Material programId="textured" blendMode="ALPHA"><FlatTexture imageResourceId="skin">{geometry}</FlatTexture></Material>"#
    ))
}

/// The package `it`, which shows a red `skin.png` and also holds an image that nothing shows.
fn skinned() -> Desk {
    let (desk, main) = (Desk::new(), textured(r#"<PlaneGeometry id="wall" scaleFactor="8"/>"#));
    desk.package("it", &[("main.xml", main.as_bytes()), ("skin.png", &png(RED)), ("other.png", &png(WHITE))]);
    desk
}
