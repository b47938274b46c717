//! Makes a `Sound` of a file. Its length is measured, since headers lie.

use std::path::Path;
use std::sync::Arc;

use kulisse_resource::vfs::{Bytes, SMALL_FILE_BYTES, Stream};
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Loader, Loaders, Location, Resource, Sound};
use symphonia::core::errors::Error;

use crate::decode::{Container, Decoder, explain};
use crate::stream::BLOCK_FRAMES;

/// Reads a sound from disk with the default [`SoundLoader`].
pub fn load(path: impl AsRef<Path>) -> Result<Arc<Sound>, Diagnostic> {
    SoundLoader::default().open(path)
}

/// Reads a sound from bytes, such as those of `include_bytes!`, with the default [`SoundLoader`].
///
/// `name` is for messages.
pub fn decode(name: &str, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Arc<Sound>, Diagnostic> {
    SoundLoader::default().read(name, Bytes::new(file).into())
}

/// Adds the default [`SoundLoader`], so that packages can list sounds.
pub fn register(loaders: &mut Loaders) {
    loaders.add(SoundLoader::default());
}

/// Reads WAV (PCM, float, ADPCM) and Ogg Vorbis, and with their features FLAC and MP3.
///
/// A short sound is decoded at once. A long one keeps its file, and is streamed by each voice that plays it. A bad
/// header is an error; a truncated file gives what it has, with a [warning](Sound::warning).
#[derive(Clone, Copy, Debug)]
pub struct SoundLoader {
    preload_bytes: u64,
}

impl Default for SoundLoader {
    fn default() -> Self {
        Self { preload_bytes: 4 << 20 }
    }
}

impl SoundLoader {
    /// Streams the sounds that decode to more than this, at 4 bytes a sample. The default of 4 MiB is 11 seconds of
    /// stereo at 48 kHz. The first 8,192 frames are always preloaded.
    #[must_use]
    pub fn with_preload_bytes(self, preload_bytes: u64) -> Self {
        Self { preload_bytes }
    }

    /// Reads a file on disk.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Arc<Sound>, Diagnostic> {
        let name = path.as_ref().display().to_string();
        let file = Stream::open(path).map_err(|error| refusal(&error.into()).at(Location::file(name.as_str())))?;
        self.read(&name, file)
    }

    /// Reads any file that can be opened, such as one in an [archive](crate::vfs::Vfs::open). `name` is for messages.
    pub fn read(&self, name: &str, file: Stream) -> Result<Arc<Sound>, Diagnostic> {
        self.sound(name, file).map(Arc::new)
    }

    fn sound(&self, name: &str, file: Stream) -> Result<Sound, Diagnostic> {
        let read = || {
            // So that thousands of spoken lines do not each keep a file open.
            let file = file.read_all(SMALL_FILE_BYTES).map_or(file, Stream::from);
            let mut decoder = Decoder::open(&file)?;
            let (frames, fault) = decoder.measure()?;
            let (rate, channels) = (decoder.rate(), decoder.channels());
            let is_short = frames.saturating_mul(4 * crate::width(channels) as u64) <= self.preload_bytes;
            let preloaded = if is_short { frames } else { frames.min(BLOCK_FRAMES) };
            let mut samples = vec![0.0; preloaded as usize * crate::width(channels)];
            decoder.read(0, &mut samples);

            let warning = fault.map(|fault| {
                let seconds = frames as f64 / f64::from(rate);
                let message = format!("only the first {seconds:.3} s of the sound can be played: {}", explain(&fault));
                Diagnostic::warning(code(&fault), message).at(Location::file(name))
            });
            let sound =
                Sound::mixed_down(name, rate, channels, samples).ok_or(Error::DecodeError("it has no channel"))?;
            Ok(if preloaded < frames { sound.streamed_from(file, frames) } else { sound }.with_warning(warning))
        };
        read().map_err(|error| refusal(&error).at(Location::file(name)))
    }
}

impl Loader for SoundLoader {
    fn recognises(&self, file: &File) -> bool {
        self.streams(file.bytes())
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        self.load_stream(file, file.bytes().clone().into(), context)
    }

    fn streams(&self, head: &[u8]) -> bool {
        Container::recognises(head)
    }

    fn load_stream(&self, head: &File, stream: Stream, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        let loader = self.with_preload_bytes(self.preload_bytes.min(context.limits().decoded_bytes));
        let sound = loader.sound(head.name(), stream)?;
        sound.warning().into_iter().for_each(|warning| context.report(warning.clone()));
        Ok(Resource::new(sound))
    }
}

fn refusal(error: &Error) -> Diagnostic {
    let formats = "a sound is WAV (PCM, float or ADPCM), Ogg Vorbis, FLAC or MP3";
    let help = (code(error) == Code::UNSUPPORTED).then(|| formats.to_owned());
    Diagnostic::error(code(error), format!("cannot read the sound: {}", explain(error))).with_help(help)
}

fn code(error: &Error) -> Code {
    match error {
        Error::Unsupported(_) | Error::ResetRequired => Code::UNSUPPORTED,
        Error::IoError(error) if error.raw_os_error().is_some() => Code::UNREADABLE_FILE,
        _ => Code::CORRUPT_FILE,
    }
}
