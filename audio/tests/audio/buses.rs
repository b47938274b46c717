use std::sync::Arc;

use crate::support::*;

#[test]
fn a_bus_scales_its_own_voices_and_the_master_all() {
    let played = record(3000, |mixer| {
        mixer.play(&steady(0.25)).unwrap();
        mixer.play(Voice::new(&steady(0.5)).on_bus("music")).unwrap();
        mixer.bus("music").unwrap().at(at(100)).set_volume(0.0, at(1000));
        mixer.bus(MASTER).unwrap().at(at(2000)).set_volume(2.0, 0.0);
    });
    assert_follows(&left(&played), 1e-6, |frame| {
        0.75 - 0.5 * share(frame, 100, 1000) + 0.25 * share(frame, 2000, RAMP)
    });
}

#[test]
fn the_filter_has_the_response_of_a_butterworth() {
    for hertz in [100.0, 1000.0, 2000.0, 8000.0] {
        let played = record(9600, |mixer| {
            mixer.bus("wall").unwrap().set_low_pass(1000.0, 0.0);
            mixer.play(Voice::new(&mono(48_000, &cosine(0.5, hertz, 48_000, 9600))).on_bus("wall")).unwrap();
        });
        let warped = |hertz: f64| (std::f64::consts::PI * hertz / 48_000.0).tan();
        let expected = 0.5 / (1.0 + (warped(hertz) / warped(1000.0)).powi(4)).sqrt();
        let (found, _) = tone_in(&left(&played[4800..]), hertz);
        assert!((found / expected - 1.0).abs() < 1e-3, "{found} at {hertz} Hz, not {expected}");
    }
}

#[test]
fn the_filter_comes_and_goes_without_a_step_and_open_it_changes_nothing() {
    let tone = cosine(0.5, 50.0, 48_000, 12_000);
    let played = left(&record(12_000, |mixer| {
        mixer.play(&mono(48_000, &tone)).unwrap();
        mixer.master().at(0.02).set_low_pass(40.0, 0.0).at(0.2).set_low_pass(None, 0.0);
    }));
    assert!(played[..960] == tone[..960] && played[9600 + RAMP..] == tone[9600 + RAMP..]);
    assert!(largest_difference(&played, &tone) > 0.3 && largest_step(&played) < 0.02, "{}", largest_step(&played));
}

#[test]
fn effects_run_in_order_fade_in_and_out_and_are_dropped_by_the_mixer() {
    struct Lift(f32, #[expect(dead_code, reason = "it shows when the effect is dropped")] Arc<()>);

    impl Effect for Lift {
        fn prepare(&mut self, rate: u32) {
            self.0 = 12_000.0 / rate as f32;
        }

        fn process(&mut self, frames: &mut [Frame]) {
            frames.iter_mut().for_each(|frame| frame[0] += self.0);
        }
    }

    let ((mut mixer, mut feed), token) = (Mixer::offline(&Settings::default()), Arc::new(()));
    mixer.play(Voice::new(&steady(0.125)).on_bus("cave")).unwrap();
    let mut cave = mixer.bus("cave").unwrap();
    cave.add_effect(Lift(0.0, token.clone()), 0.0).unwrap().at(at(500));
    cave.add_effect(|frames: &mut [Frame]| frames.iter_mut().for_each(|frame| frame[0] *= 2.0), 0.0).unwrap();
    cave.at(at(1000)).clear_effects(at(500));
    assert_follows(&left(&pull(&mut feed, 2000)), 1e-6, |frame| {
        let wet = 1.0 - share(frame, 1000, 500);
        (0.125 + 0.25 * wet) * (1.0 + share(frame, 500, RAMP) * wet)
    });
    assert_eq!(Arc::strong_count(&token), 2);
    mixer.bus("cave").unwrap();
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn too_many_buses_or_effects_are_errors() {
    let (mut mixer, _feed) = Mixer::offline(&Settings::default());
    assert_eq!((0..300).filter(|number| mixer.bus(&number.to_string()).is_ok()).count(), 255);
    assert!(mixer.play(Voice::new(&steady(0.0)).on_bus("late")).unwrap_err().to_string().contains("`late`"));
    assert_eq!((0..20).filter(|_| mixer.master().add_effect(|_: &mut [Frame]| {}, 0.0).is_ok()).count(), 8);
}

#[test]
fn the_limiter_turns_a_loud_tone_down_unbent_and_leaves_the_rest_untouched() {
    let tone = cosine(1.0, 100.0, 48_000, 96_000);
    let played = change(96_000, Voice::new(&mono(48_000, &tone)), |voice| {
        voice.at(0.2).set_volume(4.0, 0.0).at(0.6).set_volume(0.5, 0.0);
    });
    assert!(played.iter().all(|sample| sample.abs() <= 1.0) && played[..9600] == tone[..9600]);
    // Clipping would leave 86% of the power in the tone.
    let (amplitude, share) = tone_in(&played[12_000..24_000], 100.0);
    assert!(amplitude > 0.999 && share > 0.9999, "{amplitude} and {share}");
    assert!(largest_step(&played) < 0.06);
    assert_follows(&played[60_000..], 0.0, |frame| 0.5 * tone[60_000 + frame]);
}
