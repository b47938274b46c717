// Adds the ambient light, and encodes the sum as sRGB.

@group(0) @binding(0) var colors: texture_2d<f32>;
@group(0) @binding(1) var light: texture_2d<f32>;

@vertex
fn corner(@location(0) position: vec2f) -> @builtin(position) vec4f {
    return vec4f(2 * position, 0.5, 1);
}

@fragment
fn develop(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let sum = textureLoad(light, vec2i(pixel.xy), 0).rgb + 0.02 * textureLoad(colors, vec2i(pixel.xy), 0).rgb;
    return vec4f(1.055 * pow(sum, vec3f(1 / 2.4)) - 0.055, 1);
}
