// Morphing and skinning. They leave a vertex and an instance that a program treats like any other.

#if DEFORMED
@group(0) @binding(5) var<storage> palettes: array<vec4f>;
// For each vertex, for each morph target: the offsets of its position and of its normal.
@group(3) @binding(0) var<storage> morph_offsets: array<f32>;

fn palette_row(instance: Instance, row: u32) -> vec4f {
    return palettes[min(instance.region_or_palette + row, constants.last_palette)];
}

fn morph_offset(at: u32) -> vec3f {
    return vec3f(morph_offsets[at], morph_offsets[at + 1u], morph_offsets[at + 2u]);
}

fn blended_row(instance: Instance, vertex: Vertex, row: u32) -> vec4f {
    let rows = 3u * vertex.bones + row;
    return palette_row(instance, rows.x) * vertex.weights.x + palette_row(instance, rows.y) * vertex.weights.y
        + palette_row(instance, rows.z) * vertex.weights.z + palette_row(instance, rows.w) * vertex.weights.w;
}
#endif

fn morphed(stored: Vertex) -> Vertex {
    var vertex = stored;
#if DEFORMED
    let instance = instances[vertex.instance];
    for (var index = 0u; index < constants.morph_targets; index++) {
        let weight = palette_row(instance, 3u * constants.bones + (index >> 2u))[index & 3u];
        if weight != 0.0 {
            let at = 6u * (vertex.index * constants.morph_targets + index);
            vertex.position += weight * morph_offset(at);
#if LIGHTING
            vertex.normal += weight * morph_offset(at + 3u);
#endif
        }
    }
#endif
    return vertex;
}

// The vertex's instance, with its bones folded into the matrix.
fn instance_of(vertex: Vertex) -> Instance {
    var instance = instances[vertex.instance];
#if DEFORMED
    if constants.bones > 0u {
        let skin = mat4x4f(
            blended_row(instance, vertex, 0u),
            blended_row(instance, vertex, 1u),
            blended_row(instance, vertex, 2u),
            vec4f(0.0, 0.0, 0.0, 1.0),
        );
        instance.rows = array(skin * instance.rows[0], skin * instance.rows[1], skin * instance.rows[2]);
    }
#endif
    return instance;
}

