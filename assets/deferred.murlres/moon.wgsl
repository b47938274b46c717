// The light that reaches everything: the moon with its shadows, the sky and the haze.

#include "stored.wgsl"

@group(0) @binding(3) var<uniform> light_direction: vec3f;
@group(0) @binding(4) var<uniform> light_diffuse_colour: vec3f;
@group(0) @binding(5) var<uniform> light_ambient_colour: vec3f;
@group(0) @binding(6) var<uniform> light_view_matrix: mat4x4f;
@group(1) @binding(3) var shadows: texture_depth_2d;
@group(1) @binding(4) var nearer: sampler_comparison;

// The width, height and depth that the shadow camera sees. Textures count down, and cameras look along -Z.
const SEEN = vec3f(36, -36, -80);

fn unshadowed(position: vec3f) -> f32 {
    let place = (light_view_matrix * vec4f(position, 1)).xyz / SEEN + vec3f(0.5, 0.5, 0);
    var sum = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let offset = (vec2f(f32(tap & 1), f32(tap >> 1)) - 0.5) / 1500;
        sum += textureSampleCompareLevel(shadows, nearer, place.xy + offset, place.z);
    }
    return select(1.0, sum / 4, all(place == saturate(place)));
}

fn sky(ray: vec3f) -> vec3f {
    return mix(vec3f(0.025, 0.03, 0.075), vec3f(0.002, 0.004, 0.018), smoothstep(-0.05, 0.18, ray.y));
}

@fragment
fn moonlight(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let it = stored(pixel.xy);
    if it.is_sky {
        return vec4f(sky(it.ray), 1);
    }
    let moon = light_diffuse_colour * reflected(it, -light_direction) * unshadowed(it.position + it.normal * 0.04);
    let ambient = light_ambient_colour * it.color * (1 + 0.5 * it.normal.y);
    return vec4f(mix(moon + ambient, sky(it.ray), smoothstep(18.0, 62.0, it.distance)), 1);
}
