// The textures of a metallic-roughness surface. Each is read only if its switch is on.

#if MAPS
@group(1) @binding(0) var base_map: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;
@group(1) @binding(2) var emissive_map: texture_2d<f32>;
@group(1) @binding(3) var emissive_sampler: sampler;
@group(1) @binding(4) var metallic_roughness_map: texture_2d<f32>;
@group(1) @binding(5) var metallic_roughness_sampler: sampler;
@group(1) @binding(6) var normal_map: texture_2d<f32>;
@group(1) @binding(7) var normal_sampler: sampler;
@group(1) @binding(8) var occlusion_map: texture_2d<f32>;
@group(1) @binding(9) var occlusion_sampler: sampler;

// Two rows for each unit: those of its transform, and beside them whether it takes the second coordinates, and its
// factor. They are uniforms, since lavapipe reads no storage for the fragments that only serve derivatives.
@group(2) @binding(3) var<uniform> mapping: array<vec4f, 10>;

// `uvs` holds both sets of coordinates.
fn mapped(uvs: vec4f, unit: u32) -> vec2f {
    if !is_on(MAPPING) {
        return uvs.xy;
    }
    let across = mapping[2u * unit];
    let down = mapping[2u * unit + 1u];
    let uv = vec3f(select(uvs.xy, uvs.zw, across.w != 0.0), 1.0);
    return vec2f(dot(across.xyz, uv), dot(down.xyz, uv));
}

fn factor_of(unit: u32) -> f32 {
    if !is_on(MAPPING) {
        return 1.0;
    }
    return mapping[2u * unit + 1u].w;
}

fn base_texel(uvs: vec4f) -> vec4f {
    if !is_on(BASE_MAP) {
        return vec4f(1.0);
    }
    let texel = straight(textureSample(base_map, base_sampler, mapped(uvs, 0u)), constants.texture_flags);
    return vec4f(select(texel.rgb, decode_srgb(texel.rgb), is_on(ENCODED_BASE)), texel.a);
}

fn emissive_texel(uvs: vec4f) -> vec3f {
    if !is_on(EMISSIVE_MAP) {
        return vec3f(1.0);
    }
    let texel = textureSample(emissive_map, emissive_sampler, mapped(uvs, 1u)).rgb;
    return select(texel, decode_srgb(texel), is_on(ENCODED_EMISSIVE));
}

// `tangent` is the mesh's, in the world, and the surface is still seen from its front.
fn with_maps(plain: Surface, uvs: vec4f, tangent: vec4f) -> Surface {
    var surface = plain;
    if is_on(METALLIC_ROUGHNESS_MAP) {
        let texel = textureSample(metallic_roughness_map, metallic_roughness_sampler, mapped(uvs, 2u));
        surface.roughness = saturate(surface.roughness * texel.g);
        surface.metallic = saturate(surface.metallic * texel.b);
    }
    if is_on(NORMAL_MAP) {
        let uv = mapped(uvs, 3u);
        let texel = textureSample(normal_map, normal_sampler, uv).xyz;
        var bump = select(2.0 * texel - 1.0, texel, is_on(SIGNED_NORMALS));
        if is_on(NORMALS_LACK_Z) {
            bump.z = sqrt(saturate(1.0 - dot(bump.xy, bump.xy)));
        }
        var along = tangent;
        if !is_on(TANGENTS) {
            along = tangent_in_picture(surface.place, surface.normal, uv);
        }
        let right = unit(along.xyz - surface.normal * dot(surface.normal, along.xyz));
        let up = cross(surface.normal, right) * select(1.0, -1.0, along.w < 0.0);
        surface.normal = unit((right * bump.x + up * bump.y) * factor_of(3u) + surface.normal * bump.z);
    }
    if is_on(OCCLUSION_MAP) {
        surface.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, mapped(uvs, 4u)).r, factor_of(4u));
    }
    return surface;
}

// From how the place and the coordinates change between pixels. Up in an image is where v falls.
fn tangent_in_picture(place: vec3f, normal: vec3f, uv: vec2f) -> vec4f {
    let moves = mat2x3f(dpdx(place), dpdy(place));
    let across = dpdx(uv);
    let down = dpdy(uv);
    let turn = sign(across.x * down.y - down.x * across.y);
    let along_u = unit(moves * vec2f(down.y, -across.y) * turn);
    let along_v = moves * vec2f(-down.x, across.x) * turn;
    return vec4f(along_u, -dot(cross(normal, along_u), along_v));
}
#endif

