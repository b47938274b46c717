// Adds one lamp to the pixels that its cube covers.

#include "stored.wgsl"

@group(0) @binding(3) var<uniform> world_matrix: mat4x4f;
@group(0) @binding(4) var<uniform> worldviewproj_matrix: mat4x4f;
// In turns of the colour wheel.
@group(0) @binding(5) var<uniform> hue: f32;

@vertex
fn reach(@location(0) position: vec4f) -> @builtin(position) vec4f {
    return worldviewproj_matrix * position;
}

// The inverse square, bent so that it ends at the cube.
fn strength(way: vec3f) -> f32 {
    let share = dot(way, way) / dot(world_matrix[0], world_matrix[0]) * 4;
    return pow(saturate(1 - share), 2) / (dot(way, way) + 0.001);
}

@fragment
fn lamplight(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let it = stored(pixel.xy);
    let lamp = world_matrix[3].xyz;
    let color = pow(0.55 + 0.45 * cos(6.283 * (hue - vec3f(0, 0.333, 0.667))), vec3f(2));

    // The air glows where the ray passes the lamp, unless the ray ends before that.
    let nearest = camera_position + it.ray * clamp(dot(lamp - camera_position, it.ray), 0, it.distance);
    let glow = 0.012 * strength(lamp - nearest);
    let lit = 1.6 * reflected(it, normalize(lamp - it.position)) * strength(lamp - it.position);
    return vec4f(color * (glow + lit), 0);
}
