//! Finds and opens outputs through cpal.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedStreamConfig};

use super::DeviceInfo;
use super::callback::{Callback, PERIOD_FRAMES};
use crate::AudioError;

/// ALSA prints a page of complaints when there is no card. It can be hushed for one thread only, and for good, so
/// the caller's thread is not used.
pub(super) fn spawn_hushed<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, AudioError> {
    let thread = std::thread::Builder::new().name("audio-device".to_owned()).spawn(|| {
        hush();
        work()
    });
    thread.map_err(|error| AudioError::Backend(error.into()))
}

/// Also drops the complaints that have piled up.
fn hush() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

pub(super) fn list() -> Result<Vec<DeviceInfo>, AudioError> {
    let host = cpal::default_host();
    let default = host.default_output_device().and_then(|device| device.id().ok());
    let describe = |device: Device| {
        let (id, name) = (device.id().ok()?, device.description().ok()?.name().to_owned());
        Some(DeviceInfo { id: id.to_string(), name, is_default: Some(id) == default })
    };
    Ok(host.output_devices().map_err(refusal)?.filter_map(describe).collect())
}

/// A card that has been found, and what it likes to be given.
pub(super) struct Card {
    device: Device,
    native: SupportedStreamConfig,
}

/// A card that plays.
pub(super) struct Connection {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Connection {
    pub(super) fn is_lost(&self) -> bool {
        self.is_lost.load(Relaxed)
    }
}

impl Card {
    pub(super) fn find(wanted: Option<&str>) -> Result<Self, AudioError> {
        hush();
        let host = cpal::default_host();
        let device = match wanted {
            None => host.default_output_device().ok_or(AudioError::NoDevice)?,
            Some(wanted) => {
                let is_meant = |device: &Device| {
                    device.id().is_ok_and(|id| id.to_string() == wanted || id.id() == wanted)
                        || device.description().is_ok_and(|description| description.name() == wanted)
                };
                let found = host.output_devices().map_err(refusal)?.find(is_meant);
                found.ok_or_else(|| AudioError::UnknownDevice(wanted.to_owned()))?
            }
        };
        Ok(Self { native: device.default_output_config().map_err(refusal)?, device })
    }

    pub(super) fn rate(&self) -> u32 {
        self.native.sample_rate()
    }

    /// Plays at `rate` if the card can, and else at its own. `callback` makes one for a rate, for each attempt.
    pub(super) fn connect(
        &self,
        rate: u32,
        mut callback: impl FnMut(u32) -> Option<Callback>,
    ) -> Result<Connection, AudioError> {
        let start = match self.native.sample_format() {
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
            other => return Err(AudioError::Backend(format!("the sound card takes {other} instead of PCM").into())),
        };
        // ALSA would take any rate, and quietly play at the nearest that it has.
        let (format, channels) = (self.native.sample_format(), self.native.channels());
        let takes_rate = self.device.supported_output_configs().into_iter().flatten().any(|range| {
            (range.sample_format(), range.channels()) == (format, channels)
                && (range.min_sample_rate()..=range.max_sample_rate()).contains(&rate)
        });
        let mut failure = AudioError::NoDevice;
        for sample_rate in takes_rate.then_some(rate).into_iter().chain([self.rate()]) {
            for buffer_size in [BufferSize::Fixed(PERIOD_FRAMES as u32), BufferSize::Default] {
                let Some(callback) = callback(sample_rate) else { return Err(failure) };
                match start(&self.device, StreamConfig { channels, sample_rate, buffer_size }, callback) {
                    Ok(connection) => return Ok(connection),
                    Err(error) => failure = refusal(error),
                }
            }
        }
        Err(failure)
    }
}

fn refusal(error: cpal::Error) -> AudioError {
    match error.kind() {
        ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable => AudioError::NoDevice,
        _ => AudioError::Backend(format!("the sound card cannot be used: {error}").into()),
    }
}

fn start<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut callback: Callback,
) -> Result<Connection, cpal::Error> {
    let (channels, is_lost) = (usize::from(config.channels.max(1)), Arc::<AtomicBool>::default());
    let loss = is_lost.clone();
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            // The stream is done for, so this thread need no longer be kept from allocating.
            hush();
            loss.store(true, Relaxed);
        }
    };
    let loss = is_lost.clone();
    let on_data = move |output: &mut [T], _: &_| match loss.load(Relaxed) {
        // A broken stream may ask for frames as fast as it can.
        true => output.fill(T::EQUILIBRIUM),
        false => callback.fill(output, channels),
    };
    let stream = device.build_output_stream(config, on_data, on_error, None)?;
    stream.play()?;
    Ok(Connection { _stream: stream, is_lost })
}
