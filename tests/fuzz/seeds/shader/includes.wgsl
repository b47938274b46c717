#include "common.wgsl"
struct Lamp { color: vec4f, turn: mat3x2f, reach: array<vec4f, 2> }
@group(0) @binding(0) var<uniform> lamps: array<Lamp, 2>;
@group(1) @binding(0) var sky: texture_cube<f32>;
@group(1) @binding(1) var filtering: sampler;
/* a /* nested */ comment */
@fragment fn pixel(@location(1) @interpolate(flat) kind: i32) -> @location(0) vec4f {
    var sum = textureSample(sky, filtering, vec3f(WEIGHTS[1]));
    for (var i = 0; i < 2; i++) {
        switch kind { case 1: { sum += lamps[i].color; } default: { discard; } }
    }
    if sum.a > 1.0 { return halved(sum); } else { return sum; }
}
==== common.wgsl
const WEIGHTS = array(0.25, 0.5, 0.25);
fn halved(color: vec4f) -> vec4f { return color / 2.0; }
