//! Uncompressed formats as bytes or floats. One reader serves them all, led by the bit fields of their channels.

use ktx2::dfd::{Basic, ChannelTypeQualifiers, SampleInformation};
use ktx2::{ColorModel, Format};

use crate::image::blocks::ABSENT;

pub(super) struct Texels {
    /// The size of one texel.
    pub(super) bytes: usize,
    fields: Vec<Field>,
}

/// Where one channel lies in a texel.
#[derive(Clone, Copy)]
struct Field {
    channel: usize,
    offset: usize,
    bits: u32,
    number: Number,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    /// 0 to 1.
    Unit,
    /// -1 to 1.
    SignedUnit,
    Whole,
    SignedWhole,
    Float,
    /// Nine bits that are scaled by the texel's top five.
    Mantissa,
}

impl Texels {
    /// `None` for blocks, depth, stencil and YUV.
    pub(super) fn of(format: Format) -> Option<Self> {
        let (descriptor, _) = Basic::from_format(format).ok()?;
        if descriptor.color_model != Some(ColorModel::RGBSDA) {
            return None;
        }
        let fields = if format == Format::E5B9G9R9_UFLOAT_PACK32 {
            (0..3).map(|channel| Field { channel, offset: channel * 9, bits: 9, number: Number::Mantissa }).collect()
        } else {
            descriptor.sample_information.iter().map(Field::of).collect::<Option<_>>()?
        };
        let is_single = descriptor.texel_block_dimensions.iter().all(|side| side.get() == 1);
        is_single.then_some(Self { bytes: descriptor.bytes_planes[0].into(), fields })
    }

    /// Channels by their letters, such as `bgra`; `l` is grey. Whole bytes lie in that order, and packed channels
    /// begin at the top bit.
    pub(super) fn named(letters: &[u8], bits: &[u8], number: Number) -> Option<Self> {
        let total: usize = bits.iter().copied().map(usize::from).sum();
        let is_packed = bits.iter().any(|bits| bits % 8 != 0);
        let (mut fields, mut before) = (Vec::new(), 0);
        for (letter, &bits) in letters.iter().zip(bits) {
            let offset = if is_packed { total - before - usize::from(bits) } else { before };
            let channels = match letter {
                b'l' | b'i' => 0..3,
                b'x' => 0..0,
                _ => b"rgba".iter().position(|known| known == letter).map(|channel| channel..channel + 1)?,
            };
            fields.extend(channels.map(|channel| Field { channel, offset, bits: bits.into(), number }));
            before += usize::from(bits);
        }
        Self::of_fields(total, fields)
    }

    /// Red, green, blue and alpha by their masks; 0 for one that is absent.
    pub(super) fn masked(total: u32, masks: [u32; 4], number: Number) -> Option<Self> {
        let field = |(channel, mask): (usize, u32)| {
            let (offset, bits) = (mask.trailing_zeros(), mask.count_ones());
            let is_one_run = offset + bits + mask.leading_zeros() == 32 && offset + bits <= total;
            is_one_run.then_some(Field { channel, offset: offset as usize, bits, number })
        };
        let fields = masks.into_iter().enumerate().filter(|&(_, mask)| mask != 0).map(field).collect::<Option<_>>()?;
        Self::of_fields(total as usize, fields).filter(|_| total <= 32)
    }

    fn of_fields(total: usize, fields: Vec<Field>) -> Option<Self> {
        let fits = |field: &Field| match field.number {
            Number::Float => matches!(field.bits, 10 | 11 | 16 | 32),
            _ => (1..=32).contains(&field.bits),
        };
        (total.is_multiple_of(8) && !fields.is_empty() && fields.iter().all(fits))
            .then_some(Self { bytes: total / 8, fields })
    }

    pub(super) fn has_floats(&self) -> bool {
        self.fields.iter().any(|field| matches!(field.number, Number::Float | Number::Mantissa))
    }

    pub(super) fn decode_floats(&self, stored: &[u8], pixels: &mut [[f32; 4]]) {
        for (texel, pixel) in stored.chunks_exact(self.bytes).zip(pixels) {
            *pixel = [0.0, 0.0, 0.0, 1.0];
            self.fields.iter().for_each(|field| pixel[field.channel] = field.read(texel) as f32);
        }
    }

    pub(super) fn decode(&self, stored: &[u8], pixels: &mut [[u8; 4]]) {
        let is_in_place = |field: &Field| field.is_byte() && field.offset == field.channel * 8;
        if self.bytes == 4 && self.fields.len() == 4 && self.fields.iter().all(is_in_place) {
            return pixels.as_flattened_mut().copy_from_slice(stored);
        }
        pixels.fill(ABSENT);
        for field in &self.fields {
            let texels = stored.chunks_exact(self.bytes).zip(pixels.iter_mut());
            if field.is_byte() {
                texels.for_each(|(texel, pixel)| pixel[field.channel] = texel[field.offset / 8]);
            } else {
                texels.for_each(|(texel, pixel)| pixel[field.channel] = (field.read(texel) * 255.0).round() as u8);
            }
        }
    }
}

impl Field {
    fn of(sample: &SampleInformation) -> Option<Self> {
        let channel = [0, 1, 2, 15].iter().position(|&id| id == sample.channel_type)?;
        let (bits, qualifiers) = (u32::from(sample.bit_length.get()), sample.channel_type_qualifiers);
        // `upper` is the stored value that means 1.
        let is_whole = sample.upper == 1 && bits > 1;
        let number = match (qualifiers.contains(ChannelTypeQualifiers::SIGNED), is_whole) {
            _ if qualifiers.contains(ChannelTypeQualifiers::FLOAT) => Number::Float,
            (false, false) => Number::Unit,
            (true, false) => Number::SignedUnit,
            (false, true) => Number::Whole,
            (true, true) => Number::SignedWhole,
        };
        (bits <= 32).then_some(Self { channel, offset: sample.bit_offset.into(), bits, number })
    }

    fn is_byte(&self) -> bool {
        self.bits == 8 && self.offset.is_multiple_of(8) && self.number == Number::Unit
    }

    /// The value, scaled so that 0 to 1 is the range of a byte.
    fn read(&self, texel: &[u8]) -> f64 {
        let window = texel.iter().skip(self.offset / 8).take(5).rfold(0, |high, &low| high << 8 | u64::from(low));
        let all_ones = (1 << self.bits) - 1;
        let raw = window >> (self.offset % 8) & all_ones;
        let signed = ((raw << (64 - self.bits)).cast_signed() >> (64 - self.bits)) as f64;
        match self.number {
            Number::Unit => raw as f64 / all_ones as f64,
            Number::SignedUnit => signed / (all_ones >> 1) as f64 / 2.0 + 0.5,
            Number::Whole => raw as f64 / 255.0,
            Number::SignedWhole => signed / 255.0,
            Number::Mantissa => raw as f64 * 2_f64.powi(i32::from(texel[3] >> 3) - 24),
            Number::Float if self.bits == 32 => f32::from_bits(raw as u32).into(),
            Number::Float => small_float(raw, self.bits.min(15) - 5),
        }
    }
}

/// A float of 10, 11 or 16 bits, whose exponent has five. Only the last has a sign.
fn small_float(raw: u64, mantissa_bits: u32) -> f64 {
    let mantissa = (raw % (1 << mantissa_bits)) as f64 / f64::from(1 << mantissa_bits);
    let size = match raw >> mantissa_bits & 31 {
        0 => mantissa / 16_384.0,
        31 if mantissa > 0.0 => f64::NAN,
        31 => f64::INFINITY,
        exponent => (1.0 + mantissa) * f64::from(1 << exponent) / 32_768.0,
    };
    if raw >> 15 == 0 { size } else { -size }
}
