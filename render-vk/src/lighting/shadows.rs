//! The shadows of a pass's lamps; see `shadow.wgsl`.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use kulisse_resource::render::{LightKind, ShadowView};

use super::Sheet;

pub(super) const NONE: u32 = 0;
const SINGLE: u32 = 1;
const CASCADES: u32 = 2;
const CUBE: u32 = 3;

/// Whether a light can have so many views.
pub(crate) fn suits(kind: LightKind, views: usize) -> bool {
    if kind == LightKind::Directional { views <= ShadowView::MOST_CASCADES } else { matches!(views, 0 | 1 | 6) }
}

/// Returns the word by which shaders know the shadow. Places are measured from `origin`.
pub(super) fn push(sheet: &mut Sheet, kind: LightKind, views: &[ShadowView], map_size: UVec2, origin: Vec3) -> u32 {
    let Some(last) = views.last() else { return NONE };
    let choice = match (kind, views.len()) {
        (LightKind::Directional, _) => CASCADES,
        (_, 6) => CUBE,
        _ => SINGLE,
    };
    // A fragment counts the ends that it lies beyond, so those of absent cascades must not come after the last.
    let end = |cascade: usize| views.get(cascade).map_or(last.end, |view| view.end.min(last.end)).min(f32::MAX);
    let first_row = sheet.push(&Vec4::from_array(std::array::from_fn(end)));
    views.iter().for_each(|view| _ = sheet.push(&rows(view, map_size.as_vec2(), origin)));
    first_row << 2 | choice
}

fn rows(ShadowView { camera, area, .. }: &ShadowView, map_size: Vec2, origin: Vec3) -> [Vec4; 6] {
    // Depth is reversed if it falls as a point moves away.
    let [z, w] = [camera.projection.z_axis, camera.projection.w_axis];
    let (sign, rounding) = if z.z * w.w - w.z * z.w > 0.0 { (-1.0, 6e-8) } else { (1.0, 6e-7) };
    let (corner, size) = (area.origin.as_vec2(), area.size.as_vec2());
    let to_map = Mat4::from_translation((corner + size / 2.0).extend(0.0))
        * Mat4::from_scale(Vec3::new(size.x / 2.0, -size.y / 2.0, sign));
    let mut from_origin = *camera;
    from_origin.world.translation -= glam::Vec3A::from(origin);
    let to_texels = to_map * from_origin.view_projection();

    let texel = |axis: usize| 2.0 / (size[axis].max(1.0) * camera.projection.col(axis)[axis].abs());
    let traits = Vec4::new(texel(0).max(texel(1)) * camera.world.x_axis.length(), sign, rounding, 0.0);
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_texels.row(row));
    [x, y, z, w, (corner, (corner + size).min(map_size)).into(), traits]
}
