// What every program shares: the tables, the camera, and the way from a mesh to the picture.
//
// Only vertex stages read the tables. They hand on what a fragment needs of them, already multiplied out.

struct Instance {
    rows: array<vec4f, 3>,
    parameters: u32,
    region_or_palette: u32,
    light: u32,
    tint: u32,
}

struct Parameters {
    diffuse: vec4f,
    emissive: vec3f,
    roughness: f32,
    ambient: vec3f,
    metallic: f32,
    specular: vec3f,
    shininess: f32,
}

struct Region {
    offset: vec2f,
    size: vec2f,
}

struct Constants {
    view_projection: mat4x4f,
    // Homogeneous: the eye of an orthographic camera is a direction.
    eye: vec4f,
    // Indices in an instance are clamped to these rows.
    last_parameters: u32,
    last_region: u32,
    last_light: u32,
    last_palette: u32,
    // Two bits for each unit: its invisible texels are black; it is a distance field.
    texture_flags: u32,
    alpha_cutoff: f32,
    // Those of a deformed mesh.
    bones: u32,
    morph_targets: u32,
}

var<immediate> constants: Constants;
@group(0) @binding(0) var<storage> instances: array<Instance>;
@group(0) @binding(1) var<storage> parameters: array<Parameters>;
@group(0) @binding(2) var<storage> regions: array<Region>;

struct Vertex {
    // The frame's order, which steps once for each instance.
    @location(0) instance: u32,
    @location(1) position: vec3f,
#if LIGHTING
    @location(2) normal: vec3f,
#endif
#if TEXTURE_0 || TEXTURE_1 || MAPS
    @location(3) uv: vec2f,
#endif
#if VERTEX_COLORING
    @location(4) color: vec4f,
#endif
#if DEFORMED
    @location(5) bones: vec4u,
    @location(6) weights: vec4f,
    @builtin(vertex_index) index: u32,
#endif
#if MAPS
    @location(7) tangent: vec4f,
    @location(8) second_uv: vec2f,
#endif
}

// Like `normalize`, but zero stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn parameters_of(instance: Instance) -> Parameters {
    return parameters[min(instance.parameters, constants.last_parameters)];
}

#if TEXTURE_0 || TEXTURE_1 || MAPS
fn within_region(instance: Instance, uv: vec2f) -> vec2f {
#if DEFORMED
    return uv;
#else
    let region = regions[min(instance.region_or_palette, constants.last_region)];
    return region.offset + uv * region.size;
#endif
}
#endif

// Dividing by alpha takes out the black that filtering has mixed in from invisible texels.
fn straight(texel: vec4f, flags: u32) -> vec4f {
    let premultiplied = (flags & 1u) != 0u && texel.a > 0.0;
    return vec4f(texel.rgb * (1.0 / select(1.0, texel.a, premultiplied)), texel.a);
}

fn test_alpha(alpha: f32) {
    if is_on(ALPHA_TEST) && alpha < constants.alpha_cutoff {
        discard;
    }
}

// Of a point (w = 1) or a direction (w = 0).
fn to_world(instance: Instance, p: vec4f) -> vec3f {
    return vec3f(dot(instance.rows[0], p), dot(instance.rows[1], p), dot(instance.rows[2], p));
}

// The cofactors are the inverse transpose times the determinant, and exist even where a scale is 0.
fn world_normal(instance: Instance, normal: vec3f) -> vec3f {
    let x = instance.rows[0].xyz;
    let y = instance.rows[1].xyz;
    let z = instance.rows[2].xyz;
    let yz = cross(y, z);
    let turned = unit(vec3f(dot(yz, normal), dot(cross(z, x), normal), dot(cross(x, y), normal)));
    return select(turned, -turned, dot(x, yz) < 0.0);
}

// What lies on the near or the far plane must not be clipped for a rounding error, which grows with the
// distance from the camera and with the camera's from the origin.
fn clip_position(world: vec3f) -> vec4f {
    let clip = constants.view_projection * vec4f(world, 1.0);
    let inside = min(max(clip.z, 0.0), clip.w);
    let rounding = 5e-7 * (clip.w + abs(constants.view_projection[3].z));
    return vec4f(clip.xy, select(clip.z, inside, abs(clip.z - inside) <= rounding), clip.w);
}

// The way from `world` to a point (w = 1) or a direction (w = 0).
fn towards(goal: vec4f, world: vec3f) -> vec3f {
    return goal.xyz - world * goal.w;
}


// Fragments are lit at their place from the eye, which stays precise however far that is from the world's origin.
// An orthographic camera has its eye at infinity, and measures from the origin.
fn place_of(world: vec3f) -> vec3f {
    return world - constants.eye.xyz * constants.eye.w;
}

