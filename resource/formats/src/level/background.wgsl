// The cube map behind everything. The coordinates of its one triangle are in clip space.

struct Matrices {
    inverse_projection_matrix: mat4x4f,
    inverse_view_matrix: mat3x3f,
}

@group(0) @binding(0) var<uniform> matrices: Matrices;
@group(1) @binding(0) var envMap: texture_cube<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

// The last depth before the far plane, so that of the skies which several cameras carry only one is shaded.
const DEPTH = 0.99999994f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) way: vec3f,
}

@vertex
fn vertex(@location(8) corner: vec2f) -> Varyings {
    let near = matrices.inverse_projection_matrix * vec4f(corner, 0.0, 1.0);
    return Varyings(vec4f(corner, DEPTH, 1.0), matrices.inverse_view_matrix * (near.xyz / near.w));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Cube maps are made for left-handed directions.
    return textureSample(envMap, smooth_sampler, in.way * vec3f(1.0, 1.0, -1.0));
}
