//! The real cpal path. ALSA reads its configuration from the environment, so each test runs itself in a child process.

use std::io::{BufReader, Read};
use std::process::{Child, Command, Stdio};

use kulisse_audio::DeviceOutput;
use kulisse_resource::audio::{AudioOutput, Voice};
use tempfile::NamedTempFile;

use crate::support::*;

const IN_CHILD: &str = "KULISSE_TEST_DEVICE_CHILD";

/// Runs the calling test again, with this ALSA configuration. In that run it gives `None`.
fn rerun_with(configuration: &str) -> Option<(Child, NamedTempFile)> {
    if std::env::var_os(IN_CHILD).is_some() {
        return None;
    }
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, configuration).unwrap();
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .envs([("ALSA_CONFIG_PATH", file.path().as_os_str()), (IN_CHILD, "1".as_ref())])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    Some((child.unwrap(), file))
}

#[test]
fn the_device_gets_every_sample_unchanged() {
    let samples: Vec<i16> = (1..=3000).map(|index| if index % 2 == 0 { index } else { -index }).collect();
    // Descriptor 2 is a pipe to the parent, which paces the device and keeps it off the disk.
    let Some((mut child, _file)) = rerun_with("pcm.!default { type file slave.pcm { type null } file 2 format raw }")
    else {
        let mut device = DeviceOutput::open().unwrap();
        device.play(0.0, &Voice::new(&[load(&wav(48_000, 2, 16, &samples))])).unwrap();
        device.advance(0.0).unwrap();
        // The device plays on until the parent has heard enough, or has gone.
        std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
        return;
    };

    // This device takes anything, and cpal then chooses stereo floats at 48 kHz.
    let mut pipe = BufReader::new(child.stderr.take().unwrap());
    let played = std::iter::from_fn(|| {
        let mut bytes = [0; 4];
        pipe.read_exact(&mut bytes).ok().map(|()| f32::from_ne_bytes(bytes) * 32_768.0)
    });
    let played: Vec<_> = played.take(1 << 29).skip_while(|&sample| sample == 0.0).take(3002).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(played.iter().copied().eq(samples.into_iter().chain([0, 0]).map(f32::from)), "{played:?}");
}

#[test]
fn without_a_sound_card_opening_fails_and_prints_nothing() {
    let Some((child, _file)) = rerun_with("") else {
        return assert!(DeviceOutput::open().is_err());
    };
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}
