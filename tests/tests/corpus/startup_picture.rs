//! The loading screen, from its folder to pixels.

use kulisse::audio::Silence;
use kulisse::glam::{UVec2, Vec2};
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::resource::Image;

use crate::files;

const PACKAGE: &str = "murl/startup/startup.murlres";
/// The camera shows a unit as a pixel, so the image of 256 by 128 fills the width and begins at row 16.
const SIZE: UVec2 = UVec2::new(256, 160);
/// The top left of the spinner's 32 by 32 pixels, whose centre lies 48 below the middle.
const SPINNER: UVec2 = UVec2::new(112, 112);

fn picture_at(time: f64) -> Image {
    let kulisse::Loaded { mut scene, warnings, .. } = kulisse::load([files::path(PACKAGE)]).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    kulisse::advance(&mut scene, time, 60, &mut Silence::new()).unwrap();

    let (log, mut options) = (ValidationLog::new(), Options::default());
    (options.validation, options.pipeline_cache) = (Some(log.clone()), CacheLocation::Off);
    let picture = kulisse::render_image(&mut scene, &mut VulkanRenderer::offscreen(SIZE, &options).unwrap()).unwrap();
    assert_eq!(log.take(), Vec::<String>::new());
    picture
}

fn source(name: &str) -> std::sync::Arc<Image> {
    files::load(&format!("{PACKAGE}/{name}")).unwrap()
}

/// The red of a pixel over black.
fn brightness(image: &Image, at: UVec2) -> f32 {
    let pixel = &image.data()[(at.y * image.layout().width + at.x) as usize * 4..];
    f32::from(pixel[0]) * f32::from(pixel[3]) / 255.0
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// From the spinner's centre towards its bright side. Y points down, so positive angles are clockwise.
fn bright_side(image: &Image, corner: UVec2) -> Vec2 {
    places(UVec2::splat(32)).map(|at| (at.as_vec2() - 15.5) * brightness(image, corner + at)).sum()
}

corpus_tests! {
    fn the_loading_image_is_shown_pixel_for_pixel() {
        let (picture, image) = (picture_at(0.3), source("loading.png"));
        for at in places(UVec2::new(256, 88)) {
            assert!((brightness(&picture, at + UVec2::Y * 16) - brightness(&image, at)).abs() < 1.5, "at {at}");
        }
    }

    fn the_spinner_is_drawn_turned_clockwise() {
        let at_rest = bright_side(&source("circle.png"), UVec2::ZERO);
        // It turns by 6.28 radians a second.
        for (time, radians) in [(0.0, 0.0), (0.3, 1.884), (2.1, 0.628)] {
            let turned = at_rest.angle_to(bright_side(&picture_at(time), SPINNER));
            assert!((turned - radians).abs() < 0.02, "at {time} s it has turned by {turned}");
        }
    }
}
