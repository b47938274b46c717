//! What frames and their passes cost.

use std::time::{Duration, Instant};

use glam::UVec2;
use kulisse_resource::render::{Hdr, Renderer, Sampler, TargetFormat};

use crate::stage::*;

#[test]
fn each_pass_has_its_draws_and_a_share_of_the_devices_time() {
    let mut stage = Stage::with_options(64, |options| options.profiling = true);
    stage.passes[0].label = "one";
    stage.add(at_z(0.0), RED);
    stage.add_pass().label = "none";
    let pass = stage.add_pass();
    (pass.label, pass.hdr) = ("three", Some(edited(|hdr: &mut Hdr| hdr.bloom = 0.5)));
    (0..3).for_each(|_| _ = stage.add(at_z(0.5), GREEN));
    let start = Instant::now();
    stage.picture();
    let elapsed = start.elapsed();

    let passes = stage.renderer.pass_statistics();
    let counts: Vec<_> = passes.iter().map(|pass| (pass.label, pass.draws, pass.triangles)).collect();
    let expected =
        [("uploads", 0, 0), ("one", 1, 2), ("none", 0, 0), ("three", 3, 6), ("bloom", 0, 0), ("tone mapping", 0, 0)];
    assert_eq!(counts, expected);
    let times: Vec<_> = passes.iter().map(|pass| pass.gpu_time.unwrap()).collect();
    assert!(times[3..].iter().all(|time| !time.is_zero()) && times.iter().sum::<Duration>() < elapsed, "{times:?}");
}

#[test]
fn passes_are_reported_a_frame_late_unless_the_frame_is_waited_for() {
    let mut stage = Stage::with_options(1, |options| options.profiling = true);
    let reported = |stage: &Stage| stage.renderer.pass_statistics().last().map(|pass| pass.label);
    for (label, expected) in [("a", None), ("b", Some("a")), ("c", Some("b"))] {
        stage.passes[0].label = label;
        stage.render(|_| ()).unwrap();
        assert_eq!(reported(&stage), expected);
    }
    stage.renderer.finish().unwrap();
    assert_eq!(reported(&stage), Some("c"));
}

#[test]
fn memory_counts_from_a_creation_until_the_device_is_done_with_it() {
    let mut stage = Stage::new(1);
    let settled = |stage: &mut Stage| [0; 3].map(|_| (stage.picture(), stage.renderer.statistics()).1)[2];
    let before = settled(&mut stage).allocated_bytes;
    let target = stage.renderer.create_target(UVec2::splat(512), TargetFormat::Rgba8, &Sampler::default()).unwrap();
    let held = settled(&mut stage);
    assert!(
        (1 << 20..5 << 18).contains(&(held.allocated_bytes - before)) && held.reserved_bytes >= held.allocated_bytes
    );
    stage.renderer.free_texture(target);
    assert_eq!(stage.renderer.allocated_bytes(), held.allocated_bytes);
    stage.renderer.finish().unwrap();
    assert_eq!(stage.renderer.allocated_bytes(), before);
}
