use kulisse_resource::conditions::GpuFamily;
use kulisse_resource::render::BlendFactor::*;
use kulisse_resource::render::{BlendEquation, Comparison, Faces, LightKind, PipelineState, PolygonMode};
use kulisse_resource::{Color, LodStrategy, MaterialPass, Materials};

use super::{faults, passes, with_pass};
use crate::support::{Setting, faultless};

fn pass(body: &str) -> MaterialPass {
    super::pass(&Setting::default(), body)
}

#[test]
fn an_empty_pass_is_opaque_white_and_drawn_once() {
    let pass = pass("");
    assert_eq!(
        (pass.state, pass.iteration, pass.sorts_by_depth),
        (PipelineState::default(), Default::default(), false)
    );
    assert_eq!([pass.colors.ambient, pass.colors.diffuse], [Color::WHITE; 2]);
}

#[test]
fn shininess_is_the_last_number() {
    for (line, alpha) in [("specular 0.5 0 1 20", 1.0), ("specular 0.5 0 1 0.25 20", 0.25)] {
        let colors = pass(line).colors;
        assert_eq!((colors.specular, colors.shininess), (Color::rgba(0.5, 0.0, 1.0, alpha), 20.0));
    }
}

#[test]
fn blends_have_short_long_and_separate_forms() {
    for (line, expected, is_transparent) in [
        ("scene_blend add", [One, One, One, One], true),
        ("scene_blend modulate", [DstColor, Zero, DstColor, Zero], true),
        ("scene_blend src_alpha zero", [SrcAlpha, Zero, SrcAlpha, Zero], false),
        ("separate_scene_blend colour_blend replace", [SrcColor, OneMinusSrcColor, One, Zero], true),
        (
            "separate_scene_blend zero dest_alpha one_minus_dest_colour one",
            [Zero, DstAlpha, OneMinusDstColor, One],
            true,
        ),
    ] {
        let pass = pass(line);
        let blend = pass.state.blend.unwrap();
        let factors = [blend.color.source, blend.color.destination, blend.alpha.source, blend.alpha.destination];
        assert_eq!((factors, pass.sorts_by_depth, pass.state.depth_write), (expected, is_transparent, true), "{line}");
    }
    assert_eq!(pass("scene_blend add\nscene_blend one zero").state.blend, None);
    let blend = pass("separate_scene_blend_op min reverse_subtract\nscene_blend add").state.blend.unwrap();
    assert_eq!([blend.color.equation, blend.alpha.equation], [BlendEquation::Min, BlendEquation::ReverseSubtract]);
    assert!(pass("transparent_sorting force").sorts_by_depth);
}

#[test]
fn depth_faces_and_alpha_are_translated() {
    let state = pass(
        "depth_func greater\ndepth_bias 2 3\ncull_hardware anticlockwise\nalpha_rejection less 51
        polygon_mode wireframe\ncolour_write on off yes false",
    )
    .state;
    assert_eq!(
        (state.depth_test, state.depth_bias_constant, state.depth_bias_slope),
        (Comparison::Greater, -2.0, -3.0)
    );
    assert_eq!((state.faces, state.alpha_test, state.alpha_cutoff), (Faces::Back, Comparison::Less, 0.2));
    assert_eq!((state.polygon_mode, state.color_write), (PolygonMode::Wireframe, [true, false, true, false]));
    let unchecked = pass("depth_check off\ndepth_func less").state;
    assert_eq!((unchecked.depth_test, unchecked.depth_write), (Comparison::Always, false));
}

#[test]
fn iteration_has_five_forms() {
    for (form, expected) in [
        ("once", (1, None, None)),
        ("3", (3, None, None)),
        ("once_per_light point", (1, Some(1), Some(LightKind::Point))),
        ("2 per_light", (2, Some(1), None)),
        ("2 per_n_lights 3 spot", (2, Some(3), Some(LightKind::Spot))),
    ] {
        let it = pass(&format!("start_light 1\nmax_lights 4\niteration {form}")).iteration;
        assert_eq!(((it.count, it.lights_a_round, it.light_kind), it.first_light, it.most_lights), (expected, 1, 4));
    }
}

#[test]
fn schemes_are_roles_and_levels_have_thresholds() {
    let materials = faultless::<Materials>(
        "material M { lod_strategy PixelCount\n lod_values 900 100
            technique { scheme depth }
            technique far { scheme Default\n lod_index 2 }
            technique { } }",
    );
    let material = &materials.materials[0];
    assert_eq!((material.lod_strategy, &material.lod_values[..]), (LodStrategy::PixelCount, &[900.0, 100.0][..]));
    let chosen = [(None, 1), (None, 2), (Some("depth"), 0)].map(|(role, level)| material.choose(role, level));
    assert_eq!(chosen, [2, 1, 0].map(Some));
}

#[test]
fn rules_pass_over_techniques_by_the_gpu() {
    let script = "material M {
        technique { gpu_vendor_rule include nvidia\n gpu_vendor_rule include apple }
        technique { gpu_device_rule exclude *Radeon* }
        technique { } }";
    for (family, expected) in [(GpuFamily::GeForce, 0), (GpuFamily::Generic, 1), (GpuFamily::Radeon, 2)] {
        let mut setting = Setting::default();
        setting.capabilities.family = family;
        assert_eq!(setting.faultless::<Materials>(script).materials[0].choose(None, 0), Some(expected));
    }
}

#[test]
fn what_has_no_effect_says_so_unless_it_is_off() {
    let script = with_pass("point_sprites on\nalpha_to_coverage off\npoint_size 1\nline_width 3");
    assert_eq!(faults(&Setting::default(), script), ["2:1 warning unsupported", "5:1 warning unsupported"]);
}

#[test]
fn passes_that_differ_only_in_colours_and_state_share_their_program() {
    let materials = faultless(
        "material M { technique { pass { } pass { diffuse 1 0 0\nscene_blend add } pass { lighting off } } }",
    );
    let [a, b, c] = passes(&materials, "M") else { panic!() };
    assert!(std::sync::Arc::ptr_eq(&a.program, &b.program) && a.program != c.program);
}

#[test]
fn every_variant_of_the_fixed_stages_compiles() {
    let of_pass = [
        "shading phong\nspecular 1 1 1 9\nfog_override true linear 1 0 0 0 5 5",
        "shading flat\nambient vertexcolour\ndiffuse vertexcolour\nspecular vertexcolour 3\nemissive vertexcolour",
        "max_lights 0\nfog_override true exp2 1e38 0 0 1e38",
        "lighting off\nfog_override true exp",
    ];
    let operations = "source1 source2 modulate modulate_x2 modulate_x4 add add_signed add_smooth subtract dotproduct \
        blend_diffuse_alpha blend_texture_alpha blend_current_alpha blend_diffuse_colour";
    let units =
        ["off", "spherical", "planar", "cubic_reflection", "cubic_normal"].iter().cycle().zip(operations.split(' '));
    let units = units.map(|(map, it)| {
        format!("texture_unit {{ env_map {map}\nrotate 9\ncolour_op_ex {it} src_manual src_manual 1e38 0 0 1e38 0 0\nalpha_op_ex {it} src_specular src_texture }}")
    });
    for (own, units) in of_pass.into_iter().zip(Vec::from_iter(units).chunks(4)) {
        assert_eq!(pass(&format!("{own}\n{}", units.concat())).program.textures().len(), units.len());
    }
}
