//! Makes a `Sound` of a file. Its length is measured, since headers lie.

use std::io::Cursor;

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Loader, Loaders, Resource, Sound};
use symphonia::core::errors::Error;

use crate::Frame;
use crate::decode::{Stream, explain, riff};

/// Adds a loader for WAV (PCM, float, ADPCM) and Ogg Vorbis, which gives a [`Sound`].
pub fn register(loaders: &mut Loaders) {
    loaders.add(Sounds);
}

struct Sounds;

impl Loader for Sounds {
    fn recognises(&self, file: &File) -> bool {
        riff::is_wav(file.bytes()) || file.bytes().starts_with(b"OggS")
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        riff::check_sizes(file.bytes()).map_err(|error| refusal(&error))?;
        let mut stream = Stream::open(Cursor::new(file.bytes().clone())).map_err(|error| refusal(&error))?;
        let limit = context.limits().decoded_bytes;
        let most_frames = limit / size_of::<Frame>() as u64;
        let (frames, fault) = stream.measure(most_frames);
        if frames > most_frames {
            return Err(Diagnostic::error(
                Code::LIMIT,
                format!("the sound decodes to more than the limit of {limit} bytes"),
            ));
        }
        if let Some(fault) = fault {
            let seconds = frames as f64 / f64::from(stream.rate());
            let message = format!("only the first {seconds:.3} s of the sound can be played: {}", explain(&fault));
            context.report(Diagnostic::warning(code(&fault), message).at(file.location()));
        }
        let frames = riff::without_padding(file.bytes(), frames);
        let sound = Sound::new(file.name(), file.bytes().clone(), frames, stream.rate(), stream.channels());
        sound.map(Resource::new).ok_or_else(|| refusal(&Error::DecodeError("it has no channel")))
    }
}

fn refusal(error: &Error) -> Diagnostic {
    let formats = "a sound is WAV (PCM, float or ADPCM) or Ogg Vorbis";
    let help = (code(error) == Code::UNSUPPORTED).then(|| formats.to_owned());
    Diagnostic::error(code(error), format!("cannot read the sound: {}", explain(error))).with_help(help)
}

fn code(error: &Error) -> Code {
    match error {
        Error::Unsupported(_) | Error::ResetRequired => Code::UNSUPPORTED,
        _ => Code::CORRUPT_FILE,
    }
}
