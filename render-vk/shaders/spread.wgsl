// Gives every sample of a pixel the texel of a picture that has one sample.

@group(1) @binding(0) var picture: texture_2d<f32>;

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(in.position.xy), 0);
}
