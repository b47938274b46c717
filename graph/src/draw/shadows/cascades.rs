//! How the view of a camera is sliced for a directional light.
//!
//! Where it is fine enough, a cascade is a rung of a fixed ladder of depths, and its texel follows from the rung alone.
//! Only a view that is too deep for that is sliced by where shadows can fall, and then in whole doublings.

use glam::{Vec2, Vec3};
use kulisse_resource::render::ShadowView;
use smallvec::SmallVec;

use super::casters::Caster;
use super::lens::{Lens, Span};
use super::receivers::{Patch, Receivers};
use super::views::{FINE, View, Views, power_below};

/// A texel may span so many pixels, rather than [`FINE`], where that keeps it from depending on what is in view.
const COARSE: f32 = 1.87;

const MOST: usize = ShadowView::MOST_CASCADES;

/// Each from one depth to another.
type Slices = SmallVec<[[f32; 2]; MOST]>;

struct Slicer<'a> {
    receivers: &'a Receivers,
    lens: Lens,
    size: u32,
    /// Those between which there are shadows.
    depths: [f32; 2],
    /// By how much each side of a texel must shrink, so that it keeps its length on the ground.
    foreshortening: Vec2,
}

pub(super) fn cascades(direction: Vec3, distance: f32, size: u32, receivers: &Receivers, casters: &[Caster]) -> Views {
    let (lens, [near, far]) = (Lens::aimed(Vec3::ZERO, direction, false), receivers.view.depths());
    if distance <= near {
        return Views::new();
    }
    let foreshortening = receivers.ground.foreshortening_along(&lens);
    let slicer = Slicer { receivers, lens, size, depths: [near, far.min(distance)], foreshortening };
    let slices =
        if receivers.eye.has_perspective { slicer.slices(casters) } else { Slices::from_elem(slicer.depths, 1) };
    let slices = slices.into_iter().map(|[start, end]| [start.max(near), end.min(slicer.depths[1])]);
    let mut views: Views = slices.map(|slice| slicer.view(slice, slicer.texel(slice))).collect();
    slicer.halve_the_widest(&mut views);
    if let Some(last) = views.last_mut() {
        last.end = if distance < far { distance } else { f32::INFINITY };
    }
    views
}

impl Slicer<'_> {
    /// For a camera with perspective.
    fn slices(&self, casters: &[Caster]) -> Slices {
        let is_fine = |step: &i32| {
            let rung = [1.0, 2_f32.powi(*step)];
            self.fitting_texel(rung) <= COARSE * self.receivers.pixel_at(1.0)
        };
        let mut steps = (2..=8).take_while(is_fine).peekable();
        let all = steps.peek().map(|_| self.receivers.stretches(self.depths, None)).unwrap_or_default();
        steps.find_map(|step| rungs(&all, step)).unwrap_or_else(|| {
            let others = casters.iter().filter(|caster| Some(caster.drawable) != self.receivers.ground.convex);
            let shade = others.fold(Span::EMPTY, |all, caster| all.union(self.lens.see(caster.center, caster.radius)));
            let stretches = self.receivers.stretches(self.depths, Some((&self.lens, shade)));
            rungs(&stretches, 1).unwrap_or_else(|| {
                let all = stretches.iter().fold([f32::MAX, 0.0], |all, it| [it[0].min(all[0]), it[1].max(all[1])]);
                let [first, last] =
                    [power_below(all[0]).max(self.depths[0]), self.depths[1].min(2.0 * power_below(all[1]))];
                let depth = |border: usize| first * (last / first).powf(border as f32 / MOST as f32);
                (0..MOST).map(|slice| [depth(slice), depth(slice + 1)]).collect()
            })
        })
    }

    /// The texel with which a slice fits however the camera turns. Without perspective that is a guess.
    fn fitting_texel(&self, [near, far]: [f32; 2]) -> f32 {
        let Receivers { view, eye, scale, .. } = self.receivers;
        let diagonal = (view.max - view.min).truncate().length();
        let across = match eye.has_perspective {
            true => (diagonal * near.midpoint(far)).hypot(far - near).max(diagonal * far),
            false => diagonal * 1.5,
        };
        2.0 * power_below(across * scale * 1.01 / self.size as f32)
    }

    fn texel(&self, slice: [f32; 2]) -> Vec2 {
        let side =
            |pixel: f32| self.fitting_texel(slice).min(power_below(pixel * COARSE)).max(power_below(pixel * FINE));
        (self.foreshortening * self.receivers.pixel_at(slice[0])).map(side)
    }

    fn view(&self, slice: [f32; 2], texel: Vec2) -> View {
        let patch = self.receivers.patch(&self.lens, &[self.receivers.slice(slice)]);
        View { lens: self.lens, patch, texel, size: self.size, end: slice[1] }
    }

    /// Spends the cascades that are left over on those that would not fit. Both halves keep the texel, so no border shows.
    fn halve_the_widest(&self, views: &mut Views) {
        let excess = |view: &View| (view.patch.all().size() / view.texel).max_element() / self.size as f32;
        while views.len() < MOST
            && let Some(worst) = (0..views.len()).max_by(|&a, &b| excess(&views[a]).total_cmp(&excess(&views[b])))
            && excess(&views[worst]) > 1.0
        {
            let View { patch: Patch { depths: [first, last], .. }, texel, end, .. } = views[worst];
            let start = worst.checked_sub(1).map_or(self.depths[0], |before| views[before].end);
            let middle = first.midpoint(last).max(start).min(end);
            views[worst] = self.view([start, middle], texel);
            views.insert(worst + 1, self.view([middle, end], texel));
        }
    }
}

/// Of the ladder of depths 2ⁿ, for each multiple n of `step`: the rungs that hold something, unless they are too many.
fn rungs(stretches: &[[f32; 2]], step: i32) -> Option<Slices> {
    let mut held = SmallVec::<[i32; MOST]>::new();
    for stretch in stretches {
        let [first, last] = stretch.map(|depth| (depth.log2().floor() as i32).clamp(-126, 127).div_euclid(step));
        for rung in first..=last {
            if let Err(place) = held.binary_search(&rung) {
                (held.len() < MOST).then(|| held.insert(place, rung))?;
            }
        }
    }
    Some(held.into_iter().map(|rung| [rung, rung + 1].map(|rung| 2_f32.powi(rung * step))).collect())
}
