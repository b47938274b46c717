//! SPIR-V that no compiler has made, in the place of a packed shader. Numbers are those of the specification.

use std::sync::Arc;

use kulisse_resource::shader::spirv::{Module, Op};
use kulisse_resource::{Code, Diagnostic};

use super::*;
use crate::support::*;

type Lines<'a> = &'a [(Op, &'a [u32])];

const BOUND: u32 = 40;
const HEAD: Lines<'static> = &[
    (Op::Capability, &[1]),
    (Op::MemoryModel, &[0, 1]),
    (Op::EntryPoint, &[4, 1, u32::from_le_bytes(*b"main"), 0, 2]),
    (Op::ExecutionMode, &[1, 7]),
    (Op::Decorate, &[2, 30, 0]),
];
/// 5 is a float, 6 a vector and 7 a whole number. 2 is the output, 14 an array of three vectors, and 13 is 1000.
const GLOBALS: Lines<'static> = &[
    (Op::TypeVoid, &[3]),
    (Op::TypeFunction, &[4, 3]),
    (Op::TypeFloat, &[5, 32]),
    (Op::TypeVector, &[6, 5, 4]),
    (Op::TypeInt, &[7, 32, 0]),
    (Op::Constant, &[7, 8, 3]),
    (Op::TypeArray, &[9, 6, 8]),
    (Op::TypePointer, &[10, 3, 6]),
    (Op::TypePointer, &[11, 6, 9]),
    (Op::TypePointer, &[12, 6, 6]),
    (Op::Constant, &[7, 13, 1000]),
    (Op::Variable, &[10, 2, 3]),
    (Op::Variable, &[11, 14, 6]),
];
/// 16 points at element 1000, and 17 is its value.
const BEGINNING: Lines<'static> = &[
    (Op::Function, &[3, 1, 0, 4]),
    (Op::Label, &[15]),
    (Op::AccessChain, &[12, 16, 14, 13]),
    (Op::Load, &[6, 17, 16]),
];
const END: Lines<'static> = &[(Op::Store, &[2, 17]), (Op::Return, &[]), (Op::FunctionEnd, &[])];

/// Loads a fragment stage for which this module, with some more globals and statements, has been packed.
fn load(globals: Lines<'_>, statements: Lines<'_>) -> Result<Arc<Shaders>, Diagnostic> {
    let mut spirv = vec![0x0723_0203, 0x1_0000, 0, BOUND, 0];
    for (op, operands) in [HEAD, GLOBALS, globals, BEGINNING, statements, END].concat() {
        spirv.push((operands.len() as u32 + 1) << 16 | op as u32);
        spirv.extend(operands);
    }
    // No includes, a success, its matrices as they are, and no notes.
    let record = words(&[&[0, 1, 0, spirv.len() as u32], &spirv[..], &[0]].concat());
    let counted = |part: &[u8]| [&words(&[part.len() as u32]), part].concat();
    let entry = [counted(b""), counted(blake3::hash(&record).as_bytes()), counted(&record)].concat();

    let text = wgsl_fragment("", "vec4f()");
    let name = Setting::default().run(&text, |mut context, main| {
        context.load_path(main).unwrap();
        context.shader_cache().entries().remove(0).0
    });
    let (loaded, faults) = Setting::default().with(&format!("kulisse-shaders/{name}"), entry).load(text);
    loaded.map(|it| it.share().unwrap()).ok_or_else(|| faults[0].clone())
}

#[track_caller]
fn assert_refused(globals: Lines<'_>, statements: Lines<'_>, code: Code, part: &str) {
    let Err(error) = load(globals, statements) else { panic!("admitted: {globals:?} {statements:?}") };
    assert!(error.code() == code && error.message().contains(part), "{globals:?} {statements:?}: {error}");
}

#[test]
fn each_index_of_a_packed_shader_is_clamped() {
    let picks: Lines<'_> =
        &[(Op::VectorExtractDynamic, &[5, 20, 17, 13]), (Op::VectorInsertDynamic, &[6, 21, 17, 20, 13])];
    let shaders = load(&[], picks).unwrap();
    linked(&faultless("@vertex fn it() -> @builtin(position) vec4f { return vec4f(); }"), &shaders);

    let module = Module::parse(&shaders.fragment.as_ref().unwrap().spirv).unwrap();
    let made = |id: u32| module.code.iter().find(|it| it.operand(1) == id).unwrap();
    let most = |id: u32| {
        let index = made(*made(id).operands.last().unwrap());
        (index.op, module.global(index.operand(4)).unwrap().operand(2))
    };
    assert_eq!([16, 20, 21].map(most), [2, 3, 3].map(|last| (Op::Select, last)));
}

#[test]
fn a_literal_index_out_of_range_is_refused() {
    let refused = |globals: Lines<'_>, it: Lines<'_>| assert_refused(globals, it, Code::BAD_SHADER, "out of range");
    refused(&[], &[(Op::CompositeExtract, &[5, 20, 17, 4])]);
    refused(&[], &[(Op::VectorShuffle, &[6, 20, 17, 17, 0, 1, 2, 8])]);
    refused(
        &[(Op::TypeStruct, &[20, 6]), (Op::TypePointer, &[21, 6, 20]), (Op::Variable, &[21, 22, 6])],
        &[(Op::AccessChain, &[12, 23, 22, 8])],
    );
}

#[test]
fn no_pointer_can_hide_its_type() {
    let refused = |globals: Lines<'_>, it: Lines<'_>| assert_refused(globals, it, Code::BAD_SHADER, "do not fit");
    refused(&[], &[(Op::AccessChain, &[11, 20, 14, 13])]);
    refused(&[], &[(Op::CopyObject, &[11, 20, 16])]);
    refused(&[], &[(Op::Bitcast, &[11, 20, 16])]);
    refused(&[], &[(Op::Undef, &[11, 20])]);
    refused(&[], &[(Op::Phi, &[11, 20, 14, 15])]);
    refused(&[(Op::TypeBool, &[20]), (Op::ConstantTrue, &[20, 21])], &[(Op::Select, &[11, 22, 21, 14, 14])]);
    refused(&[(Op::TypeStruct, &[20, 11])], &[]);
}

#[test]
fn operands_must_fit_and_uniforms_cannot_be_written() {
    let refused = |globals: Lines<'_>, it: Lines<'_>| assert_refused(globals, it, Code::BAD_SHADER, "do not fit");
    refused(&[], &[(Op::FAdd, &[6, 20, 17])]);
    refused(&[], &[(Op::FAdd, &[6, 20, 17, 13])]);
    refused(&[], &[(Op::CompositeConstruct, &[6, 20, 17, 17])]);
    refused(&[], &[(Op::CompositeConstruct, &[9, 20, 17, 17])]);
    refused(&[], &[(Op::ImageSampleImplicitLod, &[6, 20, 17, 17])]);
    let block: Lines<'_> = &[
        (Op::TypeStruct, &[20, 6]),
        (Op::TypePointer, &[21, 2, 20]),
        (Op::Variable, &[21, 22, 2]),
        (Op::ConstantNull, &[20, 23]),
    ];
    assert_eq!(load(block, &[(Op::Load, &[20, 24, 22])]).unwrap().fragment.as_ref().unwrap().row_words, 4);
    refused(block, &[(Op::Store, &[22, 23])]);
}

#[test]
fn each_id_is_defined_once_before_its_use_and_below_the_bound() {
    let refused = |it: Lines<'_>| assert_refused(&[], it, Code::BAD_SHADER, "has an id");
    refused(&[(Op::Load, &[6, 17, 16])]);
    refused(&[(Op::Load, &[6, BOUND, 16])]);
    refused(&[(Op::Load, &[6, 20, BOUND + 1])]);
    refused(&[(Op::AccessChain, &[12, 20, 21, 13]), (Op::CopyObject, &[11, 21, 14])]);
    refused(&[(Op::Branch, &[17])]);
}

#[test]
fn what_no_compiler_gives_is_refused() {
    let refused = |globals: Lines<'_>, it: Lines<'_>| assert_refused(globals, it, Code::UNSUPPORTED, "of a kind");
    refused(&[], &[(Op::PtrAccessChain, &[12, 20, 16, 13])]);
    refused(&[], &[(Op::AtomicLoad, &[6, 20, 16, 8, 8])]);
    refused(&[(Op::TypeRuntimeArray, &[20, 6])], &[]);
    refused(&[(Op::TypePointer, &[20, 4, 6])], &[]);
    refused(&[(Op::SpecConstantOp, &[7, 20, Op::IAdd as u32, 8, 8]), (Op::TypeArray, &[21, 6, 20])], &[]);
    assert_refused(&[], &[(Op::FunctionCall, &[3, 20, 1])], Code::BAD_SHADER, "calls itself");
    assert_refused(&[], &[(Op::Return, &[])], Code::BAD_SHADER, "stands where");
    assert_refused(&[(Op::TypeArray, &[20, 6, 13]), (Op::TypeArray, &[21, 20, 13])], &[], Code::LIMIT, "OpTypeArray");
}

#[test]
fn what_the_compilers_seldom_give_is_admitted() {
    faultless::<Shaders>(
        "#version 450
        layout(constant_id = 1) const int N = 3; const int M = N * 2;
        uniform sampler2D s; uniform sampler2DArrayShadow depths; uniform vec4 u; uniform ivec4 k; uniform mat2x3 m;
        out vec4 color;
        void main() {
            float some[N]; some[k.x] = M; vec4 whole; ivec4 high, low; imulExtended(k, k, high, low);
            color = modf(u, whole) + frexp(u, high) + some[1] + (u + u)[k.x] + texture(depths, u) + (m * u.xy).xyzz
                + textureProjGradOffset(s, u, u.xy, u.zw, ivec2(1)) + texelFetch(s, k.xy, 0) + textureGather(s, u.xy, 2)
                + textureSize(depths, 0).z + textureQueryLod(s, u.xy).x + bitfieldExtract(k, 1, 2);
            switch (k.x) { case 1: discard; default: gl_FragDepth = u.x; gl_SampleMask[0] = gl_SampleMaskIn[0]; }
        }",
    );
    faultless::<Shaders>(
        "@fragment fn main(@location(0) @interpolate(linear) v: vec4f) -> @location(0) vec4f { return modf(v).fract; }",
    );
}
