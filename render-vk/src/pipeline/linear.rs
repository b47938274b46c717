//! Lets a program that was written for stored values draw into the floats of an HDR pass.

use kulisse_resource::shader::Scalar;
use kulisse_resource::shader::spirv::{Decoration, GlslStd450Op as Glsl, Id, Module, Op, StorageClass, Wrapper};

/// Decoded, this is about the most that a float of 16 bits holds.
const BRIGHTEST_STORED: f32 = 100.0;

/// Decodes the colour at location 0 as sRGB, whose curve goes on beyond 1, and keeps its alpha within 0 to 1.
pub(super) fn decode_color(module: &mut Module, is_opaque: bool) {
    let vector = module.vector(Scalar::Float, 4);
    let mut outputs = module.ports(StorageClass::Output).into_iter();
    let first = outputs.find(|it| it.ty == vector && module.decoration((it.id, None), Decoration::Location) == Some(0));
    let Some(output) = first else { return };

    let (truth, glsl) = (module.intern(Op::TypeBool, &[]), module.import("GLSL.std.450"));
    let truths = module.intern(Op::TypeVector, &[truth, 4]);
    let least_alpha = f32::from(u8::from(is_opaque));
    let [least, most] = [(0.0, least_alpha), (BRIGHTEST_STORED, 1.0)].map(|(rgb, alpha)| color(module, rgb, alpha));
    let [knee, slope, lift, scale, gamma] =
        [0.04045, 1.0 / 12.92, 0.055, 1.0 / 1.055, 2.4].map(|value| color(module, value, value));

    let mut main = Wrapper::new(module);
    main.call_entry();
    let given = main.value(Op::Load, vector, &[output.id]);
    let stored = main.value(Op::ExtInst, vector, &[glsl, Glsl::NClamp as u32, given, least, most]);
    let straight = main.value(Op::FMul, vector, &[stored, slope]);
    let lifted = main.value(Op::FAdd, vector, &[stored, lift]);
    let scaled = main.value(Op::FMul, vector, &[lifted, scale]);
    let curved = main.value(Op::ExtInst, vector, &[glsl, Glsl::Pow as u32, scaled, gamma]);
    let is_dark = main.value(Op::FOrdLessThanEqual, truths, &[stored, knee]);
    let light = main.value(Op::Select, vector, &[is_dark, straight, curved]);
    let with_alpha = main.value(Op::VectorShuffle, vector, &[light, stored, 0, 1, 2, 7]);
    main.effect(Op::Store, &[output.id, with_alpha]);
    main.finish();
}

fn color(module: &mut Module, rgb: f32, alpha: f32) -> Id {
    let [float, vector] = [1, 4].map(|width| module.vector(Scalar::Float, width));
    let [rgb, alpha] = [rgb, alpha].map(|value| module.intern(Op::Constant, &[float, value.to_bits()]));
    module.intern(Op::ConstantComposite, &[vector, rgb, rgb, rgb, alpha])
}
