//! Opens the default output through cpal, and gives it frames in the form that it takes.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::OpenError;
use super::link::{Receiver, Sender, link};

/// About 10 ms. Some systems would choose far more by themselves.
const PERIOD_FRAMES: usize = 512;

/// ALSA prints a page of complaints when there is no card. It can be hushed for one thread only, and for good, so
/// the caller's thread is not used.
#[cfg(target_os = "linux")]
pub(super) fn open() -> Result<(Stream, Sender), OpenError> {
    let opening = std::thread::Builder::new().spawn(|| {
        let _complaints = alsa::Output::local_error_handler();
        open_default()
    });
    let opened = opening.map_err(|error| OpenError::Unusable(error.into()))?.join();
    opened.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn open() -> Result<(Stream, Sender), OpenError> {
    open_default()
}

fn open_default() -> Result<(Stream, Sender), OpenError> {
    let device = cpal::default_host().default_output_device().ok_or(OpenError::NoDevice)?;
    let native = device.default_output_config().map_err(refusal)?;
    let start = match native.sample_format() {
        SampleFormat::I8 => start::<i8>,
        SampleFormat::I16 => start::<i16>,
        SampleFormat::I24 => start::<cpal::I24>,
        SampleFormat::I32 => start::<i32>,
        SampleFormat::I64 => start::<i64>,
        SampleFormat::U8 => start::<u8>,
        SampleFormat::U16 => start::<u16>,
        SampleFormat::U24 => start::<cpal::U24>,
        SampleFormat::U32 => start::<u32>,
        SampleFormat::U64 => start::<u64>,
        SampleFormat::F32 => start::<f32>,
        SampleFormat::F64 => start::<f64>,
        other => return Err(OpenError::Unusable(format!("it takes {other} instead of PCM samples").into())),
    };
    let prompt = StreamConfig { buffer_size: BufferSize::Fixed(PERIOD_FRAMES as u32), ..native.config() };
    start(&device, prompt).or_else(|_| start(&device, native.config())).map_err(refusal)
}

fn refusal(error: cpal::Error) -> OpenError {
    match error.kind() {
        ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable => OpenError::NoDevice,
        _ => OpenError::Unusable(error.into()),
    }
}

fn start<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
) -> Result<(Stream, Sender), cpal::Error> {
    let (sender, mut receiver) = link(config.sample_rate);
    let (channels, status) = (usize::from(config.channels.max(1)), receiver.status.clone());
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            status.note_loss();
        }
    };
    let on_data = move |output: &mut [T], _: &_| fill(&mut receiver, output, channels);
    let stream = device.build_output_stream(config, on_data, on_error, None)?;
    stream.play()?;
    Ok((stream, sender))
}

fn fill<T: SizedSample + FromSample<f32>>(receiver: &mut Receiver, output: &mut [T], channels: usize) {
    receiver.status.note_period(output.len() / channels);
    let mut block = [[0.0; 2]; PERIOD_FRAMES];
    for output in output.chunks_mut(PERIOD_FRAMES * channels) {
        let block = &mut block[..output.len() / channels];
        receiver.fill(block);
        output.chunks_exact_mut(channels).zip(block).for_each(|(speakers, frame)| spread(*frame, speakers));
    }
}

/// A single speaker gets the mean of both sides; those beyond the first two are silent.
fn spread<T: SizedSample + FromSample<f32>>([left, right]: crate::Frame, speakers: &mut [T]) {
    // +1 has no integer, and would wrap round in the 24-bit formats.
    let convert = |sample: f32| T::from_sample_(sample.min(1_f32.next_down()));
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

    fn spread_over<T: SizedSample + FromSample<f32>, const N: usize>(frame: crate::Frame) -> [T; N] {
        let mut speakers = [T::from_sample_(0.3); N];
        spread(frame, &mut speakers);
        speakers
    }

    #[test]
    fn frames_fit_any_format_and_number_of_speakers() {
        assert_eq!(spread_over::<i16, 1>([0.5, 0.0]), [8192]);
        assert_eq!(spread_over::<u8, 4>([-1.0, 0.5]), [0, 192, 128, 128]);
        assert_eq!(spread_over::<cpal::I24, 2>([1.0, -1.0]).map(cpal::I24::inner), [(1 << 23) - 1, -(1 << 23)]);
    }
}
