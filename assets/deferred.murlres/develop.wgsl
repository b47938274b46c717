// Brings unbounded light into the range of a display.

@group(0) @binding(0) var light: texture_2d<f32>;

@fragment
fn develop(@builtin(position) pixel: vec4f, @location(0) screen: vec2f) -> @location(0) vec4f {
    let exposed = textureLoad(light, vec2i(pixel.xy), 0).rgb * (1.5 - 0.45 * dot(screen, screen));
    return vec4f(pow(1 - exp(-exposed), vec3f(1 / 2.2)), 1);
}
