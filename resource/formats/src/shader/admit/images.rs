//! The instructions that read textures.

use kulisse_resource::shader::spirv::{Id, Op};

use super::scope::{Form, Number, Picture, Scope};
use super::{Flaw, Verdict, ensure};

/// The bits that say which further operands a lookup has.
const BIAS: u32 = 1;
const LEVEL: u32 = 2;
const GRADIENTS: u32 = 4;
const OFFSET: u32 = 8;

impl Scope<'_> {
    pub(super) fn lookup(&self, op: Op, ty: Id, operands: &[u32]) -> Verdict {
        let (&image, rest) = operands.split_first().ok_or(Flaw::Misfit)?;
        let gives = |number, width| ensure(self.vector(ty)? == (number, width), Flaw::Misfit);
        match (op, self.form(self.value(image)?)?, rest) {
            (Op::SampledImage, Form::Image(picture), &[sampler]) => {
                let is_sampler = self.form(self.value(sampler)?)? == Form::Sampler;
                ensure(is_sampler && self.form(ty)? == Form::SampledImage(picture), Flaw::Misfit)
            }
            (Op::Image, Form::SampledImage(picture), []) => {
                ensure(self.form(ty)? == Form::Image(picture), Flaw::Misfit)
            }
            (Op::ImageQueryLevels, Form::Image(_), []) => gives(Number::Whole, 1),
            (Op::ImageQuerySizeLod, Form::Image(picture), &[level]) => {
                let sizes = picture.sides - u32::from(picture.is_cube) + u32::from(picture.has_layers);
                self.is_vector(level, Number::Whole, 1).and(gives(Number::Whole, sizes))
            }
            (Op::ImageQueryLod, Form::SampledImage(picture), &[at]) => {
                self.in_fragment_stage()?;
                self.coordinates(at, Number::Float, picture.sides).and(gives(Number::Float, 2))
            }
            (Op::ImageFetch, Form::Image(picture), &[at, ref options @ ..]) if !picture.is_cube => {
                self.coordinates(at, Number::Whole, picture.sides + u32::from(picture.has_layers))?;
                self.options(options, &[0, LEVEL], picture, Number::Whole).and(gives(Number::Float, 4))
            }
            (_, Form::SampledImage(picture), &[at, ref rest @ ..]) => {
                gives(Number::Float, self.sample(op, picture, at, rest)?)
            }
            _ => Err(Flaw::Misfit),
        }
    }

    /// Gives the width of the result.
    fn sample(&self, op: Op, picture: Picture, at: Id, mut rest: &[u32]) -> Verdict<u32> {
        let (implicit, explicit, neither) = (&[0, BIAS][..], &[LEVEL, GRADIENTS][..], &[0][..]);
        let (levels, projects, compares, width) = match op {
            Op::ImageSampleImplicitLod => (implicit, false, false, 4),
            Op::ImageSampleExplicitLod => (explicit, false, false, 4),
            Op::ImageSampleDrefImplicitLod => (implicit, false, true, 1),
            Op::ImageSampleDrefExplicitLod => (explicit, false, true, 1),
            Op::ImageSampleProjImplicitLod => (implicit, true, false, 4),
            Op::ImageSampleProjExplicitLod => (explicit, true, false, 4),
            Op::ImageSampleProjDrefImplicitLod => (implicit, true, true, 1),
            Op::ImageSampleProjDrefExplicitLod => (explicit, true, true, 1),
            Op::ImageGather => (neither, false, false, 4),
            Op::ImageDrefGather => (neither, false, true, 4),
            _ => return Err(Flaw::Unknown),
        };
        if levels == implicit {
            self.in_fragment_stage()?;
        }
        self.coordinates(at, Number::Float, picture.sides + u32::from(picture.has_layers) + u32::from(projects))?;
        if compares {
            self.is_vector(next(&mut rest)?, Number::Float, 1)?;
        } else if op == Op::ImageGather {
            ensure(self.constant(next(&mut rest)?)? < 4, Flaw::OutOfRange)?;
        }
        self.options(rest, levels, picture, Number::Float).map(|()| width)
    }

    fn coordinates(&self, value: Id, wanted: Number, least: u32) -> Verdict {
        let (number, width) = self.vector(self.value(value)?)?;
        ensure(number == wanted && width >= least, Flaw::Misfit)
    }

    /// A mask and what it announces: one of the ways to choose a level, and perhaps an offset.
    fn options(&self, mut rest: &[u32], levels: &[u32], picture: Picture, level: Number) -> Verdict {
        let mask = next(&mut rest).unwrap_or(0);
        ensure(levels.contains(&(mask & !OFFSET)), Flaw::Misfit)?;
        let gradient = (GRADIENTS, Number::Float, picture.sides);
        let all = [(BIAS, Number::Float, 1), (LEVEL, level, 1), gradient, gradient];
        for (_, number, width) in all.into_iter().filter(|it| mask & it.0 != 0) {
            self.is_vector(next(&mut rest)?, number, width)?;
        }
        if mask & OFFSET != 0 {
            let offset = next(&mut rest)?;
            ensure(self.definition(offset)?.op.is_constant(), Flaw::Misfit)?;
            self.is_vector(offset, Number::Whole, picture.sides)?;
        }
        ensure(rest.is_empty(), Flaw::Misfit)
    }
}

fn next(operands: &mut &[u32]) -> Verdict<u32> {
    operands.split_off_first().copied().ok_or(Flaw::Misfit)
}
