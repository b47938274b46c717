use kulisse_formats::{ImageFile, compress};
use kulisse_resource::{Code, Image, PixelFormat};

use crate::support::*;

fn setting() -> Setting {
    let blue = compress(&picture(2, 1, |_, _| [0, 0, 255, 255]), PixelFormat::Bc1Rgb).unwrap();
    Setting::default()
        .with("gfx/color.png", png(&[[1, 2, 3, 4], [5, 6, 7, 8]]))
        .with("ramp.png", png(&[[0, 0, 0, 0], [200, 0, 0, 255]]))
        .with("wide.png", png(&[[9; 4]; 4]))
        .with("blue.dds", written(&blue, ImageFile::Dds))
        .with("gfx/inner.xml", image("", &[("c", "color.png")], &[("RED", "c", "ALPHA")]))
        .with("a.xml", image("", &[("s", "b.xml")], &[]))
        .with("b.xml", image("", &[("s", "a.xml")], &[]))
}

/// Each source and each destination has a line of its own, from line 2 on.
fn image(attributes: &str, sources: &[(&str, &str)], destinations: &[(&str, &str, &str)]) -> String {
    let sources = sources.iter().map(|(id, file)| format!("\n<Source id='{id}' imageFileName='{file}'/>"));
    let destinations = destinations.iter().map(|(to, id, from)| {
        format!("\n<Destination sourceId='{id}' destinationComponent='{to}' sourceComponent='{from}'/>")
    });
    format!("<Image {attributes}>{}</Image>", sources.chain(destinations).collect::<String>())
}

#[test]
fn channels_come_from_any_image_and_the_others_are_zero() {
    let sources = [("c", "gfx/color.png"), ("blocks", "blue.dds"), ("nested", "gfx/inner.xml")];
    let mixed = image("", &sources, &[("RED", "c", "GREEN"), ("GREEN", "blocks", "BLUE"), ("BLUE", "nested", "RED")]);
    assert_eq!(setting().faultless::<Image>(mixed).data(), [2, 255, 4, 0, 6, 255, 8, 0]);
}

#[test]
fn each_axis_is_resampled_bilinearly_and_alpha_weighs_nothing() {
    let stretched = setting().faultless::<Image>(image(
        "sizeX='4'",
        &[("r", "ramp.png"), ("w", "wide.png")],
        &[("RED", "r", "RED"), ("ALPHA", "w", "RED")],
    ));
    assert_eq!(stretched.data(), [[0, 0, 0, 9], [50, 0, 0, 9], [150, 0, 0, 9], [200, 0, 0, 9]].as_flattened());
    let squeezed =
        setting().faultless::<Image>(image("sizeX='1' sizeY='2'", &[("r", "ramp.png")], &[("RED", "r", "RED")]));
    assert_eq!(squeezed.data(), [100, 0, 0, 0, 100, 0, 0, 0]);
}

#[test]
fn the_matte_follows_the_combining() {
    let matted = image(
        "matteColor='0i,99i,0i' matteThreshold='2'",
        &[("c", "gfx/color.png")],
        &[("RED", "c", "RED"), ("ALPHA", "c", "GREEN")],
    );
    assert_eq!(setting().faultless::<Image>(matted).data(), [0, 99, 0, 2, 5, 0, 0, 6]);
}

#[test]
fn faults_name_their_place() {
    let fault = |xml: String| summary(&[setting().only_fault(xml)]).remove(0);
    assert_eq!(fault(image("", &[("r", "ramp.png"), ("w", "wide.png")], &[])), "3:2 error bad-value");
    assert_eq!(fault(image("", &[("r", "ramp.png")], &[("RED", "q", "RED")])), "3:24 error missing-resource");
    assert_eq!(fault(image("", &[("r", "../ramp.png")], &[])), "2:31 error bad-path");
    assert_eq!(fault(image("sizeX='0' sizeY='1'", &[], &[])), "1:15 error bad-value");
    assert_eq!(fault(image("sizeX='99999' sizeY='99999'", &[], &[])), "1:2 error limit");
    assert_eq!(fault(image("", &[], &[])), "1:2 error missing-attribute");
    assert_eq!(fault(image("", &[("r", "ramp.png"); 33], &[])), "34:2 error limit");

    let cycle = setting().only_fault(image("", &[("s", "a.xml")], &[]));
    assert_eq!((cycle.code(), cycle.message()), (Code::CYCLE, "the file includes itself: a.xml -> b.xml -> a.xml"));
}

#[test]
fn a_source_that_is_drawn_on_many_times_is_loaded_once() {
    let level =
        |next: u32| image("", &[("a", &format!("{next}a")), ("b", &format!("{next}b"))], &[("RED", "b", "RED")]);
    let mut setting = Setting::default().with("30a", png(&[[1; 4]])).with("30b", png(&[[2; 4]]));
    for name in (1..30).flat_map(|depth| ["a", "b"].map(|side| (depth, side))) {
        setting = setting.with(&format!("{}{}", name.0, name.1), level(name.0 + 1));
    }
    assert_eq!(setting.faultless::<Image>(level(1)).data(), [2, 0, 0, 0]);
}
