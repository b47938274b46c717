// Egg's `basic`. LIGHTS is the number of lights in the level; with none it is unlit.

const SLOTS = max(LIGHTS, 1);

struct Matrices {
    world_matrix: mat4x4f,
    inverse_transpose_world_matrix: mat3x3f,
    worldviewproj_matrix: mat4x4f,
}

struct Surface {
    kdColor: vec4f,
    light_count: f32,
    light_position_array: array<vec4f, SLOTS>,
    light_direction_array: array<vec4f, SLOTS>,
    light_diffuse_colour_array: array<vec4f, SLOTS>,
    light_exponent_array: array<vec4f, SLOTS>,
}

@group(0) @binding(0) var<uniform> matrices: Matrices;
@group(0) @binding(1) var<uniform> surface: Surface;
@group(1) @binding(0) var kdMap: texture_2d<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) coordinates: vec2f,
}

@vertex
fn vertex(@location(0) position: vec4f, @location(1) normal: vec3f, @location(8) coordinates: vec2f) -> Varyings {
    return Varyings(
        matrices.worldviewproj_matrix * position,
        (matrices.world_matrix * position).xyz,
        matrices.inverse_transpose_world_matrix * normal,
        coordinates,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let color = surface.kdColor * textureSample(kdMap, smooth_sampler, in.coordinates);
    let normal = normalize(in.normal);
    var radiance = vec3f(select(0.0, 1.0, LIGHTS == 0 || surface.light_count == 0.0));
    for (var light = 0; light < LIGHTS; light++) {
        let way = surface.light_position_array[light].xyz - in.position;
        let squared = max(dot(way, way), 1e-12);
        let towards = way * inverseSqrt(squared);
        let focus = surface.light_exponent_array[light].x;
        let aim = dot(-towards, surface.light_direction_array[light].xyz);
        // `pow` is not defined at 0.
        let cone = select(select(0.0, pow(max(aim, 1e-12), focus), aim > 0.0), 1.0, focus == 0.0);
        radiance += surface.light_diffuse_colour_array[light].rgb * max(dot(normal, towards), 0.0) * cone / squared;
    }
    return vec4f(color.rgb * radiance, color.a);
}
