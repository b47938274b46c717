//! Fixed-function lighting, and passes that are drawn again and again.

use super::{Swatches, glowing, pass};

/// As each square ranks them: a red sun at 60 degrees, a green lamp, a blue spot and a grey lamp.
///
/// All but the sun are so far along the squares' normal that they shine straight on each.
const LIGHTS: &str = r#"
    <Light id="grey" diffuseColor="0.1, 0.1, 0.1"/> <LightTransform lightId="grey" posZ="3000"/>
    <Light id="blue" type="SPOT" diffuseColor="0, 0, 0.4" spotCutoffAngle="30deg"/>
    <LightTransform lightId="blue" posZ="2000"/>
    <Light id="green" diffuseColor="0, 0.6, 0" linearAttenuation="0.001"/> <LightTransform lightId="green" posZ="1000"/>
    <Light id="red" type="DIRECTIONAL" diffuseColor="0.4, 0, 0" ambientColor="0.2, 0.2, 0.2"/>
    <LightTransform lightId="red" angleY="60deg"/>
    <LightState lightId="grey" unit="0"/> <LightState lightId="blue" unit="1"/>
    <LightState lightId="green" unit="2"/> <LightState lightId="red" unit="3"/>"#;

/// A pass that adds to black.
fn added(statements: &str) -> String {
    pass(&glowing([0.0, 0.0, 0.0, 1.0])) + &pass(&format!("scene_blend add; {statements}"))
}

#[test]
fn a_pass_is_lit_by_its_window_of_the_current_lights() {
    // The sun gives 0.4 cos 60° = 0.2, and the green lamp 0.6 / (1 + 0.001 * 1000) = 0.3.
    let cases = [
        ("", [0.2 + 0.3, 0.2 + 0.4, 0.2 + 0.5]),
        ("ambient 0.5 0 0; diffuse 1 0.5 0; emissive 0 0 0.6", [0.1 + 0.3, 0.2, 0.6]),
        ("ambient 0 0 0; max_lights 2", [0.2, 0.3, 0.0]),
        ("ambient 0 0 0; start_light 2", [0.1, 0.1, 0.5]),
        ("ambient 0 0 0; start_light 1; max_lights 1", [0.0, 0.3, 0.0]),
        ("diffuse 0 0 0; lighting off", [1.0; 3]),
    ];
    Swatches { state: LIGHTS, ..Swatches::default() }.expect(&cases.map(|(it, color)| (pass(it), color)));
}

#[test]
fn each_round_has_its_own_lights() {
    let cases = [
        ("once_per_light", [0.3, 0.4, 0.5]),
        ("once_per_light directional", [0.2, 0.0, 0.0]),
        ("once_per_light point", [0.1, 0.4, 0.1]),
        ("once_per_light spot", [0.0, 0.0, 0.4]),
        ("2 per_light point", [0.2, 0.8, 0.2]),
        ("1 per_n_lights 3", [0.3, 0.4, 0.5]),
        ("once_per_light; start_light 1; max_lights 2", [0.0, 0.3, 0.4]),
        ("2", [0.6, 0.8, 1.0]),
    ];
    let mut cases = Vec::from(cases.map(|(it, color)| (added(&format!("ambient 0 0 0; iteration {it}")), color)));
    // Without blending the last round stays, and the usual three passes give (ambient + lights) * decal.
    cases.push((pass("ambient 0 0 0; iteration once_per_light"), [0.1; 3]));
    cases.push((pass("ambient 0 0 0; iteration 1 per_n_lights 2"), [0.1, 0.1, 0.5]));
    let (lit, decal) = ("ambient 0 0 0; scene_blend add; iteration once_per_light", glowing([1.0, 0.5, 0.2, 1.0]));
    let usual = pass("diffuse 0 0 0") + &pass(lit) + &pass(&format!("{decal}; scene_blend modulate"));
    cases.push((usual, [0.5, 0.3, 0.14]));
    Swatches { state: LIGHTS, ..Swatches::default() }.expect(&cases);
}

#[test]
fn rounds_are_counted_with_and_without_lights() {
    // Each round adds 20 of 255. The rounds with the four lights, and with none:
    let cases =
        [("once", 1, 1), ("5", 5, 5), ("once_per_light", 4, 0), ("3 per_light", 12, 0), ("3 per_n_lights 3", 6, 0)];
    let (step, glow) = (20.0 / 255.0, glowing([20.0 / 255.0, 0.0, 0.0, 1.0]));
    let case = |it: &str, rounds: u8| (added(&format!("{glow}; iteration {it}")), [step * f32::from(rounds), 0.0, 0.0]);
    Swatches { state: LIGHTS, ..Swatches::default() }.expect(&cases.map(|(it, rounds, _)| case(it, rounds)));
    Swatches::default().expect(&cases.map(|(it, _, rounds)| case(it, rounds)));
}

#[test]
fn a_program_finds_the_light_of_its_round_as_light_0() {
    let declarations = "fragment_program Lamp cg\n{\nsource lamp.cg\nprofiles ps_2_0\n}";
    let source =
        b"float4 main(uniform float4 lamp, uniform float round) : COLOR { return lamp + float4(round / 10, 0, 0, 0); }";
    let program = "fragment_program_ref Lamp; {
        param_named_auto lamp light_diffuse_colour 0; param_named_auto round pass_iteration_number; }";
    let cases = [("once", [0.4, 0.0, 0.0]), ("once_per_light point", [0.1 + 0.1, 0.7, 0.1])];
    Swatches { state: LIGHTS, declarations, beside: &[("lamp.cg", source)], ..Swatches::default() }
        .expect(&cases.map(|(it, color)| (added(&format!("iteration {it}; {program}")), color)));
}
