//! Finds the name, the place and the shape of each uniform.

use kulisse_resource::shader::spirv::{Decoration, Id, Module, Target, Type, Variable};
use kulisse_resource::shader::{Scalar, Uniform};
use kulisse_resource::{Code, Diagnostic};

use crate::fault::unsupported;
use crate::shader::{Compiled, Note};

/// 64 KiB, which is what most devices allow a uniform buffer.
const MAX_WORDS: u32 = 16 << 10;
const MAX_DEPTH: u32 = 32;

pub(super) struct Reflection<'a> {
    module: &'a Module,
    compiled: &'a Compiled,
    pub(super) uniforms: Vec<Uniform>,
    end: u32,
    numbers: u32,
    parts: u32,
}

/// A uniform, or a structure or an array that holds some.
#[derive(Clone)]
struct Part {
    ty: Id,
    offset: u32,
    /// The innermost member that it lies in, which says how matrices are laid out.
    member: Target,
    /// What the SPIR-V calls the member of the block that it lies in.
    root: String,
    /// The way from there, such as `[1].color`.
    path: String,
    depth: u32,
}

impl<'a> Reflection<'a> {
    pub(super) fn new(module: &'a Module, compiled: &'a Compiled) -> Self {
        Self { module, compiled, uniforms: Vec::new(), end: 0, numbers: 0, parts: 0 }
    }

    pub(super) fn words(&self) -> u32 {
        self.end.next_multiple_of(4)
    }

    /// Returns where it begins.
    pub(super) fn add_block(&mut self, block: Variable) -> Result<u32, Diagnostic> {
        let (module, offset) = (self.module, self.words());
        let name = module.name((block.id, None)).unwrap_or_default();
        let Some(Type::Struct(members)) = module.ty(block.ty) else {
            return Err(unsupported(format_args!("the array of uniform blocks `{name}`")));
        };
        let (member, root, path) = ((block.ty, Some(0)), String::new(), String::new());
        let mut part = Part { ty: block.ty, offset, member, root, path, depth: 0 };
        // The block around a uniform of WGSL has no names.
        if let (&[only], None) = (members, module.name(member)) {
            (part.ty, part.offset) = (only, offset.saturating_add(self.in_words(member, Decoration::Offset)));
            let is_matrix = self.split_matrix(only, 0).is_some_and(|(name, _)| name.is_empty());
            if is_matrix || !matches!(module.ty(only), Some(Type::Struct(_))) {
                name.clone_into(&mut part.root);
            }
        }
        self.add(&part).map(|()| offset)
    }

    fn add(&mut self, part: &Part) -> Result<(), Diagnostic> {
        self.parts += 1;
        if part.depth > MAX_DEPTH || self.parts > MAX_WORDS * 4 {
            return Err(too_large(&self.named(part).0));
        }
        let module = self.module;
        let inner = |ty, words: u32| Part {
            ty,
            offset: part.offset.saturating_add(words),
            depth: part.depth + 1,
            ..part.clone()
        };
        let stride = self.in_words((part.ty, None), Decoration::ArrayStride);
        match module.ty(part.ty) {
            Some(Type::Struct(members)) => {
                let mut members = (0..).zip(members);
                while let Some((index, &ty)) = members.next() {
                    let member = (part.ty, Some(index));
                    let mut inner = Part { member, ..inner(ty, self.in_words(member, Decoration::Offset)) };
                    let split = self.split_matrix(part.ty, index);
                    match split.map_or(module.name(member).unwrap_or_default(), |(name, _)| name) {
                        "" => {}
                        name if inner.root.is_empty() => name.clone_into(&mut inner.root),
                        name => inner.path.extend([".", name]),
                    }
                    match split {
                        Some((_, columns)) => {
                            members.nth(columns as usize - 2);
                            self.push(&inner, Scalar::Float, [[1, 0], [2, 1], [columns, 2]])?;
                        }
                        None => self.add(&inner)?,
                    }
                }
                Ok(())
            }
            Some(Type::Array { element, length }) => match module.ty(element) {
                Some(Type::Struct(_) | Type::Array { .. }) => (0..length).try_for_each(|index| {
                    let path = format!("{}[{index}]", part.path);
                    self.add(&Part { path, ..inner(element, index.saturating_mul(stride)) })
                }),
                _ => self.add_numbers(part, element, [length, stride]),
            },
            _ => self.add_numbers(part, part.ty, [1, 0]),
        }
    }

    /// naga makes a member of each column of a matrix with two rows. Gives the name and the columns of one that begins here.
    fn split_matrix(&self, structure: Id, first: u32) -> Option<(&'a str, u32)> {
        let module = self.module;
        module.name((structure, None)).filter(|name| name.starts_with("std140_"))?;
        let stem = |column: u32| module.name((structure, Some(first + column)))?.strip_suffix(&format!("col{column}"));
        let name = stem(0)?;
        let Type::Struct(members) = module.ty(structure)? else { return None };
        let offset = |column: u32| self.in_words((structure, Some(first + column)), Decoration::Offset);
        let is_column = |&column: &u32| {
            let ty = members.get((first + column) as usize).and_then(|&ty| module.ty(ty));
            matches!(ty, Some(Type::Vector(Scalar::Float, 2)))
                && (stem(column), offset(column)) == (Some(name), offset(0) + 2 * column)
        };
        let columns = (0..4).take_while(is_column).count() as u32;
        (columns > 1).then(|| (name.strip_suffix('_').unwrap_or(name), columns))
    }

    /// What the source calls it, and what else it says of it.
    fn named(&self, part: &Part) -> (String, Option<&'a Note>) {
        let whole = format!("{}{}", part.root, part.path);
        let note = self.compiled.note(&whole);
        let renamed = || self.compiled.note(&part.root).map(|root| format!("{}{}", root.name, part.path));
        (note.map(|note| note.name.clone()).or_else(renamed).unwrap_or(whole), note)
    }

    fn add_numbers(&mut self, part: &Part, ty: Id, elements: [u32; 2]) -> Result<(), Diagnostic> {
        let (vector, columns) = match self.module.ty(ty) {
            Some(Type::Matrix { column, columns }) => (self.module.ty(column), Some(columns)),
            other => (other, None),
        };
        let Some(Type::Vector(scalar, width)) = vector else {
            return Err(unsupported(format_args!("the type of the uniform `{}`", self.named(part).0)));
        };
        // Each is a count and a stride.
        let (rows, columns) = columns.map_or(([1, 0], [width, 1]), |columns| {
            let stride = self.in_words(part.member, Decoration::MatrixStride);
            let (rows, columns) = match self.module.decoration(part.member, Decoration::RowMajor) {
                Some(_) => ([width, stride], [columns, 1]),
                None => ([width, 1], [columns, stride]),
            };
            if self.compiled.swaps_matrices { (columns, rows) } else { (rows, columns) }
        });
        self.push(part, scalar, [elements, rows, columns])
    }

    fn push(&mut self, part: &Part, scalar: Scalar, axes: [[u32; 2]; 3]) -> Result<(), Diagnostic> {
        let (name, note) = self.named(part);
        // What follows may not begin in the padding of an array or a matrix.
        let size = axes.map(|[count, stride]| count.saturating_mul(stride.max(1))).into_iter().max().unwrap_or(0);
        // No compiler lets numbers overlap or interleave, but an archive may.
        let steps = axes.map(|[count, stride]| count.saturating_sub(1).saturating_mul(stride));
        let size = size.max(steps.into_iter().fold(1, u32::saturating_add));
        self.numbers = self.numbers.saturating_add(axes.map(|it| it[0]).into_iter().fold(1, u32::saturating_mul));
        self.end = self.end.max(part.offset.saturating_add(size));
        if self.end.max(self.numbers) > MAX_WORDS {
            return Err(too_large(&name));
        }
        let mut uniform = Uniform::new(name, part.offset, 0);
        (uniform.scalar, uniform.counts, uniform.strides) = (scalar, axes.map(|it| it[0]), axes.map(|it| it[1]));
        if let Some(note) = note {
            (uniform.register, uniform.default) = (note.register, note.default.clone());
        }
        self.uniforms.push(uniform);
        Ok(())
    }

    fn in_words(&self, target: Target, decoration: Decoration) -> u32 {
        self.module.decoration(target, decoration).unwrap_or(0) / 4
    }
}

fn too_large(name: &str) -> Diagnostic {
    let message = format!("with `{name}` the uniforms take more than {} KiB or {MAX_DEPTH} levels", MAX_WORDS / 256);
    Diagnostic::error(Code::LIMIT, message)
}
