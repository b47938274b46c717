//! The sample game, played without a window, and judged by what a player sees and hears.

mod endurance;
#[path = "../../examples/tumble/logic/mod.rs"]
mod logic;

use kulisse::Scene;
use kulisse::audio::{Feed, Mixer, Settings};
use kulisse::game::{GameLoop, GamepadId, InputEvent, Key, MouseButton, PadAxis, PadButton};
use kulisse::glam::{UVec2, Vec3, vec2};
use kulisse::graph::nodes::{Switch, TextGeometry};

use crate::support::*;

const FRAME: f64 = 1.0 / 30.0;

struct Player {
    scene: Scene,
    game_loop: GameLoop,
    game: logic::Tumble,
    mixer: Mixer,
    feed: Feed,
}

impl Player {
    fn new() -> Self {
        Self::of(kulisse::load([format!("{EXAMPLES}/tumble.murlres")]).unwrap().scene)
    }

    fn of(mut scene: Scene) -> Self {
        scene.set_viewport(UVec2::new(1280, 720), 1.0);
        let game = logic::Tumble::new(&mut scene, fastrand::Rng::with_seed(1)).unwrap();
        let (mixer, feed) = Mixer::offline(&Settings::default());
        Self { scene, game_loop: GameLoop::new(Some(logic::STEP)), game, mixer, feed }
    }

    /// Lets a frame pass after the events, and gives its sound.
    fn frame(&mut self, events: &[InputEvent]) -> Vec<[f32; 2]> {
        events.iter().for_each(|&event| self.game_loop.feed(&mut self.scene, event));
        self.game_loop.advance(&mut self.scene, FRAME, &mut self.mixer, |game| self.game.tick(game)).unwrap();
        let mut sound = vec![[0.0; 2]; (FRAME * f64::from(self.mixer.rate())).round() as usize];
        self.feed.fill(&mut sound);
        sound
    }

    fn wait(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        (0..(seconds / FRAME).round() as u32).flat_map(|_| self.frame(&[])).collect()
    }

    fn tap(&mut self, key: Key) {
        self.frame(&[InputEvent::Key(key, true), InputEvent::Key(key, false)]);
    }

    /// Clicks a button where it lies on the screen.
    fn click(&mut self, button: &str) {
        let place = self.place(button);
        let cursor = InputEvent::Cursor(Some(vec2(640.0 + place.x, 360.0 - place.y)));
        self.frame(&[cursor, InputEvent::Mouse(MouseButton::Left, true), InputEvent::Mouse(MouseButton::Left, false)]);
    }

    /// Holds the arrows that lead along `way`, which is asked anew in each frame. Gives the sound of the last one.
    #[track_caller]
    fn steer_until(&mut self, way: impl Fn(&Self) -> Vec3, is_done: impl Fn(&Self) -> bool) -> Vec<[f32; 2]> {
        for _ in 0..300 {
            let way = way(self);
            let arrows = [(Key::Left, -way.x), (Key::Right, way.x), (Key::Up, -way.z), (Key::Down, way.z)];
            let sound = self.frame(&arrows.map(|(key, share)| InputEvent::Key(key, share > 0.3)));
            if is_done(self) {
                arrows.iter().for_each(|&(key, _)| self.game_loop.feed(&mut self.scene, InputEvent::Key(key, false)));
                return sound;
            }
        }
        panic!("ten seconds were not enough");
    }

    fn catch_star(&mut self) -> Vec<[f32; 2]> {
        let score = self.text("/score");
        self.steer_until(|player| player.place("/star") - player.place("/player"), |it| it.text("/score") != score)
    }

    fn place(&self, path: &str) -> Vec3 {
        self.scene.world_transform(self.scene.find(path).unwrap()).unwrap().translation.into()
    }

    fn text(&self, path: &str) -> String {
        let label = self.scene.find_typed::<TextGeometry>(path).unwrap();
        self.scene.get(label).unwrap().text().unwrap_or_default().to_owned()
    }

    fn children(&self, path: &str) -> Vec<kulisse::graph::NodeId> {
        self.scene.children(self.scene.find(path).unwrap()).unwrap().collect()
    }

    fn shows(&self, screen: &str) -> bool {
        let index = self.scene.get(self.scene.find_typed::<Switch>("/screens").unwrap()).unwrap().index().unwrap();
        self.children("/screens")[index as usize] == self.scene.find(screen).unwrap()
    }

    fn hearts(&self) -> usize {
        let is_visible = |&heart: &_| self.scene.attribute(heart, "visible").unwrap() == true.into();
        self.children("/hearts").into_iter().filter(is_visible).count()
    }
}

/// The amplitude of the left channel at one frequency, by a term of the Fourier transform.
fn amplitude(sound: &[[f32; 2]], hertz: f32) -> f32 {
    let phase = |index| kulisse::glam::Vec2::from_angle(std::f32::consts::TAU * hertz * index as f32 / 48_000.0);
    let terms = sound.iter().enumerate().map(|(index, [left, _])| phase(index) * left);
    2.0 * terms.sum::<kulisse::glam::Vec2>().length() / sound.len() as f32
}

/// The mean step from one sample to the next, which high notes make large.
fn brightness(sound: &[[f32; 2]]) -> f32 {
    sound.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).sum::<f32>() / sound.len() as f32
}

#[test]
fn its_package_has_no_faults() {
    Desk::new().run_on("check --deny-warnings", format!("{EXAMPLES}/tumble.murlres")).succeeds_quietly();
}

#[test]
fn it_is_played_from_the_menu_to_its_end_and_again() {
    let mut player = Player::new();
    player.wait(0.1);
    assert!(player.shows("/menu"));
    player.click("/menu/go");
    assert!(player.shows("/playing"));
    assert_eq!((player.text("/score"), player.hearts()), ("0".into(), 3));

    player.catch_star();
    assert_eq!((player.text("/score"), player.children("/bursts").len()), ("10".into(), 1));
    player.catch_star();
    assert_eq!([player.text("/score"), player.text("/streak")], ["30", "2 in a row"]);

    // He is still rolling, and the sparks still fly.
    player.tap(Key::Escape);
    let places = |player: &Player| (player.place("/player"), player.children("/bursts"));
    let before = places(&player);
    player.wait(1.5);
    assert!(player.shows("/paused") && places(&player) == before);
    player.click("/paused/go");
    assert!(player.shows("/playing") && player.place("/player") != before.0);

    for hearts in [2, 1, 0] {
        player.steer_until(|_| Vec3::X, |player| player.hearts() == hearts);
    }
    let score = player.text("/score");
    assert!(player.shows("/over"));
    assert_eq!(player.text("/over/result"), format!("{score} points\nYour best is {score}"));

    player.wait(1.1);
    player.tap(Key::Enter);
    assert!(player.shows("/playing"));
    assert_eq!((player.text("/score"), player.hearts(), player.place("/player")), ("0".into(), 3, Vec3::ZERO));
    assert_eq!([player.children("/bullies"), player.children("/bursts")], [[]; 2]);

    player.frame(&[InputEvent::FocusLost]);
    assert!(player.game_loop.window.is_open());
    player.click("/paused/quit");
    assert!(!player.game_loop.window.is_open());
    assert!(player.scene.take_diagnostics().is_empty());
}

#[test]
fn bullies_shove_an_idle_player_out_of_the_ring() {
    let mut player = Player::new();
    player.tap(Key::Enter);
    assert!((0..30).any(|_| {
        player.wait(1.0);
        player.hearts() == 2
    }));
}

#[test]
fn a_dash_rams_a_bully_out_of_the_ring_for_fifty_points() {
    let mut player = Player::new();
    player.tap(Key::Enter);
    player.steer_until(|_| Vec3::ZERO, |player| !player.children("/bullies").is_empty());
    let node = player.children("/bullies")[0];
    let bully = |player: &Player| player.scene.transform(node).unwrap().translation;
    player.steer_until(|_| Vec3::ZERO, |player| bully(player).length() < 3.0);

    let pad = GamepadId(0);
    let stick = |way: Vec3| {
        [(PadAxis::LeftX, way.x), (PadAxis::LeftY, -way.z)].map(|(axis, it)| InputEvent::PadAxis(pad, axis, it))
    };
    player.frame(&stick(bully(&player).normalize()));
    player.frame(&[InputEvent::PadButton(pad, PadButton::South, true)]);
    player.frame(&stick(Vec3::ZERO));
    player.steer_until(|_| Vec3::ZERO, |player| bully(player).y < 0.0);
    assert_eq!((player.text("/score"), player.hearts()), ("50".into(), 3));
}

#[test]
fn the_music_is_muffled_in_a_pause() {
    let [playing, paused] = [Key::X, Key::P].map(|key| {
        let mut player = Player::new();
        player.tap(Key::Enter);
        player.tap(key);
        player.wait(0.5);
        brightness(&player.wait(1.0))
    });
    assert!(0.0 < paused && paused < playing / 2.0, "{paused} against {playing}");
}

#[test]
fn each_star_of_a_streak_chimes_a_step_higher() {
    let mut player = Player::new();
    player.mixer.bus("music").unwrap().set_volume(0.0, 0.0);
    player.tap(Key::Enter);
    assert!(player.wait(0.2).as_flattened().iter().all(|&sample| sample == 0.0));

    // The chime begins on F, and the scale goes on to G.
    let (f, g) = (698.5, 784.0);
    for (heard, unheard) in [(f, g), (g, f)] {
        let sound = [player.catch_star(), player.wait(0.1)].concat();
        assert!(amplitude(&sound, heard) > 0.05 + 2.0 * amplitude(&sound, unheard), "{heard} Hz is missing");
    }
}
