//! `EXT_meshopt_compression`, decoded as the appendices of its specification describe.
//!
//! The reference library would bring a C++ compiler into every game that reads glTF.

use std::f32::consts::FRAC_1_SQRT_2;

use kulisse_resource::glam::Vec3;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy)]
pub(super) enum Filter {
    Octahedral,
    Quaternion,
    Exponential,
}

pub(super) const MODES: [(&str, Mode); 3] =
    [("ATTRIBUTES", Mode::Attributes), ("TRIANGLES", Mode::Triangles), ("INDICES", Mode::Indices)];

pub(super) const FILTERS: [(&str, Option<Filter>); 4] = [
    ("NONE", None),
    ("OCTAHEDRAL", Some(Filter::Octahedral)),
    ("QUATERNION", Some(Filter::Quaternion)),
    ("EXPONENTIAL", Some(Filter::Exponential)),
];

/// `count` elements of `size` bytes; `None` if the stream is damaged.
pub(super) fn decode(stream: &[u8], mode: Mode, filter: Option<Filter>, count: usize, size: usize) -> Option<Vec<u8>> {
    let narrow =
        |indices: Vec<u32>| indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size)).collect();
    let mut bytes: Vec<u8> = match (mode, stream.split_first()?, size) {
        (Mode::Attributes, (0xa0, body), 1..=256) => attributes(body, count, size)?,
        (Mode::Triangles, (0xe1, body), 2 | 4) => narrow(triangles(body, count / 3)?),
        (Mode::Indices, (0xd1, body), 2 | 4) => narrow(indices(body, count)?),
        _ => return None,
    };
    match (filter, size) {
        (None, _) => {}
        (Some(Filter::Octahedral), 4) => bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|element| {
            *element = octahedral(element.map(|byte| (byte as i8).into()), 127.0).map(|number| number as i8 as u8);
        }),
        (Some(Filter::Octahedral), 8) => map_shorts(&mut bytes, |element| octahedral(element, 32767.0)),
        (Some(Filter::Quaternion), 8) => map_shorts(&mut bytes, quaternion),
        (Some(Filter::Exponential), _) => bytes.as_chunks_mut().0.iter_mut().for_each(|word| {
            let packed = i32::from_le_bytes(*word);
            *word = (2_f32.powi(packed >> 24) * (packed << 8 >> 8) as f32).to_le_bytes();
        }),
        _ => return None,
    }
    Some(bytes)
}

/// Each byte of an element is a stream of its own, of differences in groups of sixteen.
fn attributes(body: &[u8], count: usize, size: usize) -> Option<Vec<u8>> {
    let (mut rest, tail) = body.split_at_checked(body.len().checked_sub(size.max(32))?)?;
    let (mut previous, mut out) = (tail[tail.len() - size..].to_vec(), Vec::new());
    let most = ((8192 / size) & !15).min(256);
    for elements in (0..count).step_by(most).map(|first| most.min(count - first)) {
        let start = out.len();
        out.resize(start + elements * size, 0);
        for (byte, previous) in previous.iter_mut().enumerate() {
            let header = rest.split_off(..elements.div_ceil(64))?;
            for (group, places) in out[start..].chunks_mut(16 * size).enumerate() {
                let differences = differences(&mut rest, header[group / 4] >> (group % 4 * 2) & 3)?;
                for (element, difference) in places.chunks_exact_mut(size).zip(differences) {
                    *previous = previous.wrapping_add(signed(difference.into()) as u8);
                    element[byte] = *previous;
                }
            }
        }
    }
    rest.is_empty().then_some(out)
}

fn differences(rest: &mut &[u8], encoding: u8) -> Option<[u8; 16]> {
    let (mut group, bits) = ([0; 16], [0, 2, 4, 8][usize::from(encoding)]);
    let (packed, all_set) = (rest.split_off(..2 * bits)?, ((1_u16 << bits) - 1) as u8);
    for (index, difference) in group.iter_mut().enumerate().take(16 * bits) {
        *difference = packed[index * bits / 8] >> (8 - bits - index * bits % 8) & all_set;
        if bits < 8 && *difference == all_set {
            *difference = *rest.split_off_first()?;
        }
    }
    Some(group)
}

/// The sixteen most recent things.
#[derive(Default)]
struct Recent<T>([T; 16], usize);

impl<T: Copy> Recent<T> {
    fn push(&mut self, value: T) {
        self.1 = (self.1 + 15) % 16;
        self.0[self.1] = value;
    }

    fn get(&self, age: u8) -> T {
        self.0[(self.1 + usize::from(age)) % 16]
    }
}

fn triangles(body: &[u8], count: usize) -> Option<Vec<u32>> {
    let (body, table) = body.split_last_chunk::<16>()?;
    let (codes, mut data) = body.split_at_checked(count)?;
    let (mut edges, mut vertices) = (Recent::<[u32; 2]>::default(), Recent::<u32>::default());
    let (mut next, mut last, mut out) = (0_u32, 0_u32, Vec::with_capacity(3 * count));
    let step = |index: &mut u32, by: u32| {
        *index = index.wrapping_add(by);
        *index
    };
    for &code in codes {
        let (edge, third) = (code >> 4, code & 15);
        let [a, b, c] = if edge < 15 {
            let c = match third {
                0 => step(&mut next, 1).wrapping_sub(1),
                1..13 => vertices.get(third),
                13 => step(&mut last, u32::MAX),
                14 => step(&mut last, 1),
                _ => step(&mut last, signed(varint(&mut data)?)),
            };
            if !(1..13).contains(&third) {
                vertices.push(c);
            }
            [edges.get(edge)[0], edges.get(edge)[1], c]
        } else {
            let others = if third < 14 { table[usize::from(third)] } else { *data.split_off_first()? };
            next = if third >= 14 && others == 0 { 0 } else { next };
            let (sources, mut corners) = ([if third == 15 { 15 } else { 0 }, others >> 4, others & 15], [0; 3]);
            for (corner, source) in corners.iter_mut().zip(sources) {
                *corner = match source {
                    0 => step(&mut next, 1).wrapping_sub(1),
                    15 => step(&mut last, signed(varint(&mut data)?)),
                    age => vertices.get(age - 1),
                };
            }
            (0..3).filter(|&at| matches!(sources[at], 0 | 15)).for_each(|at| vertices.push(corners[at]));
            edges.push([corners[1], corners[0]]);
            corners
        };
        edges.push([c, b]);
        edges.push([a, c]);
        out.extend([a, b, c]);
    }
    data.is_empty().then_some(out)
}

/// Each is a difference from the last of one of two series.
fn indices(mut body: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut series = [0_u32; 2];
    let next = |_| {
        let code = varint(&mut body)?;
        let last = &mut series[code as usize & 1];
        *last = last.wrapping_add(signed(code >> 1));
        Some(*last)
    };
    (0..count).map(next).collect()
}

fn varint(data: &mut &[u8]) -> Option<u32> {
    let length = data.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    Some(data.split_off(..length)?.iter().rev().fold(0, |value, byte| value << 7 | u32::from(byte & 0x7f)))
}

/// From zigzag to two's complement.
fn signed(code: u32) -> u32 {
    (code >> 1) ^ (code & 1).wrapping_neg()
}

fn map_shorts(bytes: &mut [u8], filter: impl Fn([f32; 4]) -> [f32; 4]) {
    for element in bytes.as_chunks_mut::<2>().0.as_chunks_mut::<4>().0 {
        *element =
            filter(element.map(|short| i16::from_le_bytes(short).into())).map(|number| (number as i16).to_le_bytes());
    }
}

fn octahedral([x, y, one, kept]: [f32; 4], unit: f32) -> [f32; 4] {
    let z = one - x.abs() - y.abs();
    let unfold = |side: f32| side - z.min(0.0).copysign(side);
    (Vec3::new(unfold(x), unfold(y), z).normalize_or_zero() * unit).round().extend(kept).to_array()
}

fn quaternion([x, y, z, last]: [f32; 4]) -> [f32; 4] {
    let smallest = Vec3::new(x, y, z) * FRAC_1_SQRT_2 / (last as i32 | 3) as f32;
    let mut all = smallest.extend((1.0 - smallest.length_squared()).max(0.0).sqrt()).to_array();
    all.rotate_right((last as i32 & 3) as usize + 1);
    all.map(|component| (component * 32767.0).round())
}
