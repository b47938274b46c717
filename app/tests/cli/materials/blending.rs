//! One pass over another. The numbers are worked out from `BELOW` and `ABOVE`.

use super::{Swatches, glowing, pass};

const BELOW: [f32; 4] = [0.8, 0.4, 0.2, 0.6];
const ABOVE: [f32; 4] = [0.2, 0.4, 0.6, 0.25];

fn blended(statements: &str) -> String {
    pass(&glowing(BELOW)) + &pass(&format!("{}; {statements}", glowing(ABOVE)))
}

fn expect<const N: usize>(cases: [(&str, [f32; 3]); N]) {
    Swatches::default().expect(&cases.map(|(statements, color)| (blended(statements), color)));
}

#[test]
fn the_short_forms_of_scene_blend() {
    expect([
        ("", [0.2, 0.4, 0.6]),
        ("scene_blend replace", [0.2, 0.4, 0.6]),
        ("scene_blend add", [1.0, 0.8, 0.8]),
        ("scene_blend modulate", [0.16, 0.16, 0.12]),
        ("scene_blend colour_blend", [0.04 + 0.64, 0.16 + 0.24, 0.36 + 0.08]),
        ("scene_blend alpha_blend", [0.05 + 0.6, 0.1 + 0.3, 0.15 + 0.15]),
    ]);
}

#[test]
fn each_factor_works_on_the_source_and_on_the_destination() {
    // The factor, and its products with what is above and with what is below.
    let factors = [
        ("zero", [0.0; 3], [0.0; 3]),
        ("one", [0.2, 0.4, 0.6], [0.8, 0.4, 0.2]),
        ("src_colour", [0.04, 0.16, 0.36], [0.16, 0.16, 0.12]),
        ("one_minus_src_colour", [0.16, 0.24, 0.24], [0.64, 0.24, 0.08]),
        ("dest_colour", [0.16, 0.16, 0.12], [0.64, 0.16, 0.04]),
        ("one_minus_dest_colour", [0.04, 0.24, 0.48], [0.16, 0.24, 0.16]),
        ("src_alpha", [0.05, 0.1, 0.15], [0.2, 0.1, 0.05]),
        ("one_minus_src_alpha", [0.15, 0.3, 0.45], [0.6, 0.3, 0.15]),
        ("dest_alpha", [0.12, 0.24, 0.36], [0.48, 0.24, 0.12]),
        ("one_minus_dest_alpha", [0.08, 0.16, 0.24], [0.32, 0.16, 0.08]),
    ];
    let both = factors.map(|(factor, source, destination)| {
        [
            (blended(&format!("scene_blend {factor} zero")), source),
            (blended(&format!("scene_blend zero {factor}")), destination),
        ]
    });
    Swatches::default().expect(both.as_flattened());
}

#[test]
fn each_operation_combines_the_two() {
    expect([
        ("scene_blend one one; scene_blend_op add", [1.0, 0.8, 0.8]),
        ("scene_blend one one; scene_blend_op subtract", [0.0, 0.0, 0.4]),
        ("scene_blend one one; scene_blend_op reverse_subtract", [0.6, 0.0, 0.0]),
        ("scene_blend_op reverse_subtract; scene_blend src_alpha one", [0.75, 0.3, 0.05]),
        ("scene_blend one one; scene_blend_op min", [0.2, 0.4, 0.2]),
        ("scene_blend one one; scene_blend_op max", [0.8, 0.4, 0.6]),
        // These two have no factors, so they work without a `scene_blend` too.
        ("scene_blend_op min", [0.2, 0.4, 0.2]),
        ("scene_blend zero zero; scene_blend_op max", [0.8, 0.4, 0.6]),
    ]);
}

#[test]
fn colour_and_alpha_blend_separately() {
    let alpha_as_grey = pass("lighting off; scene_blend dest_alpha zero");
    let cases = [
        ("separate_scene_blend add modulate", [1.0, 0.8, 0.8], 0.15),
        ("separate_scene_blend replace add", [0.2, 0.4, 0.6], 0.85),
        ("separate_scene_blend zero one one zero", [0.8, 0.4, 0.2], 0.25),
        ("scene_blend add; separate_scene_blend_op max reverse_subtract", [0.8, 0.4, 0.6], 0.35),
        ("scene_blend alpha_blend", [0.65, 0.4, 0.3], 0.0625 + 0.45),
    ];
    let both = cases.map(|(it, color, alpha)| [(blended(it), color), (blended(it) + &alpha_as_grey, [alpha; 3])]);
    Swatches::default().expect(both.as_flattened());
}

#[test]
fn depth_culling_alpha_and_the_mask_decide_what_a_pass_leaves() {
    let (kept, dropped) = ([0.2, 0.4, 0.6], [0.8, 0.4, 0.2]);
    expect([
        ("depth_func less", dropped),
        ("depth_func equal", kept),
        ("depth_func always_fail", dropped),
        ("depth_func less; depth_check off", kept),
        ("depth_func less; depth_bias 16", kept),
        ("depth_bias -16", dropped),
        ("cull_hardware anticlockwise", dropped),
        ("cull_hardware none", kept),
        // Its alpha is 63.75 of 255.
        ("alpha_rejection greater 63", kept),
        ("alpha_rejection greater_equal 65", dropped),
        ("alpha_rejection less 65", kept),
        ("alpha_rejection always_fail 0", dropped),
        ("colour_write off", dropped),
        ("colour_write on off off on", [0.2, 0.4, 0.2]),
    ]);
}

#[test]
fn fog_covers_a_pass_by_its_distance() {
    // The squares are 10 away, and the fog is red.
    let through = |share: f32| [1.0 - 0.8 * share, 0.4 * share, 0.6 * share];
    expect([
        ("fog_override true linear 1 0 0 0 5 25", through(0.75)),
        ("fog_override true exp 1 0 0 0.05 0 0", through((-0.5_f32).exp())),
        ("fog_override true exp2 1 0 0 0.05 0 0", through((-0.25_f32).exp())),
        ("fog_override true", through(1.0)),
    ]);
}
