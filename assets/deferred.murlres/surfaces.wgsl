// Stores what light will need to know of a block: its colour, roughness and normal.

@group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
@group(0) @binding(1) var<uniform> viewproj_matrix: mat4x4f;
@group(0) @binding(2) var<uniform> surface_diffuse_colour: vec4f;
@group(0) @binding(3) var<uniform> roughness: f32;
// The width of the tiles on its top; 0 for none.
@group(0) @binding(4) var<uniform> tile: f32;

const BEVEL = 0.05;

struct Corner {
    @builtin(position) clip: vec4f,
    // From the middle of the block, along its own axes but in the units of the world.
    @location(0) place: vec3f,
}

struct Surface {
    @location(0) color_and_roughness: vec4f,
    @location(1) normal: vec4f,
}

fn size() -> vec3f {
    return vec3f(length(world_matrix[0]), length(world_matrix[1]), length(world_matrix[2]));
}

fn chance(cell: vec2f) -> f32 {
    return fract(sin(dot(cell, vec2f(12.99, 78.23))) * 437.5);
}

@vertex
fn block(@location(0) position: vec4f) -> Corner {
    return Corner(viewproj_matrix * world_matrix * position, position.xyz * size());
}

@fragment
fn surface(corner: Corner) -> Surface {
    var place = corner.place;
    var extent = size() / 2;
    var shade = 1.0;
    var wear = 0.0;
    // Joints fade where they would be thinner than a pixel.
    let sharpness = saturate(1.5 - length(fwidth(place.xz)) / BEVEL / 2);
    if tile > 0 {
        let cell = floor(place.xz / tile);
        let within = place.xz - (cell + 0.5) * tile;
        let joint = smoothstep(tile / 2 - BEVEL, tile / 2, max(abs(within.x), abs(within.y)));
        place = vec3f(within.x * step(0.5, sharpness), place.y, within.y * step(0.5, sharpness));
        extent = vec3f(tile / 2, extent.y, tile / 2);
        shade = (0.7 + 0.6 * chance(cell)) * (1 - 0.8 * joint * sharpness);
        wear = 0.15 * chance(cell.yx);
    }
    // The normal of a box with rounded edges.
    let normal = sign(place) * max(abs(place) - extent + BEVEL, vec3f());
    return Surface(
        vec4f(surface_diffuse_colour.rgb * shade, roughness + wear),
        normalize(world_matrix * vec4f(normal / size(), 0)),
    );
}
