struct Pose {
    camera: mat4x4f,
    bones: array<mat4x4f>,
}

@group(0) @binding(0) var<storage> pose: Pose;
@group(0) @binding(1) var base_texture: texture_2d<f32>;
@group(0) @binding(2) var base_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) coordinates: vec2f,
    @location(3) color: vec4f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) coordinates: vec2f,
    @location(2) color: vec4f,
}

const TO_THE_LIGHT = vec3f(-0.36, 0.48, 0.8);

@vertex
fn skin(vertex: Vertex) -> Surface {
    var matrix: mat4x4f;
    for (var index = 0; index < 4; index++) {
        matrix += pose.bones[vertex.bones[index]] * vertex.weights[index];
    }
    // This is exact for normals as long as no bone is scaled unevenly.
    let normal = (matrix * vec4f(vertex.normal, 0.0)).xyz;
    return Surface(pose.camera * matrix * vec4f(vertex.position, 1.0), normal, vertex.coordinates, vertex.color);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let color = surface.color * textureSample(base_texture, base_sampler, surface.coordinates);
    let light = 0.2 + 0.8 * max(dot(normalize(surface.normal), TO_THE_LIGHT), 0.0);
    return vec4f(color.rgb * light, 1.0);
}
