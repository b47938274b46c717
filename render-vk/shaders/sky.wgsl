// Shows an environment behind a pass.

struct Constants {
    // From a place in the viewport, with 1 as its Z, to a direction of the cube map.
    rays: mat3x3f,
    color: vec3f,
    roughness: f32,
    last_level: f32,
    side: f32,
}

var<immediate> constants: Constants;
@group(1) @binding(0) var sky: texture_cube<f32>;
@group(1) @binding(1) var sky_sampler: sampler;

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let ray = normalize(constants.rays * vec3f(in.uv, 1.0));
    let level = level_for(constants.roughness, constants.last_level);

    // The texels of a blurred level are large. Taps on a tetrahedron hide their corners, and need no frame.
    let taps = select(1u, 4u, level > 0.5);
    let reach = select(0.0, 0.5 * exp2(level) / constants.side, level > 0.5);
    var sum = vec3f(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let signs = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(sky, sky_sampler, ray + reach * vec3f(signs, signs.x * signs.y), level).rgb;
    }
    let light = bounded(sum / f32(taps) * constants.color);
    return vec4f(select(encode_srgb(light), light, is_on(LINEAR)), 1.0);
}
