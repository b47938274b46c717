//! The sample package for deferred shading.

use std::fs;

use crate::support::*;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/deferred.murlres");

/// A copy of the sample, with one piece of its files replaced.
fn render_with(old: &str, new: &str) -> Picture {
    let (desk, mut found) = (Desk::new(), 0);
    for entry in fs::read_dir(SAMPLE).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap();
        found += text.matches(old).count();
        desk.write(format!("copy.murlres/{}", entry.file_name().display()), text.replace(old, new));
    }
    assert_ne!(found, 0, "the sample lacks `{old}`");
    desk.render("copy --size 160x90")
}

/// The shares of the pixels in which the first picture is clearly brighter and darker than the second.
fn compare(first: &Picture, second: &Picture) -> [f32; 2] {
    let sum = |pixel: &Rgb| pixel.iter().map(|&it| i32::from(it)).sum::<i32>();
    let changes = || first.pixels.iter().zip(&second.pixels).map(|(a, b)| sum(a) - sum(b));
    [1, -1].map(|sign| changes().filter(|change| change * sign > 12).count() as f32 / first.pixels.len() as f32)
}

#[test]
fn the_deferred_sample_has_no_faults_and_its_lamps_only_brighten_and_its_shadows_only_darken() {
    Desk::new().run_on("check --deny-warnings", SAMPLE).succeeds_quietly();
    let whole = render_with("<Graph>", "<Graph>");
    let [brighter, darker] = compare(&whole, &render_with("scene_blend add", "colour_write off"));
    assert!(brighter > 0.3 && darker == 0.0, "lamps brighten {brighter} and darken {darker}");
    let [brighter, darker] = compare(&whole, &render_with(r#"<Reference targetId="court"/>"#, ""));
    assert!(brighter == 0.0 && darker > 0.03, "shadows brighten {brighter} and darken {darker}");
}
