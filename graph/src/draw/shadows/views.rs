//! The views that a light needs: cascades, a cone or the faces of a cube, each with the size of its texels.
//!
//! A texel is a power of two wide and lies on a grid that is fixed to the light. So a view may shift, grow and shrink
//! with what it has to cover, and a shadow's edge still stays where it is.

use std::f32::consts::FRAC_PI_3;

use glam::{Vec2, Vec3};
use kulisse_resource::render::LightKind;
use smallvec::SmallVec;

use super::cascades::cascades;
use super::casters::Caster;
use super::lens::{Lens, Span};
use super::receivers::{Patch, Receivers};
use crate::node::definition::Light;

/// The most pixels that a texel should span. It is not round, so that no usual camera lies on the edge of a step.
pub(super) const FINE: f32 = 0.71;

/// The most texels along a side, unless the light says otherwise.
const MAP_SIZE: u32 = 4096;
pub(super) const LEAST_SIZE: u32 = 16;

/// A cone that is wider than this, from its axis, takes a cube.
const WIDEST_CONE: f32 = FRAC_PI_3 * 1.1;

const FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
pub(super) const MOST_VIEWS: usize = FACES.len();

#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) lens: Lens,
    pub(super) patch: Patch,
    /// In what the lens sees. A side is doubled for as long as the view takes more than `size` along it.
    pub(super) texel: Vec2,
    pub(super) size: u32,
    /// See [`ShadowView::end`](kulisse_resource::render::ShadowView::end).
    pub(super) end: f32,
}

pub(super) type Views = SmallVec<[View; MOST_VIEWS]>;

pub(super) fn views_of(light: &Light, reach: f32, receivers: &Receivers, casters: &[Caster]) -> Views {
    let size = |default| if light.shadow_map_size == 0 { default } else { light.shadow_map_size.max(LEAST_SIZE) };
    let Light { light: own, shadow_distance, .. } = light;
    if own.kind == LightKind::Directional {
        let distance = if *shadow_distance > 0.0 { *shadow_distance } else { f32::INFINITY };
        return cascades(own.direction, distance, size(MAP_SIZE), receivers, casters);
    }
    let (in_view, far) =
        (receivers.slice(receivers.view.depths()), reach.min(receivers.farthest_from(own.position.into())));
    let view = |direction: Vec3, tangent: f32, size: u32| {
        let (lens, corner) = (Lens::aimed(own.position, direction, true), Vec2::splat(tangent));
        let all = Span::new([-corner, corner], [far * 1e-6, far]);
        let mut patch = receivers.patch(&lens, &[in_view, lens.hull(all)]);
        // Close to the light, rounding throws a corner far out.
        for span in [&mut patch.ground, &mut patch.others] {
            *span = span.shaded_by(all).unwrap_or(Span::EMPTY);
        }
        View { lens, patch, texel: Vec2::splat(power_below(patch.pixel * FINE)), size, end: f32::INFINITY }
    };
    if own.kind == LightKind::Spot && (0.0..=WIDEST_CONE).contains(&own.spot_cutoff) {
        return Views::from_elem(view(own.direction, own.spot_cutoff.tan(), size(MAP_SIZE)), 1);
    }
    let mut faces: Views = FACES.into_iter().map(|direction| view(direction, 1.0, size(MAP_SIZE))).collect();
    // A light amid its receivers is near them, and must leave room for others.
    if faces.iter().filter(|face| face.patch.pixel.is_finite()).count() > 3 {
        faces.iter_mut().for_each(|face| face.size = size(MAP_SIZE / 2));
    }
    faces
}

/// The largest power of two that is not above a number. It is finite and above 0 whatever that is.
pub(super) fn power_below(number: f32) -> f32 {
    let number = if number > 1e-30 { number.min(1e30) } else { 1e-30 };
    f32::from_bits(number.to_bits() & f32::INFINITY.to_bits())
}
