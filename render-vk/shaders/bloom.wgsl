// One step down or up the levels of the bloom: the mean of four bilinear taps.

fn tap(uv: vec2f) -> vec3f {
    let light = textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
    return select(light, excess(exposed(light)), is_on(THRESHOLD));
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let low = in.uv - constants.spread;
    let high = in.uv + constants.spread;
    let sum = tap(low) + tap(high) + tap(vec2f(low.x, high.y)) + tap(vec2f(high.x, low.y));
    return vec4f(0.25 * sum, constants.share);
}
