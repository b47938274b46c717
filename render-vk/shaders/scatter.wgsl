// Moves changed instances from the frame's stream to their rows: one dispatch instead of thousands of copies.

struct Constants {
    count: u32,
}

var<immediate> constants: Constants;
@group(0) @binding(0) var<storage, read_write> instances: array<vec4u>;
// `count` instances of four vectors each, and then their rows, four to a vector.
@group(0) @binding(4) var<storage> stream: array<vec4u>;

@compute @workgroup_size(64)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < constants.count {
        let source = 4u * id.x;
        let destination = 4u * stream[4u * constants.count + (id.x >> 2u)][id.x & 3u];
        instances[destination] = stream[source];
        instances[destination + 1u] = stream[source + 1u];
        instances[destination + 2u] = stream[source + 2u];
        instances[destination + 3u] = stream[source + 3u];
    }
}
