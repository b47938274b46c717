// One triangle that covers the viewport, for the programs that work on whole pictures.

struct Corner {
    @builtin(position) position: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    @location(0) uv: vec2f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0, 1.0), uv);
}

