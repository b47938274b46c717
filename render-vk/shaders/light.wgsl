// The one light of an instance, and how any light fades.

struct Light {
    // Homogeneous: a directional light is the unit vector towards it.
    place: vec4f,
    // The axis and the cosine of the cutoff.
    cone: vec4f,
    // Constant, linear and quadratic attenuation, and the spot exponent.
    falloff: vec4f,
    ambient: vec3f,
    // 1 over the square of the range.
    shortness: f32,
    diffuse: vec3f,
    // 1 over the cosines that a spot fades across; 0 for a sharp rim.
    steepness: f32,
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

// The share of a light that is left at a squared distance.
fn over_distance(squared: f32, attenuation: vec3f, shortness: f32) -> f32 {
    let spent = squared * shortness;
    let divisor = attenuation.x + attenuation.y * sqrt(squared) + attenuation.z * squared;
    return saturate(1.0 - spent * spent) / max(divisor, 1e-12);
}

// The share of a spot's light that leaves against the unit vector `to_light`.
fn within_cone(to_light: vec3f, cone: vec4f, exponent: f32, steepness: f32) -> f32 {
    let cosine = -dot(to_light, cone.xyz);
    let rim = select(saturate((cosine - cone.w) * steepness), 1.0, steepness == 0.0);
    return select(0.0, rim * rim * power(cosine, exponent), cosine >= cone.w);
}

