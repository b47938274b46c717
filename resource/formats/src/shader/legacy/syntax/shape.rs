//! The types that consist of numbers.

/// A number, a vector or a matrix. Its lines are what `[i]` picks: rows in HLSL and columns in GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shader::legacy) struct Shape {
    pub is_whole: bool,
    /// `None` unless it is a matrix.
    pub lines: Option<u32>,
    pub width: u32,
}

const FLOATS: [&str; 7] = ["float", "half", "double", "min16float", "min10float", "vec", "dvec"];
const WHOLE: [&str; 9] = ["int", "uint", "bool", "dword", "min16int", "min16uint", "ivec", "uvec", "bvec"];

impl Shape {
    /// The shape of a type of either family, such as `half3x4` or `ivec2`.
    pub(in crate::shader::legacy) fn of(name: &str) -> Option<Self> {
        let name = if name == "matrix" { "float4x4" } else { name };
        let name = if name == "vector" { "float4" } else { name };
        let count = |digit: &u8| (b'1'..=b'4').contains(digit).then(|| u32::from(digit - b'0'));
        FLOATS.iter().chain(&WHOLE).chain(&["mat"]).find_map(|&stem| {
            let (lines, width) = match name.strip_prefix(stem)?.as_bytes() {
                [] if !stem.ends_with("vec") && stem != "mat" => (None, 1),
                [side] if stem == "mat" => (Some(count(side)?), count(side)?),
                [width] => (None, count(width)?),
                [lines, b'x', width] => (Some(count(lines)?), count(width)?),
                _ => return None,
            };
            Some(Self { is_whole: WHOLE.contains(&stem), lines, width })
        })
    }

    pub(in crate::shader::legacy) fn numbers(self) -> usize {
        (self.lines.unwrap_or(1) * self.width) as usize
    }
}
