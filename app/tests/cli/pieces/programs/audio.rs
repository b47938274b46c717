use kulisse_audio::{Mixer, Settings, Sound, Voice};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut mixer, mut feed) = Mixer::offline(&Settings::default());
    let hum = Sound::mono("hum", 48_000, [0.25; 4]).ok_or("that is no sound")?.into();
    let click = Sound::stereo("click", 48_000, [[0.5, -0.25]]).ok_or("that is no sound")?.into();
    mixer.play(Voice::new(&hum))?;
    mixer.play_at(2.0 / 48_000.0, Voice::new(&click).with_volume(0.5))?;

    let mut frames = [[0.0; 2]; 5];
    feed.fill(&mut frames);
    assert_eq!(frames, [[0.25; 2], [0.25; 2], [0.5, 0.125], [0.25; 2], [0.0; 2]]);
    Ok(())
}
