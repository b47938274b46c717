// Between stored values and light.

// The most that a float of 16 bits holds.
const BRIGHTEST = 65504.0;

fn encode_srgb(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(light, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * light, light <= vec3f(0.0031308));
}

fn decode_srgb(stored: vec3f) -> vec3f {
    return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Light as a target of floats can hold it. What is not a number would spread through the bloom, and becomes black.
fn bounded(light: vec3f) -> vec3f {
    return select(vec3f(0.0), min(light, vec3f(BRIGHTEST)), light > vec3f(0.0));
}

