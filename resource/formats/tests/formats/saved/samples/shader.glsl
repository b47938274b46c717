#version 120
// Tür
#include "art/tint.glsl"
#define TWICE(x) \
    (x + x)

void main() {
    float gain = 0.25;
    gl_FragColor = TWICE(tint()) * gain;
}
