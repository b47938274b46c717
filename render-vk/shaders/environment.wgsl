// The light from all around on a metallic-roughness surface, by the split sum.

#if ENVIRONMENT
@group(2) @binding(4) var environment: texture_cube<f32>;
@group(2) @binding(5) var split_sum: texture_2d<f32>;
@group(2) @binding(6) var environment_sampler: sampler;

// See `src/environment/split_sum.rs`.
const SPLIT_SUM_SIDE = 32.0;

fn radiance(direction: vec3f, level: f32) -> vec3f {
    return textureSampleLevel(environment, environment_sampler, lighting.to_environment * direction, level).rgb;
}

// The share of an even light that microfacets reflect. What one bounce loses goes on bouncing, as a geometric series
// (Fdez-Aguera 2019), so that a white metal reflects it all.
fn albedo(head_on: vec3f, sums: vec2f) -> vec3f {
    let mean_fresnel = head_on + (1.0 - head_on) / 21.0;
    return (head_on * sums.x + sums.y) / (1.0 - mean_fresnel * (1.0 - sums.x - sums.y));
}

fn from_environment(surface: Surface) -> vec3f {
    let roughness = saturate(surface.roughness);
    let place = vec2f(min(abs(dot(surface.normal, surface.to_eye)), 1.0), roughness);
    let uv = (place * (SPLIT_SUM_SIDE - 1.0) + 0.5) / SPLIT_SUM_SIDE;
    let sums = textureSampleLevel(split_sum, environment_sampler, uv, 0.0).xy;

    // A lobe as wide as the pixel's own spread of directions keeps a curved mirror from sparkling.
    let mirrored = reflect(-surface.to_eye, surface.normal);
    let spread = max(dot(dpdx(mirrored), dpdx(mirrored)), dot(dpdy(mirrored), dpdy(mirrored)));
    let level = level_for(max(roughness, min(sqrt(0.2 * sqrt(spread)), 1.0)), lighting.environment_last_level);
    // A rough surface reflects from nearer its normal.
    let specular = radiance(mix(mirrored, surface.normal, roughness * roughness), level);
    let diffuse = radiance(surface.normal, lighting.environment_last_level);

    // Mixing the two materials, rather than their colours, keeps the energy of what lies between them.
    let dielectric = mix(surface.base * diffuse, specular, albedo(vec3f(0.04), sums));
    let metal = albedo(saturate(surface.base), sums) * specular;
    return mix(dielectric, metal, saturate(surface.metallic)) * lighting.environment_color * surface.occlusion;
}
#endif

