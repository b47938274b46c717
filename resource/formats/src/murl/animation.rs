//! `ANIM`: a compiled animation, with a chunk for each track.

use kulisse_animation::Axis::{X, Y, Z};
use kulisse_animation::glam::{Quat, Vec3, Vec4};
use kulisse_animation::{
    Animation, AxisAngle, Bezier, Clip, ClipBuilder, EulerAngles, Interpolate, Interpolation, Key, RotationOrder, Track,
};
use kulisse_resource::Diagnostic;
use kulisse_resource::value::Keyword;

use super::chunks::{Chunk, Chunks};

pub(super) fn read(chunks: &Chunks<'_>) -> Result<Animation, Diagnostic> {
    let (head, shared) = (chunks.one(b"HEAD")?, beziers(chunks)?);
    let mut clips = Vec::new();
    for chunk in chunks.each(b"CLIP") {
        let [index, start, end, name, name_size, data, size] = chunk.words()?;
        let ([start, end], name, inner) =
            (chunk.reals([start, end])?, chunk.text(name, name_size)?, chunk.inner(data, size)?);
        let (own, clip) = (beziers(&inner)?, Clip::builder().start(start).end(end));
        let clip = if name.is_empty() { clip } else { clip.name(name) };
        clips.push((index, tracks(clip, &inner, if own.is_empty() { &shared } else { &own })?));
    }
    if clips.is_empty() {
        let [_, start, end] = head.words()?;
        let [start, end] = head.reals([start, end])?;
        clips.push((0, tracks(Clip::builder().start(start).end(end), chunks, &shared)?));
    }
    clips.sort_by_key(|&(index, _)| index);
    Animation::new(clips.into_iter().map(|(_, clip)| clip)).ok_or_else(|| head.fault("there is no clip"))
}

fn beziers(chunks: &Chunks<'_>) -> Result<Vec<Bezier>, Diagnostic> {
    let Some(chunk) = chunks.each(b"CBZP").next() else { return Ok(Vec::new()) };
    chunk.list()?.map(|words| chunk.reals(words).map(|[a, b, c, d]| Bezier::new(a, b, c, d))).collect()
}

fn tracks(clip: ClipBuilder, chunks: &Chunks<'_>, beziers: &[Bezier]) -> Result<Clip, Diagnostic> {
    chunks
        .all
        .iter()
        .try_fold(clip, |clip, &chunk| Keys { chunk, beziers, skipped: 0 }.add_to(clip))
        .map(ClipBuilder::build)
}

#[derive(Clone, Copy)]
struct Keys<'a> {
    chunk: Chunk<'a>,
    beziers: &'a [Bezier],
    /// The fields before the count.
    skipped: u32,
}

impl Keys<'_> {
    fn add_to(self, clip: ClipBuilder) -> Result<ClipBuilder, Diagnostic> {
        let chunk = self.chunk;
        let axis = || [X, Y, Z][usize::from(chunk.code[2] - b'X')];
        let booleans = || self.track(|[_, _, value]| Ok(value & 0xFF != 0));
        let integers = || self.track(|[_, _, value]| Ok(value.cast_signed()));
        let vectors = || self.track(|[_, _, x, y, z]| chunk.reals([x, y, z]).map(Vec3::from));
        let colors = || self.track(|[_, _, r, g, b, a]| chunk.reals([r, g, b, a]).map(Vec4::from));
        if chunk.code[3] == b'K' && chunk.words() == Ok([0]) {
            return Ok(clip);
        }
        Ok(match chunk.code {
            b"VISK" => clip.visible(booleans()?),
            b"ACTK" => clip.active(booleans()?),
            b"IDXK" => clip.index(integers()?),
            b"DPOK" => clip.depth_order(integers()?),
            b"ALPK" => clip.alpha(self.reals()?),
            b"VOLK" => clip.volume(self.reals()?),
            b"TIMK" => clip.time(self.reals()?),
            b"AMCK" => clip.ambient_color(colors()?),
            b"DFCK" => clip.diffuse_color(colors()?),
            b"SPCK" => clip.specular_color(colors()?),
            b"EMCK" => clip.emissive_color(colors()?),
            b"POSK" => clip.position(vectors()?),
            b"SCLK" => clip.scale(vectors()?),
            b"ROTK" => clip.rotation(self.track(|[_, _, x, y, z, angle]| {
                chunk.reals([x, y, z, angle]).map(|[x, y, z, angle]| AxisAngle::new(Vec3::new(x, y, z), angle))
            })?),
            b"QUTK" => clip.rotation(self.track(|[_, _, r, i, j, k]| {
                chunk
                    .reals([i, j, k, r])
                    .map(|parts| if parts == [0.0; 4] { Quat::IDENTITY } else { Quat::from_array(parts) })
            })?),
            b"ERTK" => clip.rotation(self.track(|[_, _, x, y, z, order]| {
                Ok(EulerAngles::new(chunk.reals([x, y, z])?.into(), self.order(order)?))
            })?),
            b"PSXK" | b"PSYK" | b"PSZK" => clip.position_component(axis(), self.reals()?),
            b"SCXK" | b"SCYK" | b"SCZK" => clip.scale_component(axis(), self.reals()?),
            b"ERXK" | b"ERYK" | b"ERZK" => clip.rotation_component(axis(), self.reals()?),
            b"ERTO" => clip.rotation_order(self.order(chunk.words::<1>()?[0])?),
            b"BLDF" => clip.blend_factor(chunk.words::<1>()?[0], Self { skipped: 1, ..self }.reals()?),
            _ => clip,
        })
    }

    fn reals(self) -> Result<Track<f32>, Diagnostic> {
        self.track(|[_, _, value]| self.chunk.reals([value]).map(|[value]| value))
    }

    fn order(self, number: u32) -> Result<RotationOrder, Diagnostic> {
        RotationOrder::VALUES
            .get(number as usize)
            .copied()
            .ok_or_else(|| self.chunk.fault(format_args!("{number} is no order of rotation")))
    }

    /// A record has the time, the interpolation, and then what `value` reads.
    fn track<T: Interpolate, const N: usize>(
        self,
        value: impl Fn([u32; N]) -> Result<T, Diagnostic>,
    ) -> Result<Track<T>, Diagnostic> {
        let chunk = self.chunk;
        let [count, offset] = chunk.words_at(self.skipped * 4)?;
        let key = |record: [u32; N]| {
            let interpolation = match Interpolation::from_number(record[1] as u8) {
                Some(Interpolation::CubicBezier(_)) => {
                    self.beziers.get(record[1] as usize >> 8).copied().map(Interpolation::CubicBezier)
                }
                other => other,
            };
            let interpolation =
                interpolation.ok_or_else(|| chunk.fault(format_args!("{:#x} is no interpolation", record[1])))?;
            Ok(Key::new(chunk.reals([record[0]])?[0], value(record)?, interpolation))
        };
        let keys = chunk.records(count, offset)?.map(key).collect::<Result<Vec<_>, Diagnostic>>()?;
        Track::new(keys).map_err(|error| chunk.fault(error))
    }
}
