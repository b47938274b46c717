//! What a debugger sees: names, labels and timestamps.

use glam::UVec2;

use super::driver;
use super::engine::Engine;

#[test]
fn every_object_has_a_name_and_every_pass_a_label() {
    let engine = Engine::new();
    let mut stage = engine.stage(|options| (options.samples, options.profiling) = (4, true));
    stage.renderer.resize(UVec2::splat(4)).unwrap();
    stage.shade_through_a_texture();
    stage.add_a_bit_of_everything();
    stage.passes[0].label = "ä".repeat(40).leak();
    stage.picture();

    let (objects, labels) = driver::with(|driver| (driver.objects.clone(), driver.labels.clone()));
    assert_eq!(labels, ["uploads", &"ä".repeat(31), "pass", "everything", "bloom", "tone mapping"]);
    assert_eq!(objects.iter().filter(|object| object.2.is_none()).collect::<Vec<_>>(), Vec::<&_>::new());
    for name in ["mesh 0, 4 vertices", "mesh 1, 4 vertices", "target 0, 2x2", "texture 1, 1x1", "frame commands"] {
        assert!(objects.iter().any(|object| object.2.as_deref() == Some(name)), "{name}: {objects:?}");
    }
}

#[test]
fn no_timestamp_is_made_or_written_unless_it_is_asked_for() {
    let engine = Engine::new();
    let mut stage = engine.stage(|_| ());
    stage.renderer.resize(UVec2::ONE).unwrap();
    let mut timestamps_when = |is_on| {
        stage.renderer.set_profiling(is_on);
        stage.picture();
        let has_pool = driver::with(|driver| driver.calls.contains(&"vkCreateQueryPool"));
        (
            has_pool,
            driver::with(|driver| std::mem::take(&mut driver.timestamps)),
            stage.renderer.pass_statistics().len(),
        )
    };
    assert_eq!([false, true, false].map(&mut timestamps_when), [(false, 0, 0), (true, 3, 2), (true, 0, 0)]);
}
