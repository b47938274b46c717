// Exposes and tone-maps floats, and lays them over the target.

@group(1) @binding(2) var bloom: texture_2d<f32>;
@group(1) @binding(3) var bloom_sampler: sampler;

// Khronos PBR Neutral: takes off what a dielectric reflects head-on, and then compresses peaks towards white.
fn neutral(light: vec3f) -> vec3f {
    const HEAD_ON = 0.04;
    const KNEE = 0.8 - HEAD_ON;
    const DESATURATION = 0.15;
    let least = min(light.r, min(light.g, light.b));
    let color = light - select(HEAD_ON, least - least * least / (4.0 * HEAD_ON), least <= 2.0 * HEAD_ON);
    let high = max(peak(color), KNEE);
    let compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (high + 1.0 - 2.0 * KNEE);
    let kept = 1.0 / (DESATURATION * (high - compressed) + 1.0);
    return mix(vec3f(compressed), color * (compressed / high), kept);
}

fn tone_mapped(light: vec3f) -> vec3f {
    return saturate(select(light, neutral(light), is_on(NEUTRAL)));
}

// What covers a pixel keeps its own colour, whatever the share. Light beyond that, such as bloom, glows over the rest.
fn cut_out(light: vec3f, covered: f32) -> vec4f {
    let surface = encode_srgb(tone_mapped(light / max(covered, 1e-4)));
    let glow = encode_srgb(tone_mapped(light * saturate(1.0 - covered / max(peak(light), 1e-12))));
    if constants.has_ground != 0u {
        let behind = (1.0 - covered) * constants.ground;
        return vec4f(mix(glow, surface, covered) + behind.rgb, behind.a);
    }
    return vec4f(mix(glow, surface, covered), covered);
}

// The colour is premultiplied, and the alpha of the floats is how much of a pixel the pass has covered.
@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let drawn = textureLoad(source, vec2i(in.position.xy), 0);
    var light = exposed(drawn.rgb);
    if is_on(BLOOM) {
        light += constants.share * (textureSampleLevel(bloom, bloom_sampler, in.uv, 0.0).rgb - excess(light));
    }
    if constants.is_transparent != 0u {
        return cut_out(light, saturate(drawn.a));
    }
    let shown = tone_mapped(light);
    let uncovered = 1.0 - saturate(drawn.a);
    if constants.has_ground != 0u {
        let ground = saturate(constants.ground);
        return vec4f(encode_srgb(shown + uncovered * decode_srgb(ground.rgb)), 1.0 - uncovered * (1.0 - ground.a));
    }
    // The target blends stored values. This share of them gives what blending light would, over black and over white.
    let ends = encode_srgb(min(peak(shown) + vec3f(0.0, uncovered, 0.0), vec3f(1.0)));
    return vec4f(encode_srgb(shown), 1.0 - (ends.y - ends.x));
}
