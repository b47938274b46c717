// The material of glTF 2.0, appendix B.
//
// A light's colour is what a white Lambertian surface shows when it faces the light, so pi cancels throughout.

// Below this, the highlight of a light without extent is narrower than single precision can resolve.
const LEAST_ROUGHNESS = 0.045;

// What a fragment has found of its material. The vectors have unit length.
struct Surface {
    place: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    base: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
}

// The GGX distribution times height-correlated Smith visibility, times pi.
fn microfacets(roughness: f32, n_l: f32, n_v: f32, n_h: f32) -> f32 {
    let alpha = roughness * roughness;
    let alpha2 = alpha * alpha;
    let spread = n_h * n_h * (alpha2 - 1.0) + 1.0;
    let masking = n_l * sqrt(mix(n_v * n_v, 1.0, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1.0, alpha2));
    return 0.5 * alpha2 / (spread * spread * masking);
}

// The share of a light that goes to the eye.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = unit(to_light + surface.to_eye);
    let n_l = saturate(dot(surface.normal, to_light));
    let n_v = max(abs(dot(surface.normal, surface.to_eye)), 1e-4);
    let n_h = saturate(dot(surface.normal, halfway));

    let x = 1.0 - saturate(dot(to_light, halfway));
    let grazing = (x * x) * (x * x) * x;
    let fresnel = mix(mix(vec3f(0.04), surface.base, surface.metallic), vec3f(1.0), grazing);
    let entering = 0.96 * (1.0 - grazing) * (1.0 - surface.metallic);
    let specular = microfacets(max(surface.roughness, LEAST_ROUGHNESS), n_l, n_v, n_h);
    return (surface.base * entering + fresnel * specular) * n_l;
}

