// The light of a pass's lamps on a metallic-roughness surface.

#if LIGHTING
// See `Shining::rows` in `src/lighting/lamps.rs`.
const LAMP_ROWS = 5u;

fn from_lamps(surface: Surface, pixel: vec2f) -> vec3f {
    var light = surface.base * lighting.ambient * surface.occlusion;
#if SHADOWS
    find_facet(surface.place);
#endif
    if is_on(SUN) {
        light += lighting.sun_color * arriving(surface, lighting.to_sun, lighting.sun_shadow);
    }
#if LAMPS
    // The lamps that reach everywhere come first, and then those in the list of the fragment's cluster.
    var list = vec2u(0u);
    if is_on(CLUSTERS) {
        let cluster = lighting.cluster_lists + cluster_of(pixel, depth_of(surface.place));
        list = vec2u(word_at(cluster), word_at(cluster + 1u));
    }
    let everywhere = lighting.lamps_everywhere;
    for (var number = 0u; number < everywhere + list.y - list.x; number++) {
        var lamp = number;
        if is_on(CLUSTERS) && number >= everywhere {
            lamp = word_at(list.x + number - everywhere);
        }
        light += from_lamp(surface, lighting.first_lamp + lamp * LAMP_ROWS);
    }
#endif
    return light;
}

fn arriving(surface: Surface, to_light: vec3f, shadow: u32) -> vec3f {
    var share = reflected(surface, to_light);
#if SHADOWS
    if peak(share) > 0.0 {
        share *= unshadowed(shadow, surface.place, to_light);
    }
#endif
    return share;
}

#if LAMPS
fn cluster_of(pixel: vec2f, depth: f32) -> u32 {
    let measure = select(depth, log2(max(depth, 1e-30)), lighting.is_perspective != 0u);
    let exact = vec3f(pixel, measure) * lighting.cluster_scale + lighting.cluster_offset;
    let counts = lighting.cluster_counts;
    let cell = min(vec3u(clamp(exact, vec3f(0.0), vec3f(65536.0))), counts - 1u);
    return (cell.z * counts.y + cell.y) * counts.x + cell.x;
}

fn from_lamp(surface: Surface, row: u32) -> vec3f {
    let way = towards(row_at(row), surface.place);
    let to_light = unit(way);
    let attenuation = row_at(row + 1u);
    var strength = over_distance(dot(way, way), attenuation.xyz, attenuation.w);
    if is_on(SPOTS) {
        let fade = row_at(row + 4u);
        strength *= within_cone(to_light, row_at(row + 3u), fade.x, fade.y);
    }
    if !(strength > 0.0) {
        return vec3f(0.0);
    }
    let color_and_shadow = textureLoad(sheet, row + 2u, 0);
    return bitcast<vec3f>(color_and_shadow.rgb) * strength * arriving(surface, to_light, color_and_shadow.a);
}
#endif
#endif

