//! The game loop without its window: input comes in, and a hook and the scene take turns.

mod cameras;
mod input;
mod keys;

pub use cameras::LevelCameras;
pub use input::{Gamepad, GamepadId, Input, InputEvent, Switches};
pub use keys::{Key, MouseButton, PadAxis, PadButton};
use kulisse_graph::{Event, NodeId, Scene};
use kulisse_resource::audio::{AudioError, AudioOutput, BusChange, Fade};

use crate::Error;

/// What a hook returns. An error ends the game.
pub type HookResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// A machine that cannot keep up with the fixed step slows the game down, rather than falling ever further behind.
const MOST_STEPS: u32 = 256;

/// What a hook works with in one tick.
#[non_exhaustive]
pub struct Game<'a> {
    /// The scene, which is updated after the hook.
    pub scene: &'a mut Scene,
    /// What the player has done since the last tick.
    pub input: &'a Input,
    /// What has happened in the scene since the last tick.
    pub events: &'a [Event],
    /// What the window should be like.
    pub window: &'a mut Window,
    /// The length of this tick.
    pub seconds: f64,
    /// The sum of the ticks before it.
    pub time: f64,
    audio: &'a mut dyn AudioOutput,
}

impl Game<'_> {
    /// Whether a button has been clicked since the last tick.
    pub fn clicked(&self, button: NodeId) -> bool {
        self.events.contains(&Event::Clicked(button))
    }

    /// Changes the volume, the filter or the effects of a bus, from this tick on and over `fade` seconds.
    pub fn change_bus(&mut self, bus: &str, change: BusChange, fade: impl Into<Fade>) -> Result<(), AudioError> {
        self.audio.change_bus(self.time, bus, change, fade.into())
    }
}

/// What a game asks of its window. Changes take effect after the tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// The title.
    pub title: String,
    /// Whether it covers its screen, without a border.
    pub is_full_screen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Hides the cursor and holds it in the window. Buttons then ignore it; read [`Input::motion`].
    pub captures_cursor: bool,
    is_open: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self { title: "Kulisse".to_owned(), is_full_screen: false, vsync: true, captures_cursor: false, is_open: true }
    }
}

impl Window {
    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.is_open = false;
    }

    /// Whether nobody has asked to [quit](Self::quit).
    pub fn is_open(&self) -> bool {
        self.is_open
    }
}

/// Runs a game on input and time that you supply: for tests, replays, or a window of your own.
///
/// ```
/// use kulisse::game::{GameLoop, InputEvent, Key};
///
/// let (mut scene, mut game_loop, mut jumps) = (kulisse::Scene::new(), GameLoop::new(Some(0.25)), 0);
/// game_loop.feed(&mut scene, InputEvent::Key(Key::Space, true));
/// game_loop.advance(&mut scene, 1.1, &mut kulisse::audio::Silence::new(), |game| {
///     jumps += u32::from(game.input.keys.pressed(Key::Space));
///     Ok(())
/// })?;
/// assert_eq!((jumps, scene.time()), (1, 1.0));
/// # Ok::<(), kulisse::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct GameLoop {
    /// What the hook has asked for.
    pub window: Window,
    input: Input,
    events: Vec<Event>,
    fixed_step: Option<f64>,
    /// Time that has not made a whole step yet.
    remainder: f64,
}

impl GameLoop {
    /// With a `fixed_step` above 0, every tick is that many seconds long. Otherwise each advance is one tick.
    pub fn new(fixed_step: Option<f64>) -> Self {
        Self { fixed_step: fixed_step.filter(|step| step.is_normal() && *step > 0.0), ..Self::default() }
    }

    /// Takes in what the player has done. A left click that a button of the scene catches goes no further.
    pub fn feed(&mut self, scene: &mut Scene, event: InputEvent) {
        let is_free = !self.window.captures_cursor;
        let is_caught = match event {
            InputEvent::Mouse(MouseButton::Left, true) => is_free && scene.press_pointer(),
            InputEvent::Mouse(MouseButton::Left, false) => scene.release_pointer(),
            InputEvent::FocusLost => {
                // Away from every button, so that this is no click.
                scene.move_pointer(None);
                scene.release_pointer();
                false
            }
            _ => false,
        };
        if !is_caught {
            self.input.apply(event);
        }
        self.point(scene);
    }

    /// Lets `seconds` pass. Each tick calls `hook`, updates the scene and plays its sound.
    ///
    /// With a fixed step there may be no tick, or several. Each press, release and event is seen by exactly one.
    pub fn advance(
        &mut self,
        scene: &mut Scene,
        seconds: f64,
        audio: &mut dyn AudioOutput,
        mut hook: impl FnMut(&mut Game<'_>) -> HookResult,
    ) -> Result<(), Error> {
        let (ticks, seconds) = self.divide(if seconds.is_finite() { seconds.max(0.0) } else { 0.0 });
        for _ in 0..ticks {
            if !self.window.is_open {
                break;
            }
            self.events.clear();
            self.events.extend(scene.take_events());
            let (input, events, window, time) = (&self.input, &self.events, &mut self.window, scene.time());
            hook(&mut Game { scene, input, events, audio, window, seconds, time }).map_err(Error::Game)?;
            self.input.end_tick();
            self.point(scene);
            scene.update(seconds);
            scene.play_audio(audio)?;
        }
        Ok(())
    }

    /// Ends a tick without a hook or an update, and says whether a key has gone down in it.
    #[cfg(feature = "cli")]
    pub(crate) fn skip_tick(&mut self, key: Key) -> bool {
        let was_pressed = self.input.keys.pressed(key);
        self.input.end_tick();
        was_pressed
    }

    fn point(&self, scene: &mut Scene) {
        scene.move_pointer(self.input.cursor.filter(|_| !self.window.captures_cursor));
    }

    /// The number of ticks, and the length of each.
    fn divide(&mut self, seconds: f64) -> (u32, f64) {
        let Some(step) = self.fixed_step else { return (1, seconds) };
        let due = (self.remainder + seconds).min(f64::from(MOST_STEPS) * step);
        // Three times 0.1 is a hair off 0.3, and must not lose a step for that.
        let steps = (due / step + 1e-9).floor();
        self.remainder = due - steps * step;
        (steps as u32, step)
    }
}
