use kulisse::game::GameLoop;
use kulisse::graph::{Cue, NodeBuilder};
use kulisse_audio::{BusChange, Settings};
use kulisse_audio::{Fade, Mixer, Voice};

use crate::Result;

pub(crate) fn run() -> Result {
    in_a_game()?;

    let mut mixer = Mixer::open()?;
    let (theme, bell) = (kulisse_audio::load("theme.ogg")?, kulisse_audio::load("bell.wav")?);

    // An introduction of 4 seconds, and then the rest for ever.
    let music = mixer.play(Voice::new(&theme).on_bus("music").with_loop(4.0..))?;
    mixer.play(&bell)?;
    mixer.play_at(mixer.now() + 0.5, Voice::new(&bell).with_pitch(1.5).with_position([3.0, 0.0, -2.0]))?;

    mixer.bus("music")?.set_volume(0.5, 1.0).set_low_pass(800.0, 0.3);
    mixer.voice(music).leave_loop().enqueue(&bell)?.at(60.0).stop(Fade::equal_power(2.0));
    assert!(mixer.is_playing(music));
    Ok(())
}

fn in_a_game() -> Result {
    let mut scene = kulisse::load(["sounds"])?.scene;
    let barrel = scene.spawn(scene.root(), &NodeBuilder::new("Transform"))?;
    let (mut mixer, mut feed) = Mixer::offline(&Settings::default());
    GameLoop::new(None).advance(&mut scene, 0.1, &mut mixer, |game| {
        game.scene.play_sound("sounds:click")?;
        game.scene.play_sound(Cue::new("sounds:boom").at(barrel).on_bus("effects").with_volume(0.8).with_pitch(1.1))?;

        let music = game.scene.play_sound(Cue::new("sounds:theme").on_bus("music").with_loop(..).with_fade_in(2.0))?;
        game.scene.stop_sound(music, 1.5);
        game.change_bus("effects", BusChange::LowPass(Some(600.0)), 0.3)?;
        Ok(())
    })?;
    let mut frames = [[0.0; 2]; 4800];
    feed.fill(&mut frames);
    assert!(frames.iter().any(|&[left, _]| left > 0.1));
    Ok(())
}
