#version 120
#include "common.glsl"
#if defined(COUNT) && COUNT * 2 > (1 << 1)
struct Lamp { vec4 color; float reach[2]; };
uniform Lamp lamps[COUNT];
#else
#error too few
#endif
uniform vec3 JOIN(ti, nt) = vec3(1.0, 0.5, 0.0), other;
uniform Block { mat3 turn; } block;
attribute vec4 uv1;
varying vec2 uv;
void main() {
    uv = (block.turn * uv1.xyz).xy;
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_FrontColor = lamps[1].color * gl_LightSource[0].diffuse * vec4(tint, 1.0);
    gl_Position = ftransform();
}
==== common.glsl
#pragma once
#define COUNT 2
#define JOIN(a, b) \
    a ## b
