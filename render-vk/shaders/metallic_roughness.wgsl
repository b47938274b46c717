// The metallic-roughness program: Lambert plus GGX, in linear light, encoded as sRGB.
//
// A light's colour is what a white matt surface shows when it faces the light, so pi cancels throughout.

// Scalars ride in the fourth components, since varyings are paid for by the vector.
struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) normal: vec3f,
    @location(1) to_eye: vec3f,
    @location(2) @interpolate(flat) base: vec4f,
    @location(3) @interpolate(flat) light_and_metallic: vec4f,
    @location(4) @interpolate(flat) glow_and_roughness: vec4f,
#if POSITIONAL
    @location(5) to_light: vec3f,
    @location(6) @interpolate(flat) cone: vec4f,
    @location(7) @interpolate(flat) falloff: vec4f,
#else
    @location(5) @interpolate(flat) to_light: vec3f,
#endif
}

@vertex
fn vertex_main(vertex: Vertex) -> Varyings {
    let instance = instances[vertex.instance];
    let surface = parameters_of(instance);
    let light = light_of(instance);
    let world = world_position(instance, vertex.position);

    var out: Varyings;
    out.position = clip_position(world);
    out.normal = world_normal(instance, vertex.normal);
    out.to_eye = towards(constants.eye, world);
    out.base = surface.diffuse * unpack4x8unorm(instance.tint);
    out.light_and_metallic = vec4f(light.diffuse, surface.metallic);
    out.glow_and_roughness = vec4f(surface.emissive + out.base.rgb * light.ambient, surface.roughness);
#if POSITIONAL
    out.to_light = towards(light.place, world);
    out.cone = light.cone;
    out.falloff = light.falloff;
#else
    out.to_light = light.place.xyz;
#endif
    return out;
}

// The GGX distribution times height-correlated Smith visibility, times pi.
fn microfacets(roughness: f32, n_l: f32, n_v: f32, n_h: f32) -> f32 {
    let alpha = roughness * roughness;
    let alpha2 = alpha * alpha;
    let spread = n_h * n_h * (alpha2 - 1.0) + 1.0;
    let masking = n_l * sqrt(mix(n_v * n_v, 1.0, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1.0, alpha2));
    return 0.5 * alpha2 / (spread * spread * masking);
}

fn schlick(head_on: vec3f, cosine: f32) -> vec3f {
    let x = 1.0 - cosine;
    let x2 = x * x;
    return mix(head_on, vec3f(1.0), x2 * x2 * x);
}

fn encode_srgb(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(light, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * light, light <= vec3f(0.0031308));
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
#if POSITIONAL
    let to_light = unit(in.to_light);
    let light = in.light_and_metallic.rgb * strength(in.to_light, in.cone, in.falloff);
#else
    let to_light = in.to_light;
    let light = in.light_and_metallic.rgb;
#endif
    let metallic = in.light_and_metallic.w;
    let normal = unit(in.normal) * select(-1.0, 1.0, front);
    let to_eye = unit(in.to_eye);
    let halfway = unit(to_light + to_eye);
    let n_l = saturate(dot(normal, to_light));
    let n_v = max(dot(normal, to_eye), 1e-4);

    let fresnel = schlick(mix(vec3f(0.04), in.base.rgb, metallic), saturate(dot(to_light, halfway)));
    let specular = fresnel * microfacets(in.glow_and_roughness.w, n_l, n_v, saturate(dot(normal, halfway)));
    let color = in.glow_and_roughness.rgb + (in.base.rgb * (1.0 - metallic) + specular) * light * n_l;
    return vec4f(encode_srgb(color), in.base.a);
}
