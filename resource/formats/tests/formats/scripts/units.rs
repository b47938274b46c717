use kulisse_resource::TextureUnit;
use kulisse_resource::glam::{Vec2, Vec3};
use kulisse_resource::render::{Border, Filter, Mipmaps, TextureKind, Wrap};

use super::{faults, load, pass, passes, with_pass};
use crate::support::{Setting, png, summary};

/// Each picture is one grey texel, from 10 in steps of 10.
fn beside(names: &[&str]) -> Setting {
    let grey = |value| png(&[[value, value, value, 255]]);
    names.iter().zip((10..).step_by(10)).fold(Setting::default(), |all, (name, value)| all.with(name, grey(value)))
}

fn unit(setting: &Setting, body: &str) -> TextureUnit {
    pass(setting, &format!("texture_unit {{ {body} }}")).units.remove(0)
}

/// The first byte of each face of each frame.
fn greys(unit: &TextureUnit) -> Vec<u8> {
    unit.frames.iter().flat_map(|frame| frame.image.surfaces(0).map(|surface| surface[0])).collect()
}

#[test]
fn sampling_is_bilinear_and_repeats_unless_told_otherwise() {
    let setting = beside(&["a.png"]);
    let plain = unit(&setting, "texture a.png\nmax_anisotropy 8").sampling.sampler;
    assert_eq!((plain.minify, plain.mip, plain.wrap_y), (Filter::Linear, Filter::Nearest, Wrap::Repeat));
    assert_eq!(plain.max_anisotropy, 1.0);

    let body = "texture A.PNG gamma 2d PF_R8G8B8\ntex_address_mode mirror border\ntex_border_colour 1 1 1
        filtering anisotropic point none\nmax_anisotropy 8\nmipmap_bias -1";
    let sampling = unit(&setting, body).sampling;
    let it = sampling.sampler;
    assert_eq!([it.wrap_x, it.wrap_y, it.wrap_z], [Wrap::MirroredRepeat, Wrap::ClampToBorder, Wrap::Repeat]);
    assert_eq!((it.border, it.magnify, it.max_anisotropy, it.level_bias), (Border::White, Filter::Nearest, 8.0, -1.0));
    assert_eq!((sampling.mipmaps, sampling.decodes_srgb), (Mipmaps::None, true));
}

#[test]
fn a_sampler_is_shared_by_name() {
    let setting =
        Setting::default().with("s.material", "sampler A { tex_address_mode clamp }\nsampler B : A { filtering none }");
    let sampler = unit(&setting, "sampler_ref B").sampling.sampler;
    assert_eq!((sampler.wrap_x, sampler.magnify), (Wrap::ClampToEdge, Filter::Nearest));
    assert_eq!(faults(&setting, with_pass("texture_unit { sampler_ref C }")), ["2:28 warning missing-resource"]);
}

#[test]
fn frames_are_counted_or_listed() {
    let setting = beside(&["f_0.png", "f_1.png", "f_2.png"]);
    let counted = unit(&setting, "anim_texture f.png 3 1.5");
    assert_eq!((greys(&counted), counted.frame_at(1.2)), (vec![10, 20, 30], 2));
    assert_eq!(greys(&unit(&setting, "anim_texture f_2.png f_0.png 1")), [30, 10]);
}

#[test]
fn six_files_make_a_cube_whose_front_is_its_fifth_face() {
    let files = ["c_fr.png", "c_bk.png", "c_lf.png", "c_rt.png", "c_up.png", "c_dn.png"];
    let listed = format!("cubic_texture {} combinedUVW", files.join(" "));
    for line in ["cubic_texture c.png combinedUVW", "texture c.png cubic", &listed] {
        let cube = unit(&beside(&files), line);
        assert_eq!((cube.sampling.kind, greys(&cube)), (TextureKind::Cube, vec![40, 30, 50, 60, 10, 20]), "{line}");
    }
    let separate = unit(&beside(&files), "cubic_texture c.png separateUV");
    assert_eq!((separate.sampling.kind, greys(&separate)), (TextureKind::Flat, vec![10, 20, 30, 40, 50, 60]));
}

#[test]
fn a_missing_picture_is_one_warning_and_a_placeholder_of_the_right_kind() {
    let body =
        "texture_unit { texture a.png }\ntexture_unit { texture b.png cubic }\ntexture_unit { texture flat.png cubic }";
    let (materials, faults) = load(&beside(&["flat.png"]), with_pass(body));
    assert_eq!(summary(&faults), [2, 3, 4].map(|line| format!("{line}:24 warning missing-texture")));
    let frames = passes(&materials, "M")[0].units.iter().map(|unit| &unit.frames[0]);
    assert_eq!(
        Vec::from_iter(frames.map(|it| (it.is_placeholder, it.image.layout().faces))),
        [1, 6, 6].map(|it| (true, it))
    );
}

#[test]
fn an_alias_replaces_the_texture_of_the_units_that_have_it() {
    let materials = beside(&["a.png", "b.png"]).faultless(
        "abstract material Base { technique { pass {
            texture_unit Skin { texture absent.png }
            texture_unit { texture_alias Skin }
            texture_unit { texture a.png } } } }
        material M : Base { set_texture_alias Skin b.png }",
    );
    assert_eq!(Vec::from_iter(passes(&materials, "M")[0].units.iter().flat_map(greys)), [20, 20, 10]);
}

#[test]
fn a_grey_picture_can_be_alpha_and_the_colour_under_alpha_is_kept() {
    let setting = beside(&["a.png"]).with("b.png", png(&[[1, 2, 3, 0]]));
    assert_eq!(unit(&setting, "texture a.png alpha").frames[0].image.data(), [255, 255, 255, 10]);
    assert!(unit(&setting, "texture b.png").frames[0].image.keeps_hidden_color());
}

#[test]
fn animation_moves_the_coordinates_against_the_picture() {
    let moved = |body: &str, seconds| {
        unit(&Setting::default(), body).motion.at(seconds).transform_point3(Vec3::new(1.0, 0.5, 0.0)).truncate()
    };
    for (body, expected) in [
        ("scale 2 1\nscroll 0.25 0.5", [1.0, 1.0]),
        ("rotate 90", [0.5, 1.0]),
        ("scroll_anim 0.125 0", [0.75, 0.5]),
        ("rotate_anim 0.125", [0.5, 0.0]),
        ("wave_xform scroll_y sawtooth 1 0.125 0 2", [1.0, 2.0]),
        ("transform 2 0 0 3 0 1 0 0 0 0 1 0 0 0 0 1", [5.0, 0.5]),
    ] {
        assert!(moved(body, 2.0).abs_diff_eq(Vec2::from(expected), 1e-5), "{body}: {}", moved(body, 2.0));
    }
}

#[test]
fn a_ninth_unit_makes_a_technique_unsupported() {
    let (materials, _) = load(&Setting::default(), with_pass(&"texture_unit { }\n".repeat(9)));
    assert!(materials.materials[0].techniques[0].unsupported.as_ref().unwrap().contains("more than 8 texture units"));
}
