// What the steps from the floats of an HDR pass to its picture share; see `src/hdr`.

struct Constants {
    // The pass's clear colour, if `has_ground`.
    ground: vec4f,
    // From the middle of a fragment to each of its four taps.
    spread: vec2f,
    exposure: f32,
    threshold: f32,
    // How much of the bloom, or of a smaller level of it, goes into the result.
    share: f32,
    has_ground: u32,
    // Whether the alpha of the target and of the ground is how much shows through; see `src/background.rs`.
    is_transparent: u32,
}

var<immediate> constants: Constants;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;

// The part of exposed light that may spread.
fn excess(light: vec3f) -> vec3f {
    return light * saturate(1.0 - constants.threshold / max(peak(light), 1e-12));
}

fn exposed(light: vec3f) -> vec3f {
    return bounded(bounded(light) * constants.exposure);
}

