// The metallic-roughness program, and without LIGHTING the unlit one.

// Scalars ride in the fourth components, since varyings are paid for by the vector.
struct Varyings {
    @builtin(position) @invariant position: vec4f,
#if VERTEX_COLORING
    // With several samples, the middle of a pixel may lie far outside a sliver, where the colour would sparkle.
    @location(0) @interpolate(perspective, centroid) base: vec4f,
#else
    @location(0) @interpolate(flat) base: vec4f,
#endif
#if LIGHTING
    @location(1) normal_and_metallic: vec4f,
    @location(2) place: vec3f,
    @location(3) @interpolate(flat) emissive_and_roughness: vec4f,
#endif
#if MAPS
    @location(4) uvs: vec4f,
#if LIGHTING
    @location(5) tangent: vec4f,
#endif
#endif
}

@vertex
fn vertex_main(stored: Vertex) -> Varyings {
    let vertex = morphed(stored);
    let instance = instance_of(vertex);
    let surface = parameters_of(instance);
    let world = to_world(instance, vec4f(vertex.position, 1.0));

    var out: Varyings;
    out.position = clip_position(world);
    out.base = surface.diffuse * unpack4x8unorm(instance.tint);
#if VERTEX_COLORING
    out.base *= vertex.color;
#endif
#if LIGHTING
    out.normal_and_metallic = vec4f(world_normal(instance, vertex.normal), surface.metallic);
    out.place = place_of(world);
    out.emissive_and_roughness = vec4f(surface.emissive, surface.roughness);
#endif
#if MAPS
    out.uvs = vec4f(within_region(instance, vertex.uv), within_region(instance, vertex.second_uv));
#if LIGHTING
    if is_on(TANGENTS) {
        let is_mirrored = dot(instance.rows[0].xyz, cross(instance.rows[1].xyz, instance.rows[2].xyz)) < 0.0;
        let along = unit(to_world(instance, vec4f(vertex.tangent.xyz, 0.0)));
        out.tangent = vec4f(along, select(vertex.tangent.w, -vertex.tangent.w, is_mirrored));
    }
#endif
#endif
    return out;
}

#if LIGHTING
fn lit(in: Varyings, base: vec3f, front: bool) -> vec3f {
    var emissive = in.emissive_and_roughness.rgb;
    let normal = unit(in.normal_and_metallic.xyz);
    let to_eye = unit(select(-in.place, constants.eye.xyz, constants.eye.w == 0.0));
    let metallic = in.normal_and_metallic.w;
    var surface = Surface(in.place, normal, to_eye, base, metallic, in.emissive_and_roughness.w, 1.0);
#if MAPS
    emissive *= emissive_texel(in.uvs);
    surface = with_maps(surface, in.uvs, in.tangent);
#endif
    let side = select(-1.0, 1.0, front);
    surface.normal *= side;
#if ENVIRONMENT
    emissive += from_environment(surface);
#endif
    return emissive + from_lamps(surface, in.position.xy);
}
#endif

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var base = in.base;
#if MAPS
    base *= base_texel(in.uvs);
#endif
    var light = base.rgb;
#if LIGHTING
    light = lit(in, base.rgb, front);
#endif
    // It comes last, since the neighbours of a discarded fragment would lose their derivatives.
    test_alpha(base.a);
    let alpha = select(saturate(base.a), 1.0, is_on(OPAQUE));
    return vec4f(select(encode_srgb(light), bounded(light), is_on(LINEAR)), alpha);
}
