// Lights. Without POSITIONAL all of them are directional, and nothing here runs for a fragment.

struct Light {
    // Homogeneous: a directional light is the unit vector towards it.
    place: vec4f,
    // The axis and the cosine of the cutoff.
    cone: vec4f,
    // Constant, linear and quadratic attenuation, and the spot exponent.
    falloff: vec4f,
    ambient: vec3f,
    diffuse: vec3f,
    specular: vec3f,
}

@group(0) @binding(3) var<storage> lights: array<Light>;

fn light_of(instance: Instance) -> Light {
    return lights[min(instance.light, constants.last_light)];
}

// Like `pow`, but defined for a base of 0 or less: 1 if the exponent is 0, and otherwise next to nothing.
fn power(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-30), exponent);
}

// The share of a light that arrives from `to_light` away.
fn strength(to_light: vec3f, cone: vec4f, falloff: vec4f) -> f32 {
    let squared = dot(to_light, to_light);
    let attenuation = 1.0 / max(falloff.x + falloff.y * sqrt(squared) + falloff.z * squared, 1e-12);
    let cosine = -dot(unit(to_light), cone.xyz);
    return select(0.0, attenuation * power(cosine, falloff.w), cosine >= cone.w);
}

