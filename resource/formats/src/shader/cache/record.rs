//! The outcome of one compilation as bytes. It names no folder, so that it holds wherever the files are moved.

use kulisse_resource::shader::{Automatic, Space, TimeCurve, UniformValue};
use kulisse_resource::value::{Keyword, keyword};
use kulisse_resource::{Code, Diagnostic, File, Location, Span};

use super::Outcome;
use super::codec::{Reader, Writer};
use crate::shader::includes::{Include, Includes};
use crate::shader::{Compiled, Note, ShaderSource};

const SPACES: [Space; 3] = [Space::World, Space::Object, Space::View];
const CURVES: [TimeCurve; 5] =
    [TimeCurve::Plain, TimeCurve::Sine, TimeCurve::Cosine, TimeCurve::Tangent, TimeCurve::Packed];

/// The faults that follow from the text alone. A limit may be raised, and a missing file may turn up.
const LASTING: [Code; 2] = [Code::BAD_SHADER, Code::UNSUPPORTED];

/// `None` if it may not last, or holds something that has no form here.
pub(super) fn write(outcome: &Outcome, source: &ShaderSource, includes: &Includes<'_>) -> Option<Vec<u8>> {
    let (mut writer, mut files) = (Writer::default(), files_of(source));
    writer.number(includes.found.len() as u32);
    for Include { from, written, file } in &includes.found {
        writer.number(position(&files, from.name())?).text(written).bytes(blake3::hash(file.bytes()).as_bytes());
        files.push(file.clone());
    }
    let compiled = match outcome {
        Ok(compiled) => compiled,
        Err(error) => return write_error(error, &files, writer.number(0)).map(|()| writer.0),
    };
    writer.number(1).number(compiled.swaps_matrices.into()).numbers(compiled.spirv.iter().copied());
    writer.number(compiled.notes.len() as u32);
    for note in &compiled.notes {
        writer.text(&note.compiled).text(&note.name).numbers(note.register).number(note.links_by_name.into());
        write_value(note.default.as_ref(), &mut writer)?;
    }
    Some(writer.0)
}

/// `None` if it is damaged, or if an include has changed. Otherwise `includes` has found them all.
pub(super) fn read(record: &[u8], source: &ShaderSource, includes: &mut Includes<'_>) -> Option<Outcome> {
    let (mut reader, mut files, mut trial) = (Reader(record), files_of(source), Includes::new(&includes.context));
    for _ in 0..reader.number()? {
        let file = trial.search(files.get(reader.number()? as usize)?, reader.text()?).ok()?;
        let is_the_same = blake3::hash(file.bytes()).as_bytes() == reader.bytes()?;
        files.push(is_the_same.then_some(file)?);
    }
    let outcome = match reader.number()? {
        0 => Err(read_error(&files, &mut reader)?),
        _ => Ok(read_compiled(&mut reader)?),
    };
    includes.context.join(trial.context);
    includes.found = trial.found;
    Some(outcome)
}

fn read_compiled(reader: &mut Reader<'_>) -> Option<Compiled> {
    let (swaps_matrices, spirv) = (reader.number()? != 0, reader.numbers()?);
    let notes = reader.list(|reader| {
        let (compiled, name) = (reader.text()?.to_owned(), reader.text()?.to_owned());
        let (register, links_by_name) = (reader.numbers()?.pop(), reader.number()? != 0);
        Some(Note { compiled, name, register, links_by_name, default: read_value(reader)? })
    })?;
    Some(Compiled { spirv, notes, swaps_matrices })
}

fn files_of(source: &ShaderSource) -> Vec<File> {
    [&source.file].into_iter().chain(&source.attached).cloned().collect()
}

fn position(files: &[File], name: &str) -> Option<u32> {
    files.iter().position(|file| file.name() == name).map(|index| index as u32)
}

fn write_error(error: &Diagnostic, files: &[File], writer: &mut Writer) -> Option<()> {
    let whole = files[0].location();
    writer.number(LASTING.iter().position(|&code| code == error.code())? as u32);
    writer.text(error.help().unwrap_or_default()).number(1 + error.notes().count() as u32);
    for (place, text) in [(error.location().unwrap_or(&whole), error.message())].into_iter().chain(error.notes()) {
        let ends = place.span().into_iter().flat_map(|span| [span.range().start as u32, span.range().end as u32]);
        writer.number(position(files, place.file_name())?).numbers(ends).text(text);
    }
    Some(())
}

fn read_error(files: &[File], reader: &mut Reader<'_>) -> Option<Diagnostic> {
    let code = *LASTING.get(reader.number()? as usize)?;
    let help = Some(reader.text()?.to_owned()).filter(|help| !help.is_empty());
    let places: Vec<(Location, _)> = reader.list(|reader| {
        let file = files.get(reader.number()? as usize)?;
        let place = match reader.numbers()?[..] {
            [start, end] => file.source().at(Span::new(start as usize, end as usize)),
            _ => file.location(),
        };
        Some((place, reader.text()?))
    })?;
    let mut places = places.into_iter();
    let (place, message) = places.next()?;
    let error = Diagnostic::error(code, message).at(place).with_help(help);
    Some(places.fold(error, |error, (place, note)| error.with_note(place, note)))
}

/// Each is a kind, a keyword and some numbers.
fn write_value(value: Option<&UniformValue>, writer: &mut Writer) -> Option<()> {
    let (kind, word, numbers) = match value {
        None => ("", "", Vec::new()),
        Some(UniformValue::Numbers(numbers)) => ("numbers", "", numbers.iter().map(|it| it.to_bits()).collect()),
        Some(&UniformValue::Automatic(automatic)) => match automatic {
            Automatic::Matrix { chain, inverse, transpose } => {
                ("matrix", chain.keyword(), vec![inverse.into(), transpose.into()])
            }
            Automatic::WorldDualQuaternion => ("dual quaternion", "", Vec::new()),
            Automatic::Light(property, space, light) => {
                ("light", property.keyword(), vec![SPACES.iter().position(|&it| it == space)? as u32, light.into()])
            }
            Automatic::Vector(vector) => ("vector", vector.keyword(), Vec::new()),
            Automatic::Time { curve, period, factor } => (
                "time",
                "",
                vec![CURVES.iter().position(|&it| it == curve)? as u32, period.to_bits(), factor.to_bits()],
            ),
            Automatic::TextureSize(unit) => ("size", "", vec![unit.into()]),
            Automatic::InverseTextureSize(unit) => ("inverse size", "", vec![unit.into()]),
            Automatic::TextureMatrix(unit) => ("texture matrix", "", vec![unit.into()]),
            _ => return None,
        },
        Some(_) => return None,
    };
    writer.text(kind).text(word).numbers(numbers);
    Some(())
}

fn read_value(reader: &mut Reader<'_>) -> Option<Option<UniformValue>> {
    let (kind, word, numbers) = (reader.text()?, reader.text()?, reader.numbers()?);
    let automatic = match (kind, &numbers[..]) {
        ("", _) => return Some(None),
        ("numbers", bits) => {
            return Some(Some(UniformValue::Numbers(bits.iter().map(|&it| f32::from_bits(it)).collect())));
        }
        ("matrix", &[inverse, transpose]) => {
            Automatic::Matrix { chain: keyword(word).ok()?, inverse: inverse != 0, transpose: transpose != 0 }
        }
        ("dual quaternion", _) => Automatic::WorldDualQuaternion,
        ("light", &[space, light]) => Automatic::Light(keyword(word).ok()?, *SPACES.get(space as usize)?, light as u8),
        ("vector", _) => Automatic::Vector(keyword(word).ok()?),
        ("time", &[curve, period, factor]) => {
            let [period, factor] = [period, factor].map(f32::from_bits);
            Automatic::Time { curve: *CURVES.get(curve as usize)?, period, factor }
        }
        ("size", &[unit]) => Automatic::TextureSize(unit as u8),
        ("inverse size", &[unit]) => Automatic::InverseTextureSize(unit as u8),
        ("texture matrix", &[unit]) => Automatic::TextureMatrix(unit as u8),
        _ => return None,
    };
    Some(Some(UniformValue::Automatic(automatic)))
}
