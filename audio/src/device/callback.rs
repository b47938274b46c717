//! Gives a card the frames of a feed in the form that it takes. It never locks, allocates, frees or decodes.

use std::sync::mpsc::Sender;

use cpal::{FromSample, SizedSample};

use crate::mix::kernel::{ONE, between};
use crate::{Feed, Frame};

/// About 10 ms. Some systems would choose far more by themselves.
pub(super) const PERIOD_FRAMES: usize = 512;

pub(super) struct Callback {
    /// Only `None` once it has been sent `home`.
    feed: Option<Feed>,
    home: Sender<Feed>,
    /// For a card that cannot play at the mixer's rate, which happens when it takes the place of another.
    converter: Option<Converter>,
    /// Rises to 1 where the card joins a sound that is under way.
    gain: f32,
}

impl Callback {
    pub(super) fn new(feed: Feed, home: Sender<Feed>, card_rate: u32, fades_in: bool) -> Self {
        let converter = (card_rate != feed.rate()).then(|| Converter {
            step: u64::from(feed.rate()) * ONE / u64::from(card_rate.max(1)),
            position: 3 * ONE,
            taps: [[0.0; 2]; 4],
            block: [[0.0; 2]; CONVERTED_FRAMES],
            taken: CONVERTED_FRAMES,
        });
        Self { feed: Some(feed), home, converter, gain: if fades_in { 0.0 } else { 1.0 } }
    }

    pub(super) fn fill<T: SizedSample + FromSample<f32>>(&mut self, output: &mut [T], channels: usize) {
        let Some(feed) = &mut self.feed else { return };
        let step = self.converter.as_ref().map_or(ONE, |converter| converter.step);
        feed.note_period(((output.len() / channels) as u64 * step / ONE) as usize);
        let mut block = [[0.0; 2]; PERIOD_FRAMES];
        for output in output.chunks_mut(PERIOD_FRAMES * channels) {
            let block = &mut block[..output.len() / channels];
            match &mut self.converter {
                Some(converter) => block.fill_with(|| converter.next(feed)),
                None => feed.fill_part(block),
            }
            for (speakers, frame) in output.chunks_exact_mut(channels).zip(block) {
                spread(frame.map(|sample| sample * self.gain), speakers);
                self.gain = (self.gain + 1.0 / PERIOD_FRAMES as f32).min(1.0);
            }
        }
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        _ = self.feed.take().map(|feed| self.home.send(feed).is_ok());
    }
}

const CONVERTED_FRAMES: usize = 256;

struct Converter {
    step: u64,
    /// From the second of the taps.
    position: u64,
    taps: [Frame; 4],
    block: [Frame; CONVERTED_FRAMES],
    taken: usize,
}

impl Converter {
    fn next(&mut self, feed: &mut Feed) -> Frame {
        while self.position >= ONE {
            if self.taken == CONVERTED_FRAMES {
                feed.fill_part(&mut self.block);
                self.taken = 0;
            }
            self.taps = [self.taps[1], self.taps[2], self.taps[3], self.block[self.taken]];
            (self.position, self.taken) = (self.position - ONE, self.taken + 1);
        }
        let frame = between(self.taps, self.position);
        self.position += self.step;
        frame
    }
}

/// A single speaker gets the mean of both sides; those beyond the first two are silent.
fn spread<T: SizedSample + FromSample<f32>>([left, right]: Frame, speakers: &mut [T]) {
    // +1 has no integer, and would wrap round in the 24-bit formats.
    let convert = |sample: f32| T::from_sample_(sample.clamp(-1.0, 1_f32.next_down()));
    match speakers {
        [] => {}
        [only] => *only = convert(left.midpoint(right)),
        [first, second, others @ ..] => {
            (*first, *second) = (convert(left), convert(right));
            others.fill(T::EQUILIBRIUM);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread_over<T: SizedSample + FromSample<f32>, const N: usize>(frame: Frame) -> [T; N] {
        let mut speakers = [T::from_sample_(0.3); N];
        spread(frame, &mut speakers);
        speakers
    }

    #[test]
    fn a_card_of_another_rate_gets_the_same_tone() {
        let tone = |rate: f32| (0..4000).map(move |frame| (frame as f32 / rate * 2000.0).sin());
        let (mut mixer, feed) = crate::Mixer::real_time(&crate::Settings::default());
        mixer.play(&crate::Sound::mono("tone", 48_000, tone(48_000.0).collect::<Vec<_>>()).unwrap().into()).unwrap();
        let mut played = [0.0_f32; 3000];
        Callback::new(feed, std::sync::mpsc::channel().0, 44_100, false).fill(&mut played, 1);
        assert!(played.into_iter().zip(tone(44_100.0)).all(|(found, expected)| (found - expected).abs() < 1e-4));
    }

    #[test]
    fn frames_fit_any_format_and_number_of_speakers() {
        assert_eq!(spread_over::<i16, 1>([0.5, 0.0]), [8192]);
        assert_eq!(spread_over::<u8, 4>([-1.0, 0.5]), [0, 192, 128, 128]);
        assert_eq!(spread_over::<cpal::I24, 2>([1.0, -1.0]).map(cpal::I24::inner), [(1 << 23) - 1, -(1 << 23)]);
    }
}
