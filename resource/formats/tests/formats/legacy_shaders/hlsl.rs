use kulisse_resource::render::TextureKind;
use kulisse_resource::shader::spirv::{Module, Op, StorageClass};

use super::*;

#[test]
fn semantics_choose_the_locations_whatever_their_order() {
    let text = "struct Out { float2 uv : TEXCOORD3; float4 at : POSITION; float3 tint : COLOR1; float fog : FOG; };
        Out main(float2 uv : TEXCOORD1, float3 normal : normal, float4 at : POSITION, out float3x3 basis : TEXCOORD4) {
            Out o; o.uv = uv; o.at = at; o.tint = normal; o.fog = 1; basis = float3x3(normal, normal, normal); return o;
        }";
    let vertex = shader(Cg, Vertex, text);
    assert_eq!(locations(&vertex.inputs), [0, 1, 9]);
    assert_eq!(locations(&vertex.outputs), [1, 5, 6, 7, 8, 10]);

    let text = "void main(float4 a : TEXCOORD0, out float4 b : COLOR2, out float3 c : COLOR, out float d : DEPTH) {
        b = a; c = a.xyz; d = a.w; }";
    let fragment = shader(Hlsl, Fragment, text);
    assert_eq!((locations(&fragment.inputs), locations(&fragment.outputs)), (vec![2], vec![0, 2]));
}

#[test]
fn samplers_take_their_register_or_else_the_next_free_unit() {
    let text = "sampler2D first; sampler2D unused; samplerCUBE sky : register(s1); sampler plain : TEXUNIT6;
        float4 main(float3 at : TEXCOORD0, uniform sampler1D ramp, uniform sampler3D fog : register(s0)) : COLOR {
            return tex2D(first, at.xy) + texCUBE(sky, at) + tex1D(ramp, at.x) + tex3D(fog, at) + texCUBE(plain, at);
        }";
    let shader = shader(Cg, Fragment, text);
    assert_eq!(units(&shader), [("first", 2), ("fog", 0), ("plain", 6), ("ramp", 4), ("sky", 1)]);
    let kind = |name| shader.textures.iter().find(|slot| slot.name == name).unwrap().kind;
    assert_eq!(["fog", "plain", "ramp"].map(kind), [TextureKind::Volume, TextureKind::Cube, TextureKind::Flat]);
}

#[test]
fn uniforms_keep_their_defaults_and_get_registers() {
    let text = "static const float HALF = 0.5; float gain = HALF * 3; float4x4 turn; float4 fixed_place : register(c1);
        float4 main(uniform float2 pair = float2(1, -2), uniform float3 same = 7) : COLOR {
            return mul(turn, fixed_place) * gain + pair.xyxy + same.xyzz;
        }";
    let shader = shader(Cg, Fragment, text);
    let defaults = ["gain", "pair", "same", "turn"].map(|name| uniform(&shader, name).default.clone());
    assert_eq!(defaults, [numbers(&[1.5]), numbers(&[1.0, -2.0]), numbers(&[7.0; 3]), None]);
    let registers = ["gain", "fixed_place", "turn", "pair", "same"].map(|name| uniform(&shader, name).register);
    assert_eq!(registers, [0, 1, 2, 6, 7].map(Some));
    assert_eq!(shader.uniforms.len(), 5);
}

#[test]
fn matrices_and_arrays_are_reflected_as_they_are_written() {
    let text = "float4 main(float4 at : POSITION, uniform float3x4 bones[2], uniform float weights[3]) : POSITION {
        return float4(mul(bones[1], at), weights[2]); }";
    let shader = shader(Hlsl, Vertex, text);
    assert_eq!(["bones", "weights"].map(|name| uniform(&shader, name).counts), [[2, 3, 4], [3, 1, 1]]);
}

#[test]
fn what_the_entry_does_not_reach_need_not_compile() {
    let text = "TRIANGLE void grow(AttribArray<float4> at : POSITION) { emitVertex(at[0] : POSITION); }
        ps_3_0 float4 shade(float x) { return nothing(x); }
        float4 shade(float x) { return x; }
        float4 other(uniform float lost) : COLOR { return undeclared; }
        float4 main(uniform float kept) : COLOR { return shade(kept); }
        technique Plain { pass { PixelShader = compile ps_2_0 main(1); } }";
    assert_eq!(shader(Cg, Fragment, text).uniforms.iter().map(|it| &it.name).collect::<Vec<_>>(), ["kept"]);
}

#[test]
fn newer_keywords_are_names_and_stay_so_for_scripts() {
    let text = "uniform sampler2D texture; struct In { float2 point : TEXCOORD0; };
        fixed4 main(In line, uniform fixed linear) : COLOR {
            fixed4 sample = tex2D(texture, line.point); return sample * linear; }";
    let shader = shader(Cg, Fragment, text);
    assert_eq!((units(&shader), shader.uniforms[0].name.as_str()), (vec![("texture", 0)], "linear"));
}

#[test]
fn the_samplers_of_effect_files_and_of_direct3d_10_are_textures() {
    let text = "texture wood < string name = \"wood.png\"; >;
        sampler2D map = sampler_state { Texture = <wood>; MinFilter = Linear; };
        float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(map, uv); }";
    assert_eq!(units(&shader(Hlsl, Fragment, text)), [("map", 0)]);

    let text = "texture2D map : register(t2); SamplerState how : register(s0) { AddressU = Wrap; };
        cbuffer All { float4 tint; };
        float4 main(float4 at : SV_Position, float2 uv : TEXCOORD0) : SV_Target { return map.Sample(how, uv) * tint; }";
    let shader = shader(Hlsl, Fragment, text);
    assert_eq!((units(&shader), shader.uniforms[0].name.as_str()), (vec![("map", 2)], "tint"));
}

#[test]
fn a_sampler_reaches_a_function_without_a_copy() {
    let text = "float4 inner(sampler2D s) { return tex2D(s, float2(0, 0)); }
        float4 outer(sampler2D s) { return inner(s); }
        float4 main(uniform sampler2D a, uniform sampler2D b) : COLOR { return outer(a) + outer(b); }";
    let module = Module::parse(&shader(Cg, Fragment, text).spirv).unwrap();
    let held = |pointer| module.global(module.global(pointer).unwrap().operand(2)).unwrap().op;
    let locals: Vec<_> = module.code.iter().filter(|it| it.op == Op::Variable).map(|it| held(it.operand(0))).collect();
    assert!(!locals.is_empty() && !locals.contains(&Op::TypeSampledImage), "{locals:?}");
    assert_eq!(module.variables(StorageClass::UniformConstant).len(), 2);
}

#[test]
fn the_state_of_opengl_becomes_automatic_values() {
    let text = "float4 main(float4 at : POSITION, out float4 c : COLOR, uniform float4x4 m : state.matrix.modelview)
        : POSITION { c = mul(m, glstate.light[1].diffuse); return mul(glstate.matrix.mvp, at); }";
    let shader = shader(Cg, Vertex, text);
    let wanted = [("worldview_matrix", 0.0), ("light_diffuse_colour", 1.0), ("worldviewproj_matrix", 0.0)];
    for value in wanted.map(|(name, index)| UniformValue::automatic(name, Some(index))) {
        assert!(value.is_some() && shader.uniforms.iter().any(|it| it.default == value), "{value:?}");
    }
}

#[test]
fn an_entry_is_chosen_by_name_and_macros_are_given() {
    let text = "float4 a(uniform float one) : COLOR { return one; }
        #if defined(WIDE) && COUNT > 2
        float4 b(uniform float4 many[COUNT]) : COLOR { return many[COUNT - 1]; }
        #endif";
    let shader = Setting::default().run(text, |mut context, main| {
        let mut source = ShaderSource::new(Cg, Fragment, context.read(main).unwrap());
        source.entry = Some("b".to_owned());
        source.defines = [("WIDE", "1"), ("COUNT", "3")].map(|it| (it.0.to_owned(), it.1.to_owned())).to_vec();
        compile_shader(&source, &mut context).unwrap()
    });
    assert_eq!(uniform(&shader, "many").counts, [3, 1, 4]);
}
