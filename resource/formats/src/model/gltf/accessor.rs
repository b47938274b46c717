//! Arrays of numbers: interleaved or not, quantised or not, dense or sparse.

use super::{Importer, Json, Result};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

const COMPONENTS: [(u32, Component); 6] = [
    (5120, Component::I8),
    (5121, Component::U8),
    (5122, Component::I16),
    (5123, Component::U16),
    (5125, Component::U32),
    (5126, Component::F32),
];

const WIDTHS: [(&str, usize); 5] = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];

impl Component {
    /// Its bytes, and the value that stands for 1 where it is normalised.
    fn size_and_unit(self) -> (usize, f64) {
        match self {
            Self::I8 => (1, 127.0),
            Self::U8 => (1, 255.0),
            Self::I16 => (2, 32767.0),
            Self::U16 => (2, 65535.0),
            Self::U32 => (4, u32::MAX.into()),
            Self::F32 => (4, 1.0),
        }
    }

    #[inline(always)]
    fn read(self, bytes: &[u8]) -> f64 {
        match (self, bytes) {
            (Self::I8, &[a]) => (a as i8).into(),
            (Self::U8, &[a]) => a.into(),
            (Self::I16, &[a, b]) => i16::from_le_bytes([a, b]).into(),
            (Self::U16, &[a, b]) => u16::from_le_bytes([a, b]).into(),
            (Self::U32, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
            (Self::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]).into(),
            _ => 0.0,
        }
    }
}

/// How many elements there are, of how many components of which type.
#[derive(Clone, Copy)]
struct Shape {
    count: usize,
    width: usize,
    component: Component,
}

/// The number of components in each element of an accessor.
pub(super) fn width_of(index: Json<'_>) -> Result<usize> {
    index.among("accessors")?.1.need("type")?.one_of(&WIDTHS)
}

impl Importer<'_, '_> {
    /// The elements of an accessor that must have `N` components, all finite.
    pub(super) fn reals<const N: usize, T: From<[f32; N]>>(&mut self, index: Json<'_>) -> Result<Vec<T>> {
        let accessor = index.among("accessors")?.1;
        let (_, unit) = accessor.need("componentType")?.one_of(&COMPONENTS)?.size_and_unit();
        let numbers = match accessor.or("normalized", false, Json::flag)? && unit > 1.0 {
            true => self.numbers(index, N, |number| ((number / unit) as f32).max(-1.0))?,
            false => self.numbers(index, N, |number| number as f32)?,
        };
        if let Some(at) = numbers.iter().position(|number| !number.is_finite()) {
            return Err(accessor.fault(format_args!("element {} is NaN or infinite", at / N)));
        }
        Ok(numbers.as_chunks().0.iter().copied().map(T::from).collect())
    }

    pub(super) fn scalars(&mut self, index: Json<'_>) -> Result<Vec<f32>> {
        self.reals::<1, [f32; 1]>(index).map(Vec::into_flattened)
    }

    /// All components of an accessor that must have `width` to an element.
    pub(super) fn numbers<T: Copy + Default>(
        &mut self,
        index: Json<'_>,
        width: usize,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        let (accessor, found) = (index.among("accessors")?.1, width_of(index)?);
        if found != width {
            return Err(
                index.fault(format_args!("its accessor should have {width} components to an element, not {found}"))
            );
        }
        let (count, component) =
            (accessor.need("count")?.whole()?, accessor.need("componentType")?.one_of(&COMPONENTS)?);
        let shape = Shape { count, width, component };
        let mut numbers = match accessor.get("bufferView") {
            Some(_) => self.dense(accessor, shape, &convert)?,
            None => {
                self.draft.budget.spend(count, width * size_of::<T>()).map_err(|error| accessor.blame(error))?;
                vec![T::default(); count * width]
            }
        };
        if let Some(sparse) = accessor.get("sparse") {
            let (count, indices) = (sparse.need("count")?.whole()?, sparse.need("indices")?);
            let component = indices.need("componentType")?.one_of(&COMPONENTS)?;
            let places = self.dense(indices, Shape { count, width: 1, component }, |place| place as u32 as usize)?;
            let values = self.dense(sparse.need("values")?, Shape { count, ..shape }, &convert)?;
            for (place, value) in places.into_iter().zip(values.chunks_exact(width)) {
                let excess = || {
                    indices.fault(format_args!(
                        "the index {place} is out of range, for there are {} elements",
                        shape.count
                    ))
                };
                numbers.chunks_exact_mut(width).nth(place).ok_or_else(excess)?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    /// What `owner` names by a view and an offset.
    fn dense<T>(&mut self, owner: Json<'_>, shape: Shape, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let (Shape { count, width, component }, (view, stride)) = (shape, self.view(owner.need("bufferView")?)?);
        let (size, start) = (component.size_and_unit().0, owner.or("byteOffset", 0, Json::whole)?);
        let stride = stride.unwrap_or(size * width).max(size * width);
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size * width));
        let bytes = view.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            owner.fault(format_args!(
                "{count} elements need {length} bytes from {start} on, and the view has {}",
                view.len()
            ))
        })?;
        self.draft.budget.spend(count, width * size_of::<T>()).map_err(|error| owner.blame(error))?;
        let mut numbers = Vec::with_capacity(count * width);
        for element in bytes.chunks(stride) {
            numbers.extend(element[..size * width].chunks_exact(size).map(|bytes| convert(component.read(bytes))));
        }
        Ok(numbers)
    }
}
