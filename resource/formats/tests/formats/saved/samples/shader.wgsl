// Tür
#include "art/tint.wgsl"

@fragment
fn paint() -> @location(0) vec4f {
    let gain = 0.25;
    return tint() * gain;
}
