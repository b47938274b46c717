// The metallic-roughness program: Lambert plus GGX, in linear light, encoded as sRGB.
//
// A light's colour is what a white matt surface shows when it faces the light, so pi cancels throughout.

@group(1) @binding(0) var base_texture: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;
@group(2) @binding(0) var emissive_texture: texture_2d<f32>;
@group(2) @binding(1) var emissive_sampler: sampler;

// Scalars ride in the fourth components, since varyings are paid for by the vector.
struct Varyings {
    @builtin(position) @invariant position: vec4f,
#if VERTEX_COLORING
    @location(2) base: vec4f,
#else
    @location(2) @interpolate(flat) base: vec4f,
#endif
#if TEXTURE_0 || TEXTURE_1
    @location(8) uv: vec2f,
#endif
#if LIGHTING
    @location(0) normal: vec3f,
    @location(1) to_eye: vec3f,
    @location(3) @interpolate(flat) light_and_metallic: vec4f,
    @location(4) @interpolate(flat) glow_and_roughness: vec4f,
#if TEXTURE_0 || TEXTURE_1 || VERTEX_COLORING
    @location(9) @interpolate(flat) ambient: vec3f,
#endif
#if POSITIONAL
    @location(5) to_light: vec3f,
    @location(6) @interpolate(flat) cone: vec4f,
    @location(7) @interpolate(flat) falloff: vec4f,
#else
    @location(5) @interpolate(flat) to_light: vec3f,
#endif
#endif
}

@vertex
fn vertex_main(stored: Vertex) -> Varyings {
    let vertex = morphed(stored);
    let instance = instance_of(vertex);
    let surface = parameters_of(instance);
    let world = world_position(instance, vertex.position);

    var out: Varyings;
    out.position = clip_position(world);
    out.base = surface.diffuse * unpack4x8unorm(instance.tint);
#if VERTEX_COLORING
    out.base *= vertex.color;
#endif
#if TEXTURE_0 || TEXTURE_1
    let uv = vec3f(within_region(instance, vertex.uv), 1.0);
    out.uv = vec2f(dot(surface.texture_rows[0].xyz, uv), dot(surface.texture_rows[1].xyz, uv));
#endif

#if LIGHTING
    let light = light_of(instance);
    out.normal = world_normal(instance, vertex.normal);
    out.to_eye = towards(constants.eye, world);
    out.light_and_metallic = vec4f(light.diffuse, surface.metallic);
#if TEXTURE_0 || TEXTURE_1 || VERTEX_COLORING
    out.glow_and_roughness = vec4f(surface.emissive, surface.roughness);
    out.ambient = light.ambient;
#else
    out.glow_and_roughness = vec4f(surface.emissive + out.base.rgb * light.ambient, surface.roughness);
#endif
#if POSITIONAL
    out.to_light = towards(light.place, world);
    out.cone = light.cone;
    out.falloff = light.falloff;
#else
    out.to_light = light.place.xyz;
#endif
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

fn decode_srgb(stored: vec3f) -> vec3f {
    return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}

#if LIGHTING
fn lit(in: Varyings, base: vec3f, front: bool) -> vec3f {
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

    let fresnel = schlick(mix(vec3f(0.04), base, metallic), saturate(dot(to_light, halfway)));
    let specular = fresnel * microfacets(in.glow_and_roughness.w, n_l, n_v, saturate(dot(normal, halfway)));
    var color = in.glow_and_roughness.rgb;
#if TEXTURE_1
    color *= decode_srgb(textureSample(emissive_texture, emissive_sampler, in.uv).rgb);
#endif
    color += (base * (1.0 - metallic) + specular) * light * n_l;
#if TEXTURE_0 || TEXTURE_1 || VERTEX_COLORING
    color += base * in.ambient;
#endif
    return color;
}
#endif

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var color = in.base;
#if TEXTURE_0
    let texel = straight(textureSample(base_texture, base_sampler, in.uv), constants.texture_flags);
    color *= vec4f(decode_srgb(texel.rgb), texel.a);
#endif
#if LIGHTING
    color = vec4f(lit(in, color.rgb, front), color.a);
#endif
    return tested(vec4f(encode_srgb(color.rgb), color.a));
}
