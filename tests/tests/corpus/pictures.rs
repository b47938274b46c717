//! Real files, from their paths to pixels.

use kulisse::audio::Silence;
use kulisse::glam::{UVec2, Vec2};
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::resource::Image;
use kulisse::resource::render::{Compression, Renderer};

use crate::files;

const PACKAGE: &str = "murl/startup/startup.murlres";
/// The camera shows a unit as a pixel, so the image of 256 by 128 fills the width and begins at row 16.
const SIZE: UVec2 = UVec2::new(256, 160);
/// The top left of the spinner's 32 by 32 pixels, whose centre lies 48 below the middle.
const SPINNER: UVec2 = UVec2::new(112, 112);

/// Runs `work` with a renderer, about which validation must have nothing to say.
pub(crate) fn with_renderer<T>(without: &[Compression], work: impl FnOnce(&mut VulkanRenderer) -> T) -> T {
    let (log, mut options) = (ValidationLog::new(), Options::default());
    (options.validation, options.cache, options.without) = (Some(log.clone()), CacheLocation::Off, without.into());
    let result = work(&mut VulkanRenderer::offscreen(SIZE, &options).unwrap());
    assert_eq!(log.take(), Vec::<String>::new());
    result
}

fn draw(path: &str, time: f64, renderer: &mut VulkanRenderer) -> Image {
    let mut reading = kulisse::Files::new();
    reading.capabilities = renderer.capabilities().clone();
    let kulisse::Loaded { mut scene, warnings, .. } =
        kulisse::assemble([&reading.read(files::path(path))], <_>::default()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    kulisse::advance(&mut scene, time, 60, &mut Silence::new()).unwrap();
    kulisse::render_image(&mut scene, renderer).unwrap()
}

fn picture_at(time: f64) -> Image {
    with_renderer(&[], |renderer| draw(PACKAGE, time, renderer))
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

    fn the_binary_package_draws_exactly_as_the_folder() {
        for time in [0.0, 0.3, 1.7] {
            assert_eq!(
                with_renderer(&[], |renderer| draw("murl/startup/startup.murlpkg", time, renderer)),
                picture_at(time)
            );
        }
    }

    fn every_texture_draws_alike_with_and_without_bc() {
        let table = String::from_utf8(files::bytes("textures/expected.tsv")).unwrap();
        let names: Vec<_> = table
            .lines()
            .skip(1)
            .filter_map(|row| row.split('\t').next())
            .filter(|name| !name.contains("pvrtcii"))
            .collect();
        let [native, decoded] = [&[][..], &[Compression::Bc]].map(|without| {
            with_renderer(without, |renderer| {
                assert_eq!(renderer.capabilities().has(Compression::Bc), without.is_empty());
                names.iter().map(|name| draw(&format!("textures/{name}"), 0.0, renderer)).collect::<Vec<_>>()
            })
        });
        for (name, (native, decoded)) in names.iter().zip(native.iter().zip(&decoded)) {
            let total: u32 = native.data().iter().zip(decoded.data()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            let mean = f64::from(total) / f64::from(SIZE.element_product() * 3);
            assert!(mean < 1.5, "{name} differs by {mean}");
        }
    }
}
