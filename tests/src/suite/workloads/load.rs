//! Opening a package of images: beside a plain loop over the same decoders, and from an archive with BC variants.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use kulisse::formats::{ImageFile, ImageOutput, PackOptions, write_image};
use kulisse::resource::value::Keyword;
use kulisse::resource::{File, Image, LoadContext, Package, Progress, Resource};
use kulisse::{Files, Loading, Output};
use kulisse_tests::inputs::{fraction, hash};
use kulisse_tests::measure::{Measurement, peak_megabytes};
use kulisse_tests::trees;

use crate::{Result, Settings};

const SIDES: [u32; 4] = [64, 128, 256, 512];
const MIXED: [ImageFile; 8] = {
    use ImageFile::*;
    [Png, Png, Png, Webp, Jpeg, Jpeg, Tga, Ktx2]
};

pub(crate) fn load(settings: &Settings) -> Result<Measurement> {
    let (mut measurement, files, root) =
        (Measurement::begin("load", settings, 500)?, Files::new(), tempfile::tempdir()?);
    let [mixed, pngs, archive] = ["mixed", "png", "png.kpkg"].map(|name| root.path().join(name));
    let names = write_package(&mixed, measurement.nodes, mixed_kind)?;
    write_package(&pngs, measurement.nodes, |_| ImageFile::Png)?;
    let (output, mut options) = (Output::create(&archive)?, PackOptions::default());
    options.bc_variants = true;
    files.pack(&pngs, &options, &Progress::new(), output.writer())?;
    output.keep()?;

    let open = |path: &Path| -> Result<Vec<Resource>> {
        let content = files.read(path);
        let package = content.get::<Package>().filter(|_| content.diagnostics().is_empty());
        let entries = package.ok_or_else(|| content.diagnostics().clone())?.entries();
        Ok(entries.iter().filter_map(|entry| entry.resource.clone()).collect())
    };
    let plain_loop = || -> Result<Vec<Resource>> {
        let mut context = LoadContext::new(&files.loaders, &files.vfs);
        names.iter().map(|name| Ok(context.load(&File::new(&**name, fs::read(mixed.join(name))?))?)).collect()
    };
    let ways: [&dyn Fn() -> Result<Vec<Resource>>; 4] =
        [&|| open(&mixed), &plain_loop, &|| open(&pngs), &|| open(&archive)];

    let expected: u64 = (0..measurement.nodes).map(|image| size_of(image).map(u64::from).iter().product::<u64>()).sum();
    let mut times: [Vec<Duration>; 4] = Default::default();
    // The ways take turns, and the first round only fills the system's cache of the files.
    for round in 0..=settings.frames.map_or(9, Into::into) {
        for (way, times) in ways.iter().zip(&mut times) {
            let start = Instant::now();
            let resources = way()?;
            times.extend((round > 0).then(|| start.elapsed()));
            let layouts = resources.iter().filter_map(Resource::get::<Image>).map(Image::layout);
            let pixels: u64 = layouts.map(|layout| u64::from(layout.width * layout.height)).sum();
            if pixels != expected {
                return Err(format!("{pixels} pixels were loaded, where {expected} were written").into());
            }
        }
    }
    let [package, plain, png, packed] = times;
    (measurement.times, measurement.parts) = (package, vec![("loop_ms", plain), ("png_ms", png), ("kpkg_ms", packed)]);
    (measurement.checksum, measurement.peak_megabytes) = (expected as f64, peak_megabytes());
    Ok(measurement)
}

/// `hierarchy`, while one load of a package follows another. A run counts only if one of them ends.
pub(crate) fn loading(settings: &Settings) -> Result<Measurement> {
    let (measurement, files, root) =
        (Measurement::begin("loading", settings, trees::NODES)?, Files::new(), tempfile::tempdir()?);
    let folder = root.path().join("mixed");
    write_package(&folder, 500, mixed_kind)?;
    let (mut loading, mut packages) = (None::<Loading>, 0);
    // Frames without a pause would leave the load hardly any time in which to disturb them.
    let measurement = Measurement { pause: Duration::from_millis(2), ..measurement };
    let mut measurement = trees::turn_all(measurement, settings, || {
        if loading.as_ref().is_none_or(Loading::is_finished) {
            packages += usize::from(loading.replace(files.read_in_background(&folder)?).is_some());
        }
        Ok(())
    })?;
    measurement.counts.push(("packages", packages));
    (packages > 0).then_some(measurement).ok_or_else(|| "no package was loaded meanwhile; try more frames".into())
}

fn mixed_kind(image: u32) -> ImageFile {
    MIXED[hash(image, 3) as usize >> 29]
}

fn size_of(image: u32) -> [u32; 2] {
    [0, 1].map(|axis| SIDES[hash(image, axis) as usize >> 30])
}

/// Waves of colour under a little grain. Every third image is a sprite, which fades out towards its corners.
pub(super) fn picture(image: u32, [width, height]: [u32; 2]) -> Result<Image> {
    let pace = 0.02 + 0.1 * fraction(image, 2) as f32;
    let pixel = |index: u32| {
        let (x, y, grain) = ((index % width) as f32, (index / width) as f32, (hash(index, image) >> 29) as f32);
        let [red, green, blue] = [x, y, x + y].map(|along| (124.0 + 120.0 * (along * pace).sin() + grain) as u8);
        let from_centre = (x / width as f32 - 0.5).hypot(y / height as f32 - 0.5);
        [red, green, blue, if image.is_multiple_of(3) { ((0.55 - from_centre) * 2000.0) as u8 } else { u8::MAX }]
    };
    Ok(Image::rgba8(width, height, (0..width * height).flat_map(pixel).collect())?)
}

/// Returns the names of the images.
fn write_package(folder: &Path, count: u32, kind_of: impl Fn(u32) -> ImageFile) -> Result<Vec<String>> {
    fs::create_dir(folder)?;
    let (mut names, mut listing) = (Vec::new(), String::new());
    for image in 0..count {
        let (mut output, mut bytes) = (ImageOutput::new(kind_of(image)), Vec::new());
        output.alpha = image.is_multiple_of(3);
        write_image(&picture(image, size_of(image))?, &output, &mut bytes)?;
        let name = format!("{image}.{}", output.file.keyword());
        fs::write(folder.join(&name), bytes)?;
        listing += &format!("<Resource id=\"{image}\" fileName=\"{name}\"/>\n");
        names.push(name);
    }
    fs::write(folder.join("package.xml"), format!("<Package id=\"images\">\n{listing}</Package>"))?;
    Ok(names)
}
