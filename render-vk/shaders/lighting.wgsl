// What `src/lighting` has written for a pass. Positions are places: see `place_of`.

struct Lighting {
    ambient: vec3f,
    // The lamps begin at this row, with those that reach everywhere.
    first_lamp: u32,
    // The first directional light stands apart, since most scenes have no other.
    to_sun: vec3f,
    sun_shadow: u32,
    sun_color: vec3f,
    lamps_everywhere: u32,
    // From a place to its depth in front of the camera.
    depth_plane: vec4f,
    // From the pixel and the measure of the depth to the cluster.
    cluster_scale: vec3f,
    // From this word on: where the list of each cluster begins, and where the last one ends.
    cluster_lists: u32,
    cluster_offset: vec3f,
    // From this word on: the shadow of each row of the lights.
    light_shadows: u32,
    cluster_counts: vec3u,
    // Whether the depth is measured by its logarithm.
    is_perspective: u32,
    to_environment: mat3x3f,
    environment_color: vec3f,
    environment_last_level: f32,
}

@group(2) @binding(0) var<uniform> lighting: Lighting;
// A texel buffer, which the build script makes of it. Where neighbouring fragments read different places, lavapipe
// fetches texels several times as fast as it reads a storage buffer.
@group(2) @binding(1) var sheet: texture_1d<u32>;

fn row_at(row: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(sheet, row, 0));
}

fn word_at(word: u32) -> u32 {
    let four = textureLoad(sheet, word >> 2u, 0);
    let two = select(four.xy, four.zw, (word & 2u) != 0u);
    return select(two.x, two.y, (word & 1u) != 0u);
}

fn depth_of(place: vec3f) -> f32 {
    return dot(lighting.depth_plane, vec4f(place, 1.0));
}

