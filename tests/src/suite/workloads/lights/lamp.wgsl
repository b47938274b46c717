// Adds one light to the pixels of its cube. Uniforms are read by the vertex, where they cost least.

@group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
@group(0) @binding(1) var<uniform> viewproj_matrix: mat4x4f;
@group(0) @binding(2) var<uniform> projection_matrix: mat4x4f;
@group(0) @binding(3) var<uniform> camera_position: vec3f;
@group(0) @binding(4) var<uniform> color: vec3f;
@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var depths: texture_2d<f32>;

// Places are measured from the eye.
struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place_and_depth: vec4f,
    @location(1) @interpolate(flat) lamp_and_range: vec4f,
    @location(2) @interpolate(flat) color: vec3f,
    @location(3) @interpolate(flat) depth_terms: vec2f,
}

@vertex
fn corner(@location(0) position: vec4f) -> Corner {
    let world = world_matrix * position;
    let clip = viewproj_matrix * world;
    let lamp = vec4f(world_matrix[3].xyz - camera_position, world_matrix[0].x / 2);
    let depth_terms = vec2f(projection_matrix[2].z, projection_matrix[3].z);
    return Corner(clip, vec4f(world.xyz - camera_position, clip.w), lamp, color, depth_terms);
}

@fragment
fn light(in: Corner) -> @location(0) vec4f {
    let at = vec2i(in.clip.xy);
    let depth = in.depth_terms.y / (textureLoad(depths, at, 0).r + in.depth_terms.x);
    let place = in.place_and_depth.xyz * (depth / in.place_and_depth.w);
    let way = in.lamp_and_range.xyz - place;
    let spent = dot(way, way) / (in.lamp_and_range.w * in.lamp_and_range.w);
    if spent >= 1 {
        discard;
    }
    let stored = textureLoad(colors, at, 0);
    let normal = textureLoad(normals, at, 0);
    let to_light = normalize(way);
    let to_eye = normalize(-place);
    let halfway = normalize(to_light + to_eye);
    let cosines = saturate(normal.xyz * mat3x3f(to_light, to_eye, halfway));

    let width = pow(stored.a, 4);
    let spread = mix(1, width, cosines.z * cosines.z);
    let masking = dot(cosines.yx, sqrt(mix(cosines.xy * cosines.xy, vec2f(1), width))) + 1e-6;
    let grazing = pow(saturate(1 - dot(to_eye, halfway)), 5);
    let mirrored = mix(mix(vec3f(0.04), stored.rgb, normal.a), vec3f(1), grazing) * width / (2 * spread * spread * masking);
    let scattered = stored.rgb * 0.96 * (1 - grazing) * (1 - normal.a);
    return vec4f(in.color * (scattered + mirrored) * (cosines.x * (1 - spent * spent) / dot(way, way)), 0);
}
