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
// Two views of one buffer.
@group(2) @binding(1) var<storage> rows: array<vec4f>;
@group(2) @binding(2) var<storage> words: array<u32>;

fn depth_of(place: vec3f) -> f32 {
    return dot(lighting.depth_plane, vec4f(place, 1.0));
}

