//! `kulisse` without a command: the package in `assets/`, built into the binary.

use clap::Args;

use crate::audio::Silence;
use crate::cli::failure::Result;
use crate::cli::options::{self, DeviceOptions, ShowOptions, Without};
use crate::cli::terminal;
use crate::formats::write_png;
use crate::glam::UVec2;
use crate::render_vk::{Options, VulkanRenderer};
use crate::resource::vfs::{EmbeddedFiles, VirtualPath};
use crate::{Files, Output, Scene};

macro_rules! embed {
    ($($file:literal),* $(,)?) => {
        &[$(($file, include_bytes!(concat!("../..", env!("KULISSE_ASSETS"), "/demo.murlres/", $file)))),*]
    };
}

const PACKAGE: &[(&str, &[u8])] = embed![
    "package.xml",
    "graphs/theatre.xml",
    "graphs/house.xml",
    "graphs/juggler.xml",
    "graphs/scenery.xml",
    "graphs/sky.xml",
    "animations/caption.xml",
    "animations/dangle.xml",
    "animations/drift.xml",
    "animations/flap.xml",
    "animations/fly.xml",
    "animations/roll.xml",
    "animations/sway.xml",
    "animations/turn.xml",
    "animations/twinkle.xml",
    "models/ball.glb",
    "models/cloud.glb",
    "models/curtain.glb",
    "models/hedge.glb",
    "models/jester.glb",
    "models/land.glb",
    "models/moon.glb",
    "models/proscenium.glb",
    "models/sails.glb",
    "models/star.glb",
    "models/tree.glb",
    "images/boards.webp",
    "images/sky.webp",
    "images/sprites.webp",
    "images/sprites.xml",
    "sounds/waltz.ogg",
];

const PICTURE: &str = "kulisse-demo.png";
const PICTURE_SIZE: UVec2 = UVec2::new(1280, 720);
/// When the picture is taken, in seconds.
const PICTURE_TIME: f64 = 4.0;

#[derive(Args)]
pub(super) struct Demo {
    #[command(flatten)]
    show: ShowOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Demo {
    pub(super) fn run(self) -> Result {
        let mut files = Files::new();
        files.vfs.mount("demo", EmbeddedFiles::from_iter(PACKAGE.iter().copied()));
        let mut scene =
            options::assemble(&files, &[files.read_mounted(&VirtualPath::new("demo", "package.xml")?)])?.scene;

        let picture = self.device.run(&Without::default(), |renderer| {
            match crate::play(&mut scene, &self.show.window("Kulisse".to_owned(), renderer)) {
                Err(absent @ crate::Error::NoDisplay(_)) => {
                    terminal::note(format_args!("note: {absent}"));
                    self.take_picture(&mut scene, renderer).map(Some)
                }
                outcome => Ok(outcome.map(|()| None)?),
            }
        })?;
        let Some(picture) = picture else { return Ok(()) };
        picture.keep()?;
        terminal::print(format_args!("Wrote {PICTURE}, since there is no display to play the demo on."))
    }

    fn take_picture(&self, scene: &mut Scene, options: &Options) -> Result<Output> {
        let picture = Output::create(PICTURE)?;
        let mut renderer = VulkanRenderer::offscreen(self.show.size.unwrap_or(PICTURE_SIZE), options)?;
        crate::advance(scene, PICTURE_TIME, 60, &mut Silence::new())?;
        let image = crate::render_image(scene, &mut renderer)?;
        write_png(&image, picture.writer()).map_err(|error| picture.explain(error))?;
        Ok(picture)
    }
}
