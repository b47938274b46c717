// Shadows, as `src/lighting/shadows.rs` lays them out: a row with the ends of the cascades, and then the views.
//
// Each texel is compared with the depth that the fragment's own triangle has there. So no angle of the light needs a
// bias that would move an edge or lift a shadow off its caster.

#if SHADOWS
@group(2) @binding(2) var shadow_map: texture_depth_2d;

// The low bits of a shadow say how its view is chosen, and the others are its first row. 0 is no shadow.
const CASCADES = 2u;
const CUBE = 3u;
const VIEW_ROWS = 6u;

// A caster must lie so many texels nearer to the light, which keeps a hollow between two lit faces from darkening.
const CLEARANCE = 1.0;
// What rounding does to a depth, in texels of its slope.
const SLACK = 0.125;
// The share of the last cascade's depth over which its shadows fade.
const FADE = 0.1;

struct Traits {
    // The side of a texel in the world, where w is 1.
    texel: f32,
    // Makes the stored depth one that ascends away from the light.
    sign: f32,
    // What rounding does to that.
    rounding: f32,
}

// From a place to those of the next pixels on its triangle.
var<private> facet: mat2x3f;

// Comes before `unshadowed`, and in no branch.
fn find_facet(place: vec3f) {
    facet = mat2x3f(dpdx(place), dpdy(place));
}

// The share of a light that its casters let through.
fn unshadowed(shadow: u32, place: vec3f, to_light: vec3f) -> f32 {
    if shadow == 0u {
        return 1.0;
    }
    var view = 0u;
    var least = 0.0;
    if (shadow & 3u) == CASCADES {
        let ends = row_at(shadow >> 2u);
        let depth = depth_of(place);
        view = dot(vec4u(vec4f(depth) > ends), vec4u(1u));
        if view == 4u {
            return 1.0;
        }
        least = saturate(1.0 - (ends.w - depth) / max(FADE * ends.w, 1e-30));
    } else if (shadow & 3u) == CUBE {
        view = cube_face(-to_light);
    }
    return mix(seen((shadow >> 2u) + 1u + view * VIEW_ROWS, place, to_light), 1.0, least);
}

fn cube_face(way: vec3f) -> u32 {
    let size = abs(way);
    if size.x >= max(size.y, size.z) {
        return u32(way.x < 0.0);
    }
    return select(4u + u32(way.z < 0.0), 2u + u32(way.y < 0.0), size.y >= size.z);
}

// The rows of a view: four from a place to the texels and the depth of the map, the view's corners there, and its traits.
fn seen(row: u32, place: vec3f, to_light: vec3f) -> f32 {
    let to_map = mat4x4f(row_at(row), row_at(row + 1u), row_at(row + 2u), row_at(row + 3u));
    let exact = vec4f(place, 1.0) * to_map;
    let at = exact.xyz / exact.w;
    let corners = row_at(row + 4u);
    let last = row_at(row + 5u);
    let traits = Traits(last.x, last.y, last.z);
    if !(exact.w > 0.0 && all(at.xy >= corners.xy) && all(at.xy < corners.zw) && at.z <= saturate(traits.sign)) {
        return 1.0;
    }

    let normal = cross(unit(moved(at, facet[0], to_map)), unit(moved(at, facet[1], to_map)));
    let slope = -normal.xy / select(normal.z, 1e-20, abs(normal.z) < 1e-20);
    let cleared = moved(at, to_light * CLEARANCE * traits.texel, to_map).z;
    let depth = at.z + cleared - SLACK * (abs(slope.x) + abs(slope.y)) - traits.rounding;

    // A quadratic spline over three texels each way, none of which may be another view's.
    let middle = floor(at.xy) + 0.5;
    let aside = at.xy - middle;
    let weights = mat3x2f(0.5 * (0.5 - aside) * (0.5 - aside), 0.75 - aside * aside, 0.5 * (0.5 + aside) * (0.5 + aside));
    let low = max(middle - 1.0, corners.xy + 0.5);
    let high = min(middle + 1.0, corners.zw - 0.5);
    let columns = vec3f(low.x, middle.x, high.x);
    let shares = mat3x3f(
        lit_texels(columns, low.y, vec3f(at.xy, depth), slope, traits.sign),
        lit_texels(columns, middle.y, vec3f(at.xy, depth), slope, traits.sign),
        lit_texels(columns, high.y, vec3f(at.xy, depth), slope, traits.sign),
    );
    let along = transpose(weights);
    return dot(shares * along[1], along[0]);
}

// What a short way in the world does to a point of the map, times its w.
fn moved(at: vec3f, way: vec3f, to_map: mat4x4f) -> vec3f {
    let change = vec4f(way, 0.0) * to_map;
    return change.xyz - at * change.w;
}

// The triangle may end before a texel, so it is only followed toward the light.
fn lit_texels(columns: vec3f, row: f32, at: vec3f, slope: vec2f, factor: f32) -> vec3f {
    let own = at.z + min((columns - at.x) * slope.x + (row - at.y) * slope.y, vec3f(0.0));
    return step(own, factor * vec3f(nearest(columns.x, row), nearest(columns.y, row), nearest(columns.z, row)));
}

fn nearest(column: f32, row: f32) -> f32 {
    return textureLoad(shadow_map, vec2i(vec2f(column, row)), 0);
}
#endif
