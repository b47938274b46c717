//! The game loop, on input and time that the tests supply.

use kulisse::audio::Silence;
use kulisse::game::{Game, GameLoop, GamepadId, InputEvent, Key, MouseButton, PadAxis, PadButton};
use kulisse::glam::{Vec2, vec2};
use kulisse::graph::NodeBuilder;
use kulisse::{Error, Scene};

struct Rig(Scene, GameLoop);

impl Rig {
    /// A button of 100 pixels each way fills the top left corner.
    fn new(fixed_step: Option<f64>) -> Self {
        let mut scene = Scene::new();
        let button = NodeBuilder::new("Button").with("id", "b").with("anchor", "TOP_LEFT").with("scaleFactor", 100);
        scene.spawn(scene.root(), &NodeBuilder::new("Overlay").child(button)).unwrap();
        Self(scene, GameLoop::new(fixed_step))
    }

    /// What `look` makes of each tick that follows the events.
    fn play<T>(&mut self, events: &[InputEvent], seconds: f64, look: impl Fn(&mut Game<'_>) -> T) -> Vec<T> {
        let (Self(scene, game), mut seen) = (self, Vec::new());
        events.iter().for_each(|&event| game.feed(scene, event));
        let hook = |game: &mut Game<'_>| {
            seen.push(look(game));
            Ok(())
        };
        game.advance(scene, seconds, &mut Silence::new(), hook).unwrap();
        seen
    }
}

#[test]
fn a_key_is_pressed_once_held_and_released_once() {
    let (mut rig, [down, up]) = (Rig::new(None), [true, false].map(|is_down| InputEvent::Key(Key::W, is_down)));
    let look = |Game { input, .. }: &mut Game<'_>| {
        [input.keys.pressed(Key::W), input.keys.held(Key::W), input.keys.released(Key::W)]
    };
    let ticks: [(&[_], _); 6] = [
        (&[down], [true, true, false]),
        (&[down], [false, true, false]),
        (&[up], [false, false, true]),
        (&[up], [false; 3]),
        (&[down, up], [true, false, true]),
        (&[down, InputEvent::FocusLost], [true, false, true]),
    ];
    ticks.into_iter().for_each(|(events, expected)| assert_eq!(rig.play(events, 0.1, look), [expected], "{events:?}"));
}

#[test]
fn a_fixed_step_keeps_the_remainder_and_shows_input_to_one_tick() {
    let mut rig = Rig::new(Some(0.25));
    let look = |game: &mut Game<'_>| (game.time, game.seconds, game.input.wheel.y, game.input.motion.x);
    assert_eq!(rig.play(&[InputEvent::Wheel(Vec2::Y), InputEvent::Motion(Vec2::X)], 0.2, look), []);
    assert_eq!(rig.play(&[InputEvent::Wheel(Vec2::Y)], 0.4, look), [(0.0, 0.25, 2.0, 1.0), (0.25, 0.25, 0.0, 0.0)]);
    assert_eq!(rig.play(&[], 0.15, look), [(0.5, 0.25, 0.0, 0.0)]);
    assert_eq!([1e12, f64::MAX, 0.5].map(|seconds| rig.play(&[], seconds, look).len()), [256, 256, 2]);
}

#[test]
fn a_button_consumes_its_click_unless_the_cursor_is_captured() {
    let mut rig = Rig::new(None);
    let button = rig.0.find("b").unwrap();
    let click = |x| {
        [
            InputEvent::Cursor(Some(vec2(x, 50.0))),
            InputEvent::Mouse(MouseButton::Left, true),
            InputEvent::Mouse(MouseButton::Left, false),
        ]
    };
    let look = |game: &mut Game<'_>| {
        [
            game.clicked(button),
            game.input.mouse.pressed(MouseButton::Left),
            game.input.mouse.released(MouseButton::Left),
        ]
    };
    assert_eq!(rig.play(&click(99.0), 0.1, look), [[true, false, false]]);
    assert_eq!(rig.play(&click(101.0), 0.1, look), [[false, true, true]]);
    assert_eq!(rig.play(&[&click(99.0)[..2], &[InputEvent::FocusLost]].concat(), 0.1, look), [[false; 3]]);
    rig.1.window.captures_cursor = true;
    assert_eq!(rig.play(&click(99.0), 0.1, look), [[false, true, true]]);
}

#[test]
fn a_gamepad_that_is_taken_away_releases_its_buttons() {
    let (mut rig, id) = (Rig::new(None), GamepadId(3));
    let look = |game: &mut Game<'_>| {
        let pad = game.input.gamepads.first()?;
        Some((pad.buttons.held(PadButton::South), pad.buttons.released(PadButton::South), pad.axis(PadAxis::RightY)))
    };
    let events = [InputEvent::PadButton(id, PadButton::South, true), InputEvent::PadAxis(id, PadAxis::RightY, -0.5)];
    assert_eq!(rig.play(&events, 0.1, look), [Some((true, false, -0.5))]);
    assert_eq!(rig.play(&[InputEvent::PadConnected(id, false)], 0.1, look), [Some((false, true, 0.0))]);
    assert_eq!(rig.play(&[], 0.1, look), [None]);
}

#[test]
fn keys_and_gamepads_steer_alike_and_never_faster_than_one() {
    let (key, id) = (|key| InputEvent::Key(key, true), GamepadId(0));
    let cases: [(&[_], _); 6] = [
        (&[key(Key::Left), key(Key::A)], vec2(-1.0, 0.0)),
        (&[key(Key::W), key(Key::Right)], Vec2::splat(0.5_f32.sqrt())),
        (&[key(Key::S), key(Key::Up)], Vec2::ZERO),
        (&[InputEvent::PadButton(id, PadButton::Down, true)], vec2(0.0, -1.0)),
        (&[InputEvent::PadAxis(id, PadAxis::LeftX, 0.25)], vec2(0.25, 0.0)),
        (&[InputEvent::PadAxis(id, PadAxis::LeftY, 0.75), key(Key::D)], vec2(0.8, 0.6)),
    ];
    for (events, expected) in cases {
        let found = Rig::new(None).play(events, 0.1, |game| game.input.direction())[0];
        assert!(found.abs_diff_eq(expected, 1e-6), "{events:?} gives {found}");
    }
}

#[test]
fn a_press_on_any_gamepad_and_the_loss_of_focus_are_seen_by_one_tick() {
    let second = InputEvent::PadButton(GamepadId(1), PadButton::Start, true);
    let events = [InputEvent::PadConnected(GamepadId(0), true), second, InputEvent::FocusLost];
    let look = |Game { input, .. }: &mut Game<'_>| {
        [input.pad_pressed(PadButton::Start), input.has_lost_focus, input.pad_pressed(PadButton::South)]
    };
    assert_eq!(Rig::new(Some(0.25)).play(&events, 0.5, look), [[true, true, false], [false; 3]]);
}

#[test]
fn quitting_or_an_error_ends_the_ticks() {
    assert_eq!(Rig::new(Some(0.25)).play(&[], 1.0, |game| game.window.quit()).len(), 1);
    let Rig(mut scene, mut game) = Rig::new(None);
    let outcome = game.advance(&mut scene, 1.0, &mut Silence::new(), |_| Err("out of coins".into()));
    assert!(matches!(outcome, Err(Error::Game(cause)) if cause.to_string() == "out of coins"));
}
