// Morphs and skins a mesh for each instance of a draw, for shaders that do not. It agrees with `deform.wgsl`.

struct Instance {
    rows: array<vec4f, 3>,
    parameters: u32,
    palette: u32,
    light: u32,
    tint: u32,
}

struct Constants {
    vertices: u32,
    bones: u32,
    morph_targets: u32,
    // Where these arrays begin in `mesh`. The indices precede them all, so 0 stands for one that is absent.
    positions: u32,
    normals: u32,
    tangents: u32,
    influences: u32,
    // From one instance to the next in `posed`.
    stride: u32,
    // Where the rows of the instances are listed in `stream`.
    order: u32,
    last_palette: u32,
}

struct Posed {
    position: vec4f,
    normal: vec4f,
    tangent: vec4f,
    binormal: vec4f,
}

var<immediate> constants: Constants;
@group(0) @binding(0) var<storage> instances: array<Instance>;
@group(0) @binding(4) var<storage> stream: array<u32>;
@group(0) @binding(5) var<storage> palettes: array<vec4f>;
// It begins with the morph targets.
@group(1) @binding(0) var<storage> mesh: array<u32>;
@group(1) @binding(1) var<storage, read_write> posed: array<Posed>;

fn vector(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(mesh[at], mesh[at + 1u], mesh[at + 2u]));
}

fn palette_row(row: u32) -> vec4f {
    return palettes[min(row, constants.last_palette)];
}

fn blended_row(rows: vec4u, weights: vec4f) -> vec4f {
    return palette_row(rows.x) * weights.x + palette_row(rows.y) * weights.y
        + palette_row(rows.z) * weights.z + palette_row(rows.w) * weights.w;
}

// The rows of a vertex's matrix, as columns.
fn skin_of(palette: u32, vertex: u32) -> mat3x4f {
    if constants.bones == 0u {
        return mat3x4f(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 0.0));
    }
    let at = constants.influences + 6u * vertex;
    let bones = vec4u(mesh[at] & 0xFFFFu, mesh[at] >> 16u, mesh[at + 1u] & 0xFFFFu, mesh[at + 1u] >> 16u);
    let weights = vec4f(vector(at + 2u), bitcast<f32>(mesh[at + 5u]));
    let rows = palette + 3u * bones;
    return mat3x4f(blended_row(rows, weights), blended_row(rows + 1u, weights), blended_row(rows + 2u, weights));
}

// Like `normalize`, but zero stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

@compute @workgroup_size(64)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
    let vertex = id.x;
    if vertex >= constants.vertices {
        return;
    }
    let palette = instances[stream[constants.order + id.y]].palette;

    var position = vector(constants.positions + 3u * vertex);
    var normal = vec3f(0.0, 0.0, 1.0);
    if constants.normals != 0u {
        normal = vector(constants.normals + 3u * vertex);
    }
    for (var index = 0u; index < constants.morph_targets; index++) {
        let weight = palette_row(palette + 3u * constants.bones + (index >> 2u))[index & 3u];
        if weight != 0.0 {
            let at = 6u * (vertex * constants.morph_targets + index);
            position += weight * vector(at);
            normal += weight * vector(at + 3u);
        }
    }

    // The cofactors are the inverse transpose times the determinant.
    let skin = skin_of(palette, vertex);
    let cofactors =
        mat3x3f(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz), cross(skin[0].xyz, skin[1].xyz));
    let handedness = select(1.0, -1.0, dot(skin[0].xyz, cofactors[0]) < 0.0);
    normal = unit(normal * cofactors) * handedness;

    var tangent = vec4f(1.0, 0.0, 0.0, 1.0);
    var binormal = vec3f(0.0, 1.0, 0.0);
    if constants.tangents != 0u {
        let at = constants.tangents + 4u * vertex;
        tangent = vec4f(unit(vec4f(vector(at), 0.0) * skin), bitcast<f32>(mesh[at + 3u]) * handedness);
        binormal = cross(normal, tangent.xyz) * tangent.w;
    }
    posed[id.y * constants.stride + vertex] =
        Posed(vec4f(vec4f(position, 1.0) * skin, 1.0), vec4f(normal, 1.0), tangent, vec4f(binormal, 1.0));
}
