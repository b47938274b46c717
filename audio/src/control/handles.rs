//! Changing a voice or a bus.

use std::sync::Arc;

use super::Mixer;
use super::outbox::AT_ONCE;
use crate::glam::Vec3;
use crate::mix::link::Command;
use crate::{AudioError, BusChange, Change, Effect, Fade, LoopRegion, Rolloff, Sound, VoiceId, frame_at};

/// Changes a voice. A `fade` is seconds, a `Duration` or a [`Fade`]; 0.0 means at once, but without a click.
///
/// ```
/// # use kulisse_audio::*;
/// # let (mut mixer, _feed) = Mixer::offline(&Settings::default());
/// # let engine = Sound::mono("engine", 8000, [0.0; 8]).unwrap().into();
/// let engine = mixer.play(Voice::new(&engine).with_loop(..))?;
/// mixer.voice(engine).set_pitch(1.5, 2.0).set_pan(-0.3, 0.0);
/// mixer.voice(engine).at(10.0).stop(Fade::equal_power(1.0));
/// # Ok::<(), AudioError>(())
/// ```
pub struct VoiceMut<'a> {
    mixer: &'a mut Mixer,
    voice: VoiceId,
    frame: i64,
}

impl<'a> VoiceMut<'a> {
    pub(super) fn new(mixer: &'a mut Mixer, voice: VoiceId) -> Self {
        Self { mixer, voice, frame: AT_ONCE }
    }

    /// Has the changes that follow begin on the frame nearest to `time` on the mixer's [clock](Mixer::now).
    pub fn at(&mut self, time: f64) -> &mut Self {
        self.frame = frame_at(time, self.mixer.rate());
        self
    }

    /// Goes to a factor on the amplitude.
    pub fn set_volume(&mut self, volume: f32, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Volume(volume), fade.into())
    }

    /// Goes to a factor on the speed.
    pub fn set_pitch(&mut self, pitch: f32, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Pitch(pitch), fade.into())
    }

    /// Goes to a pan from -1 (left) to 1 (right).
    pub fn set_pan(&mut self, pan: f32, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Pan(pan), fade.into())
    }

    /// Goes to a place. For one that moves in every frame of a game, let the fade be as long as that.
    pub fn set_position(&mut self, position: impl Into<Vec3>, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Position(Some(position.into())), fade.into())
    }

    /// Falls off with distance in another way.
    pub fn set_rolloff(&mut self, rolloff: Rolloff, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Rolloff(rolloff), fade.into())
    }

    /// Fades out, and then stands still.
    pub fn pause(&mut self, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Pause, fade.into())
    }

    /// Goes on after a pause, and fades in.
    pub fn resume(&mut self, fade: impl Into<Fade>) -> &mut Self {
        self.send(Change::Resume, fade.into())
    }

    /// Jumps to so many seconds into the sequence, with a cross-fade of 5 ms.
    pub fn seek(&mut self, seconds: f64) -> &mut Self {
        self.send(Change::Seek(seconds), Fade::default())
    }

    /// Repeats a range of seconds. A voice that is beyond it plays on to its end, and goes back from there.
    pub fn set_loop(&mut self, region: impl Into<LoopRegion>) -> &mut Self {
        self.send(Change::Loop(Some(region.into())), Fade::default())
    }

    /// Plays on past the end of the loop, to that of the sequence.
    pub fn leave_loop(&mut self) -> &mut Self {
        self.send(Change::Loop(None), Fade::default())
    }

    /// Adds a sound to the end of the sequence, without a gap. A voice holds all of its sounds until it ends.
    ///
    /// It takes effect at once, whatever [`at`](Self::at) says.
    pub fn enqueue(&mut self, sound: &Arc<Sound>) -> Result<&mut Self, AudioError> {
        let command = self.mixer.ledger.change(self.voice, Change::Enqueue(sound.clone()), Fade::default())?;
        command.into_iter().for_each(|command| self.mixer.send(AT_ONCE, command));
        Ok(self)
    }

    /// Fades out, and then ends.
    pub fn stop(&mut self, fade: impl Into<Fade>) {
        self.send(Change::Stop, fade.into());
    }

    fn send(&mut self, change: Change, fade: Fade) -> &mut Self {
        if self.mixer.is_playing(self.voice) {
            self.mixer.send(self.frame, Command::Change(self.voice, change, fade));
        }
        self
    }
}

/// Changes a bus, whose sound passes its effects, its filter and its volume in that order. Fades are as for a
/// [voice](VoiceMut).
pub struct BusMut<'a> {
    mixer: &'a mut Mixer,
    number: usize,
    frame: i64,
}

impl<'a> BusMut<'a> {
    pub(super) fn new(mixer: &'a mut Mixer, number: usize) -> Self {
        Self { mixer, number, frame: AT_ONCE }
    }

    /// Has the changes that follow begin on the frame nearest to `time` on the mixer's [clock](Mixer::now).
    pub fn at(&mut self, time: f64) -> &mut Self {
        self.frame = frame_at(time, self.mixer.rate());
        self
    }

    /// Goes to a factor on the amplitude.
    pub fn set_volume(&mut self, volume: f32, fade: impl Into<Fade>) -> &mut Self {
        self.send(BusChange::Volume(volume), fade.into())
    }

    /// Moves the cutoff of its filter, which falls by 12 dB an octave, to so many hertz. `None` opens it.
    pub fn set_low_pass(&mut self, cutoff: impl Into<Option<f32>>, fade: impl Into<Fade>) -> &mut Self {
        self.send(BusChange::LowPass(cutoff.into()), fade.into())
    }

    /// Fades an effect in, after those that the bus has. It can have 8.
    pub fn add_effect(
        &mut self,
        effect: impl Effect + 'static,
        fade: impl Into<Fade>,
    ) -> Result<&mut Self, AudioError> {
        self.mixer.flush();
        let command = self.mixer.ledger.change_bus(self.number, BusChange::AddEffect(Box::new(effect)), fade.into())?;
        self.mixer.send(self.frame, command);
        Ok(self)
    }

    /// Fades out all effects that it has. They are dropped in a later call to the mixer, on your thread.
    pub fn clear_effects(&mut self, fade: impl Into<Fade>) -> &mut Self {
        self.send(BusChange::ClearEffects, fade.into())
    }

    fn send(&mut self, change: BusChange, fade: Fade) -> &mut Self {
        self.mixer.send(self.frame, Command::ChangeBus(self.number, change, fade));
        self
    }
}
