// Reads back what `surfaces.wgsl` has stored, and lights it.

@group(0) @binding(0) var<uniform> inverse_viewproj_matrix: mat4x4f;
@group(0) @binding(1) var<uniform> camera_position: vec3f;
@group(0) @binding(2) var<uniform> viewport_size: vec4f;
@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var depths: texture_2d<f32>;

struct Stored {
    position: vec3f,
    normal: vec3f,
    color: vec3f,
    roughness: f32,
    // From the camera.
    ray: vec3f,
    distance: f32,
    is_sky: bool,
}

fn stored(pixel: vec2f) -> Stored {
    let at = vec2i(pixel);
    let depth = textureLoad(depths, at, 0).r;
    let color = textureLoad(colors, at, 0);
    let world = inverse_viewproj_matrix * vec4f((pixel * viewport_size.zw * 2 - 1) * vec2f(1, -1), depth, 1);
    let position = world.xyz / world.w;
    let way = position - camera_position;
    let normal = textureLoad(normals, at, 0).xyz;
    return Stored(position, normal, color.rgb, color.a, normalize(way), length(way), depth == 1);
}

// What reaches the camera of the light that comes from a direction: Lambert, and a GGX highlight.
fn reflected(it: Stored, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_light - it.ray);
    let spread = pow(max(it.roughness, 0.1), 4);
    let alignment = saturate(dot(it.normal, halfway));
    let facets = spread / pow(alignment * alignment * (spread - 1) + 1, 2);
    let facing = saturate(dot(to_light, halfway));
    let fresnel = 0.04 + 0.96 * pow(saturate(1 - facing), 5);
    return (it.color + facets * fresnel / (4 * max(facing * facing, 0.1))) * saturate(dot(it.normal, to_light));
}
