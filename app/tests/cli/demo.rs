//! The package in `assets/`, and its copy in the binary.

use std::fs;
use std::ops::Range;
use std::path::Path;

use kulisse::audio::Silence;
use kulisse::glam::UVec2;
use kulisse::render_vk::{Options, VulkanRenderer};

use crate::support::*;

#[test]
fn the_demo_has_no_faults() {
    Desk::new().run_on("check --deny-warnings", DEMO).succeeds_quietly();
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_demo_is_written_to_a_picture() {
    let desk = Desk::new();
    let run = desk.run("--validate --size 320x180");
    assert!(run.exits(0).says(&["no display"]).stdout.contains("kulisse-demo.png"));
    let embedded = Picture::read(&desk.path("kulisse-demo.png"));
    assert!(embedded.pixels.iter().collect::<std::collections::HashSet<_>>().len() > 1000, "it is nearly blank");

    desk.run_on("render -o folder.png --size 320x180 --time 4 --validate", DEMO).succeeds_quietly();
    assert!(embedded == Picture::read(&desk.path("folder.png")));
}

#[test]
fn the_demo_takes_less_than_two_megabytes() {
    fn bytes(path: &Path) -> u64 {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| bytes(&entry.unwrap().path())).sum(),
            Err(_) => path.metadata().unwrap().len(),
        }
    }
    assert!(bytes(Path::new(DEMO)) < 2_000_000);
}

#[test]
fn neither_the_picture_nor_the_music_of_the_demo_jumps_where_it_loops() {
    let desk = Desk::new();
    // Four frames, of which the middle two lie on either side of the loop's end at 24 seconds.
    let line = "render -o film.png --audio film.wav --size 160x90 --time 23.925 --duration 0.19 --fps 20";
    desk.run_on(line, DEMO).succeeds_quietly();
    let frames = Picture::frames(&desk.path("film.png"));
    let [before, across, after] = [0, 1, 2].map(|index| frames[index].mean_difference(&frames[index + 1]));
    assert!(0.0 < across && across < 1.5 * before.max(after), "{before}, {across}, {after}");

    let samples = hound::WavReader::open(desk.path("film.wav")).unwrap().into_samples::<i32>();
    let left: Vec<_> = samples.step_by(2).map(Result::unwrap).collect();
    let steps: Vec<_> = left.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect();
    let largest = |range: Range<usize>| *steps[range].iter().max().unwrap();
    // 0.075 seconds in, at 48 kHz.
    let (seam, elsewhere) = (largest(3590..3610), largest(0..3590).max(largest(3610..steps.len())));
    assert!(0 < seam && seam <= elsewhere, "{seam} against {elsewhere}");
}

#[test]
fn the_demos_figure_is_skinned_and_throws_a_shadow() {
    let info = Desk::new().run_on("info --json --resource jester", DEMO).succeeds_quietly().json();
    assert!(info["joints"].as_u64().unwrap() > 10);

    let mut scene = kulisse::load([DEMO]).unwrap().scene;
    kulisse::advance(&mut scene, 4.0, 4, &mut Silence::new()).unwrap();
    let mut renderer = VulkanRenderer::offscreen(UVec2::new(160, 90), &Options::default()).unwrap();
    let shadowed = kulisse::render_image(&mut scene, &mut renderer).unwrap();
    scene.set_attribute(scene.find("/jester").unwrap(), "castShadows", false).unwrap();
    let bare = kulisse::render_image(&mut scene, &mut renderer).unwrap();
    let darker = shadowed.data().iter().zip(bare.data()).filter(|(with, without)| with.saturating_add(20) < **without);
    assert!(darker.count() > 50);
}
