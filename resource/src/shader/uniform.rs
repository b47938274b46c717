//! Where a uniform lies in its row, and how values get there.

use glam::{Mat4, Vec4};

use super::Automatic;

/// What the numbers of a uniform or a port are. A truth value is an unsigned integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar {
    /// `f32`.
    Float,
    /// `i32`.
    Signed,
    /// `u32`.
    Unsigned,
}

/// What a uniform is set to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UniformValue {
    /// Element by element, and a matrix row by row. What is missing is 0, and what is left over is dropped.
    Numbers(Vec<f32>),
    /// What the engine works out.
    Automatic(Automatic),
}

/// A number, a vector or a matrix, or an array of those. Each member of a structure is one by itself: `lamps[1].color`.
///
/// Rows and columns are those of mathematics, where a matrix multiplies a column vector from the left. A vector is one row.
/// All distances are in words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Uniform {
    /// What the source calls it.
    pub name: String,
    /// What its numbers are.
    pub scalar: Scalar,
    /// Where it begins.
    pub offset: u32,
    /// Its elements, rows and columns.
    pub counts: [u32; 3],
    /// The distance from one of each to the next.
    pub strides: [u32; 3],
    /// The first register that a Direct3D 9 compiler would give it.
    pub register: Option<u32>,
    /// What it is unless something sets it; otherwise 0.
    pub default: Option<UniformValue>,
}

impl Uniform {
    /// A vector of floats.
    pub fn new(name: impl Into<String>, offset: u32, length: u32) -> Self {
        let (name, counts, strides) = (name.into(), [1, 1, length], [0, 0, 1]);
        Self { name, scalar: Scalar::Float, offset, counts, strides, register: None, default: None }
    }

    /// Writes [`UniformValue::Numbers`].
    pub fn write_numbers(&self, row: &mut [u32], numbers: &[f32]) {
        let [elements, rows, columns] = self.counts;
        let mut numbers = numbers.iter().copied();
        for (element, line) in (0..elements).flat_map(|element| (0..rows).map(move |line| (element, line))) {
            (0..columns).for_each(|column| self.write(row, [element, line, column], numbers.next().unwrap_or(0.0)));
        }
    }

    /// Writes as much of a vector as fits into one element.
    #[inline]
    pub fn write_vector(&self, row: &mut [u32], element: u32, vector: Vec4) {
        self.write_line(row, element, 0, vector);
    }

    /// Writes the top left of a matrix into the first element. An array of vectors takes a row in each.
    #[inline]
    pub fn write_matrix(&self, row: &mut [u32], matrix: &Mat4) {
        self.write_matrix_at(row, 0, matrix);
    }

    /// The same, as the matrix with this number.
    #[inline]
    pub fn write_matrix_at(&self, row: &mut [u32], number: u32, matrix: &Mat4) {
        let place = self.offset as usize + number as usize * self.strides[0] as usize;
        // Most are whole and without gaps.
        if let ([elements, 4, 4], [_, 1, 4] | [_, 4, 1], Scalar::Float) = (self.counts, self.strides, self.scalar)
            && let Some(words) = row.get_mut(place..place + 16).filter(|_| number < elements)
        {
            let stored = if self.strides[1] == 1 { *matrix } else { matrix.transpose() };
            return words.copy_from_slice(&stored.to_cols_array().map(f32::to_bits));
        }
        let (lines, is_array_of_rows) = (matrix.transpose(), self.counts[1] == 1);
        for (index, line) in (0..).zip([lines.x_axis, lines.y_axis, lines.z_axis, lines.w_axis]) {
            let (element, index) = if is_array_of_rows { (4 * number + index, 0) } else { (number, index) };
            self.write_line(row, element, index, line);
        }
    }

    #[inline]
    fn write_line(&self, row: &mut [u32], element: u32, line: u32, values: Vec4) {
        if element < self.counts[0] && line < self.counts[1] {
            let columns = (0..self.counts[2]).zip(values.to_array());
            columns.for_each(|(column, value)| self.write(row, [element, line, column], value));
        }
    }

    #[inline]
    fn write(&self, row: &mut [u32], place: [u32; 3], value: f32) {
        let steps = place.into_iter().zip(self.strides).map(|(index, stride)| index as usize * stride as usize);
        if let Some(word) = row.get_mut(self.offset as usize + steps.sum::<usize>()) {
            *word = match self.scalar {
                Scalar::Float => value.to_bits(),
                Scalar::Signed => (value as i32).cast_unsigned(),
                Scalar::Unsigned => value as u32,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_cut_and_padded_to_the_shape() {
        let written = |counts, strides, write: &dyn Fn(&Uniform, &mut [u32])| {
            let mut row = [9; 8];
            write(&Uniform { scalar: Scalar::Unsigned, counts, strides, ..Uniform::new("it", 0, 0) }, &mut row);
            row
        };
        let by_rows = Mat4::from_cols_array(&std::array::from_fn(|index| index as f32 + 1.0)).transpose();
        let matrix = |uniform: &Uniform, row: &mut [u32]| uniform.write_matrix(row, &by_rows);
        assert_eq!(written([1, 3, 2], [0, 1, 4], &matrix), [1, 5, 9, 9, 2, 6, 10, 9]);
        assert_eq!(written([2, 1, 3], [4, 0, 1], &matrix), [1, 2, 3, 9, 5, 6, 7, 9]);
        let numbers = |uniform: &Uniform, row: &mut [u32]| uniform.write_numbers(row, &[1.0, 2.0, 3.0]);
        assert_eq!(written([1, 2, 2], [0, 1, 4], &numbers), [1, 3, 9, 9, 2, 0, 9, 9]);
    }
}
