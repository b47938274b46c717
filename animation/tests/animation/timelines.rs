use kulisse_animation::{Timeline, TimelineSettings, TimelineState};

use crate::random::Random;

fn running(settings: TimelineSettings) -> Timeline {
    let mut timeline = Timeline::default();
    timeline.start_with(settings);
    timeline
}

/// An intro from 0 to 1, loops from 1 to 3, and an outro from 3 to 4.
fn phased(loops: i32) -> TimelineSettings {
    let mut settings = TimelineSettings::once(0.0, 4.0);
    (settings.loops, settings.loop_start, settings.loop_end) = (loops, Some(1.0), Some(3.0));
    settings
}

fn after(timeline: &mut Timeline, dt: f64) -> (f64, u32) {
    timeline.advance(dt);
    (timeline.time(), timeline.current_loop())
}

/// Delay, duration, from and to.
fn pieces(timeline: &Timeline) -> Vec<[f64; 4]> {
    timeline.stretches().map(|piece| [piece.delay, piece.duration, piece.from, piece.to]).collect()
}

#[test]
fn nothing_moves_until_it_is_started() {
    let mut timeline = Timeline::new(TimelineSettings::once(1.0, 2.0));
    assert_eq!(after(&mut timeline, 0.5), (1.0, 0));
    assert!(pieces(&timeline).is_empty() && !timeline.has_passed_time(1.0) && !timeline.has_passed_time(0.0));
}

#[test]
fn every_step_size_reaches_the_end_exactly_and_on_time() {
    for (dt, ticks) in [(0.016, 63), (0.1, 10), (1.0 / 60.0, 60), (0.3, 4), (5.0, 1)] {
        for loops in [0, 1] {
            let mut settings = TimelineSettings::once(0.0, 1.0);
            settings.loops = loops;
            let mut timeline = running(settings);
            for _ in 0..ticks {
                assert!(timeline.is_running() && !timeline.was_running());
                timeline.advance(dt);
            }
            assert_eq!(
                (timeline.time(), timeline.state(), timeline.was_running()),
                (1.0, TimelineState::Stopped, true)
            );
            timeline.advance(dt);
            assert!(!timeline.was_running());
        }
    }
}

#[test]
fn intro_loops_and_outro_follow_each_other() {
    let mut timeline = running(phased(2));
    let places = [0.5, 1.0, 1.5, 1.5, 1.0, 1.0].map(|dt| after(&mut timeline, dt));
    assert_eq!(places, [(0.5, 0), (1.5, 1), (1.0, 2), (2.5, 2), (3.5, 3), (4.0, 3)]);
    assert_eq!(after(&mut running(phased(0)), 3.5), (3.5, 0));
}

#[test]
fn the_start_loop_skips_what_comes_before_it() {
    for (start_loop, place) in [(1, (1.0, 1)), (2, (1.0, 2)), (9, (3.0, 3))] {
        let mut settings = phased(2);
        settings.start_loop = start_loop;
        assert_eq!(after(&mut running(settings), 0.0), place);
    }
}

#[test]
fn an_end_before_the_start_runs_backward() {
    let mut timeline = running(TimelineSettings::looping(2.0, 0.0));
    assert_eq!((after(&mut timeline, 2.5), timeline.state()), ((1.5, 2), TimelineState::RunningBackward));
    assert_eq!(pieces(&timeline), [[0.0, 2.0, 2.0, 0.0], [2.0, 0.5, 2.0, 1.5]]);
}

#[test]
fn a_negative_speed_retraces_the_way() {
    let mut settings = phased(2);
    let mut timeline = running(settings);
    timeline.advance(5.5);
    settings.time_scale = -1.0;
    timeline.set_settings(settings);
    assert_eq!([1.0, 2.0, 2.0, 2.0].map(|dt| after(&mut timeline, dt)), [(2.5, 2), (2.5, 1), (0.5, 0), (0.0, 0)]);
    assert!(timeline.was_running());
}

#[test]
fn one_tick_spans_any_number_of_loops() {
    let mut timeline = running(phased(1_000_000));
    assert_eq!(after(&mut timeline, 1_000_001.5), (1.5, 500_001));
    let listed = pieces(&timeline);
    assert_eq!((listed.len(), listed[0][2], listed[7][3]), (8, 0.0, 1.5));
    assert!((listed[7][0] - 1_000_001.0).abs() < 1e-6);
    assert!(timeline.has_passed_loop(500_000) && !timeline.has_passed_loop(500_001));
    assert_eq!(after(&mut timeline, f64::INFINITY), (4.0, 1_000_001));
}

#[test]
fn loops_of_no_length_are_skipped_or_hold_for_ever() {
    let mut settings = phased(5);
    settings.loop_end = Some(1.0);
    assert_eq!(after(&mut running(settings), 1.5), (1.5, 6));
    settings.loops = -1;
    let mut endless = running(settings);
    assert_eq!((after(&mut endless, 1.5), endless.is_running()), ((1.0, 1), true));
    assert_eq!(pieces(&endless), [[0.0, 1.0, 0.0, 1.0]]);
}

#[test]
fn pause_stall_stop_rewind_and_reset_each_do_their_part() {
    let mut timeline = running(TimelineSettings::once(0.0, 9.0));
    timeline.advance(1.0);
    timeline.pause();
    assert_eq!((after(&mut timeline, 1.0).0, timeline.state()), (1.0, TimelineState::Paused));
    timeline.start();
    timeline.stall();
    assert_eq!([1.0, 1.0].map(|dt| after(&mut timeline, dt).0), [1.0, 2.0]);
    timeline.rewind();
    assert_eq!(after(&mut timeline, 3.0).0, 3.0);
    timeline.stop();
    assert_eq!((timeline.time(), timeline.was_running()), (3.0, true));
    timeline.reset();
    assert_eq!((timeline.time(), timeline.was_running()), (0.0, false));
}

#[test]
fn the_last_tick_is_reported_even_after_an_automatic_rewind() {
    let mut settings = TimelineSettings::once(0.0, 1.0);
    (settings.auto_rewind, settings.time_scale) = (true, 2.0);
    let mut timeline = running(settings);
    assert_eq!(after(&mut timeline, 3.0).0, 0.0);
    assert!(timeline.was_running() && timeline.has_passed_time(1.0));
    assert_eq!(pieces(&timeline), [[0.0, 0.5, 0.0, 1.0]]);
}

#[test]
fn settings_apply_at_once() {
    let mut timeline = running(TimelineSettings::once(0.0, 9.0));
    timeline.set_settings(TimelineSettings::once(2.0, 9.0));
    assert_eq!(after(&mut timeline, 3.0).0, 5.0);
    timeline.set_settings(TimelineSettings::looping(0.0, 6.0));
    assert_eq!(after(&mut timeline, 2.0), (1.0, 2));
    timeline.set_settings(TimelineSettings::once(0.0, 0.5));
    assert_eq!((timeline.time(), timeline.settings()), (0.5, TimelineSettings::once(0.0, 0.5)));
}

#[test]
fn seeking_finds_the_phase() {
    let mut timeline = running(phased(2));
    for (time, place) in [(2.0, (2.0, 1)), (f64::NAN, (2.0, 1)), (9.0, (4.0, 3)), (2.0, (2.0, 2)), (-1.0, (0.0, 0))] {
        timeline.seek(time);
        assert_eq!((timeline.time(), timeline.current_loop()), place);
    }
}

#[test]
fn each_crossing_is_reported_once() {
    for dt in [0.25, 0.3, 1.0, 1.7] {
        let mut timeline = running(phased(3));
        let mut counts = [0; 6];
        for _ in 0..40 {
            timeline.advance(dt);
            for (count, time) in counts.iter_mut().zip([0.0, 1.0, 2.0, 3.0, 4.0, 5.0]) {
                *count += u32::from(timeline.has_passed_time(time));
            }
        }
        assert_eq!(counts, [1, 3, 3, 3, 1, 0], "in steps of {dt}");
    }
}

#[test]
fn stretches_join_exactly_and_add_up_to_the_whole_course() {
    let mut random = Random(3);
    for _ in 0..200 {
        let mut settings = phased(4);
        settings.time_scale = f64::from(1.5 + random.signed(1.0));
        let mut timeline = running(settings);
        let (mut time, mut seconds, mut jumps) = (0.0, 0.0, 0);
        while timeline.is_running() {
            timeline.advance(f64::from(random.signed(3.0).abs()));
            let mut delay = 0.0;
            for (index, piece) in timeline.stretches().enumerate() {
                if piece.from != time || index > 0 {
                    assert_eq!((time, piece.from), (3.0, 1.0));
                    jumps += 1;
                }
                assert!((piece.delay - delay).abs() < 1e-12);
                assert!((piece.to - piece.from - piece.duration * settings.time_scale).abs() < 1e-12);
                (time, delay) = (piece.to, delay + piece.duration);
            }
            seconds += delay;
        }
        assert_eq!((time, jumps), (4.0, 3));
        assert!((seconds * settings.time_scale - 10.0).abs() < 1e-12);
    }
}

#[test]
fn no_input_takes_the_time_out_of_its_range() {
    let numbers = [0.0, -0.0, 0.1, 1.0, -2.5, 3.0, 5e-324, 1e-300, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];
    let mut random = Random(4);
    let mut timeline = Timeline::default();
    for _ in 0..200_000 {
        match random.below(8) {
            0 => {
                let mut settings = TimelineSettings::once(random.pick(&numbers), random.pick(&numbers));
                settings.loops = random.pick(&[0, 1, 3, -1, i32::MAX, i32::MIN]);
                settings.start_loop = random.pick(&[0, 1, u32::MAX]);
                (settings.loop_start, settings.loop_end) = (Some(random.pick(&numbers)), Some(random.pick(&numbers)));
                (settings.time_scale, settings.auto_rewind) = (random.pick(&numbers), random.one_in(2));
                timeline.set_settings(settings);
            }
            1 => timeline.seek(random.pick(&numbers)),
            2 => timeline.start(),
            _ => timeline.advance(random.pick(&numbers)),
        }
        let TimelineSettings { start_time, end_time, .. } = timeline.settings();
        assert!((start_time.min(end_time)..=start_time.max(end_time)).contains(&timeline.time()), "{timeline:?}");
        assert!(pieces(&timeline).as_flattened().iter().all(|number| number.is_finite()), "{timeline:?}");
    }
}
