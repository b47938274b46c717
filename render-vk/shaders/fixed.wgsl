// The fixed program: colour times textures, with optional Blinn-Phong lighting, on stored values.

#if CUBE_0
@group(1) @binding(0) var texture_0: texture_cube<f32>;
#else
@group(1) @binding(0) var texture_0: texture_2d<f32>;
#endif
@group(1) @binding(1) var sampler_0: sampler;
#if CUBE_1
@group(1) @binding(2) var texture_1: texture_cube<f32>;
#else
@group(1) @binding(2) var texture_1: texture_2d<f32>;
#endif
@group(1) @binding(3) var sampler_1: sampler;

// Where there is lighting, the colours are products of the surface's and the light's.
struct Varyings {
    @builtin(position) @invariant position: vec4f,
#if VERTEX_COLORING
    @location(0) diffuse: vec4f,
#else
    @location(0) @interpolate(flat) diffuse: vec4f,
#endif
#if TEXTURE_0 || TEXTURE_1
    @location(1) uv: vec2f,
#endif
#if CUBE_0 || CUBE_1
    @location(10) direction: vec3f,
#endif
#if LIGHTING
    @location(2) normal: vec3f,
    @location(3) to_light: vec3f,
    @location(4) ambient: vec3f,
#if COLORING
    @location(5) to_eye: vec3f,
    @location(6) @interpolate(flat) specular_and_shininess: vec4f,
    @location(7) @interpolate(flat) emissive: vec3f,
#endif
#if POSITIONAL
    @location(8) @interpolate(flat) cone: vec4f,
    @location(9) @interpolate(flat) falloff: vec4f,
    @location(11) @interpolate(flat) shortness_and_steepness: vec2f,
#endif
#if SHADOWS
    @location(12) place: vec3f,
    @location(13) @interpolate(flat) light: u32,
#endif
#endif
}

@vertex
fn vertex_main(stored: Vertex) -> Varyings {
    let vertex = morphed(stored);
    let instance = instance_of(vertex);
    let world = to_world(instance, vec4f(vertex.position, 1.0));
    var out: Varyings;
    out.position = clip_position(world);

    var diffuse = vec4f(1.0);
    var ambient = vec3f(0.0);
#if COLORING
    let surface = parameters_of(instance);
    diffuse = surface.diffuse;
    ambient = surface.ambient;
#endif
#if VERTEX_COLORING
    diffuse = vertex.color;
    ambient = vertex.color.rgb;
#endif

    let tint = unpack4x8unorm(instance.tint);
    diffuse *= tint;
    ambient *= tint.rgb;
#if LIGHTING
    let light = light_of(instance);
    diffuse *= vec4f(light.diffuse, 1.0);
    out.normal = world_normal(instance, vertex.normal);
    out.to_light = towards(light.place, world);
    out.ambient = ambient * light.ambient;
#if COLORING
    out.to_eye = towards(constants.eye, world);
    out.specular_and_shininess = vec4f(surface.specular * light.specular, surface.shininess);
    out.emissive = surface.emissive;
#endif
#if POSITIONAL
    out.cone = light.cone;
    out.falloff = light.falloff;
    out.shortness_and_steepness = vec2f(light.shortness, light.steepness);
#endif
#if SHADOWS
    out.place = place_of(world);
    out.light = min(instance.light, constants.last_light);
#endif
#endif

    out.diffuse = diffuse;
#if CUBE_0 || CUBE_1
    out.direction = vertex.position;
#endif
#if TEXTURE_0 || TEXTURE_1
    out.uv = within_region(instance, vertex.uv);
#endif
    return out;
}

#if LIGHTING
fn lit(in: Varyings, normal: vec3f) -> vec3f {
#if POSITIONAL
    let to_light = unit(in.to_light);
#else
    let to_light = in.to_light;
#endif
    let facing = dot(normal, to_light);
    var share = select(0.0, 1.0, facing > 0.0);
#if SHADOWS
    find_facet(in.place);
    if facing > 0.0 {
        share = unshadowed(word_at(lighting.light_shadows + in.light), in.place, to_light);
    }
#endif
    var color = in.ambient + share * facing * in.diffuse.rgb;
#if COLORING
    let halfway = unit(to_light + unit(in.to_eye));
    let highlight = power(dot(normal, halfway), in.specular_and_shininess.w);
    color += select(0.0, share * highlight, facing > 0.0) * in.specular_and_shininess.rgb;
#endif
#if POSITIONAL
    color *= over_distance(dot(in.to_light, in.to_light), in.falloff.xyz, in.shortness_and_steepness.x)
        * within_cone(to_light, in.cone, in.falloff.w, in.shortness_and_steepness.y);
#endif
#if COLORING
    color += in.emissive;
#endif
    return saturate(color);
}
#endif

// `TextureKind::FIELD_RANGE`.
const FIELD_RANGE = 16.0;

// Turns a distance into the share of the pixel that lies inside the outline. `texels` is the place in the texture.
fn covering(texel: vec4f, texels: vec2f, flags: u32) -> vec4f {
    let across = dpdx(texels);
    let down = dpdy(texels);
    let texels_a_pixel = sqrt(max(0.5 * (dot(across, across) + dot(down, down)), 1e-12));
    let covered = saturate(0.5 + (texel.a - 0.5) * max(FIELD_RANGE / texels_a_pixel, 1.0));
    return vec4f(texel.rgb, select(texel.a, covered, (flags & 2u) != 0u));
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var color = vec4f(1.0);
#if LIGHTING
    let normal = unit(in.normal) * select(1.0, -1.0, is_on(TWO_SIDED) && !front);
    color = vec4f(lit(in, normal), saturate(in.diffuse.a));
#else
    color = in.diffuse;
#endif
#if TEXTURE_0
    let flags_0 = constants.texture_flags;
    let texel_0 = straight(textureSample(texture_0, sampler_0, in.uv), flags_0);
    color *= covering(texel_0, in.uv * vec2f(textureDimensions(texture_0)), flags_0);
#endif
#if CUBE_0
    color *= straight(textureSample(texture_0, sampler_0, in.direction), constants.texture_flags);
#endif
#if TEXTURE_1
    let flags_1 = constants.texture_flags >> 2u;
    let texel_1 = straight(textureSample(texture_1, sampler_1, in.uv), flags_1);
    color *= covering(texel_1, in.uv * vec2f(textureDimensions(texture_1)), flags_1);
#endif
#if CUBE_1
    color *= straight(textureSample(texture_1, sampler_1, in.direction), constants.texture_flags >> 2u);
#endif
    test_alpha(color.a);
    return color;
}
