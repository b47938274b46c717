//! Sorts the lamps of a pass into its sun, those that reach everywhere, and those that are clustered.

use std::f32::consts::FRAC_PI_4;

use glam::{UVec2, Vec3, Vec4};
use kulisse_resource::render::{Frame, Lamp, Light, LightKind};

use super::clusters::{Clusters, Sphere, View};
use super::{Block, Formula, Sheet, shadows};
use crate::pipeline::{Switches, Variant};

/// With so few lamps, finding a fragment's cluster costs more than it saves.
const FEWEST_CLUSTERED: usize = 3;
/// Its square is still finite.
const MOST_CLUSTERED_REACH: f32 = 1e18;

/// A lamp that gives light.
struct Shining {
    light: Light,
    reach: f32,
    shadow: u32,
}

/// What the lamps of a pass are written for.
pub(super) struct Setting<'a> {
    pub frame: &'a Frame<'a>,
    pub view: View,
    /// Places are measured from here.
    pub origin: Vec3,
    pub shadow_map_size: Option<UVec2>,
}

/// Its memory is reused.
#[derive(Default)]
pub(super) struct Lamps {
    shining: Vec<Shining>,
    clusters: Clusters,
}

impl Lamps {
    /// Appends all that shaders read of some checked lamps, and returns what they must be compiled for.
    pub(super) fn write(
        &mut self,
        lamps: &[Lamp],
        setting: &Setting<'_>,
        sheet: &mut Sheet,
        block: &mut Block,
    ) -> (Variant, Switches) {
        let (mut variant, mut switches) = (Variant::empty(), Switches::empty());
        variant.set(Variant::SHADOWS, self.collect(lamps, setting, sheet, block));
        if let Some(sun) = self.shining.iter().position(|lamp| lamp.light.kind == LightKind::Directional) {
            let Shining { light, shadow, .. } = self.shining.remove(sun);
            (block.to_sun, block.sun_color, block.sun_shadow) = (-light.direction, rgb(light.diffuse), shadow);
            switches |= Switches::SUN;
        }

        let is_worth_clusters = self.shining.len() >= FEWEST_CLUSTERED;
        let is_clustered = |lamp: &&Shining| is_worth_clusters && lamp.reach < MOST_CLUSTERED_REACH;
        let mut count = 0;
        block.first_lamp = sheet.next_row();
        for lamp in self.shining.iter().filter(|lamp| !is_clustered(lamp)) {
            sheet.push(&lamp.rows());
            count += 1;
        }
        block.lamps_everywhere = count;
        self.clusters.clear();
        for lamp in self.shining.iter().filter(is_clustered) {
            if self.clusters.add(count, lamp.sphere(), &setting.view) {
                sheet.push(&lamp.rows());
                count += 1;
            }
        }
        if !self.clusters.is_empty() {
            self.clusters.write(&setting.view, sheet, block);
            switches |= Switches::CLUSTERS;
        }
        variant.set(Variant::LAMPS, count > 0);
        switches.set(Switches::SPOTS, self.shining.iter().any(|lamp| lamp.light.kind == LightKind::Spot));
        (variant, switches)
    }

    /// Sums the ambient light, and writes the shadows. Returns whether there are any.
    fn collect(&mut self, lamps: &[Lamp], setting: &Setting<'_>, sheet: &mut Sheet, block: &mut Block) -> bool {
        let &Setting { frame, origin, shadow_map_size, .. } = setting;
        let map_size = shadow_map_size.filter(|_| lamps.iter().any(|lamp| !lamp.shadows.is_empty()));
        let by_row = map_size.map(|_| sheet.push_zeros(frame.lights.rows.len()));
        block.light_shadows = by_row.unwrap_or(0) as u32;
        self.shining.clear();
        for lamp in lamps {
            let (mut light, mut shadow) = (frame.lights.rows[lamp.light as usize], shadows::NONE);
            if let Some((map_size, by_row)) = map_size.zip(by_row) {
                let views = &frame.shadows[lamp.shadows.start as usize..lamp.shadows.end as usize];
                shadow = shadows::push(sheet, light.kind, views, map_size, origin);
                sheet.0[by_row + lamp.light as usize] = shadow;
            }
            // One light that is not a number must not put out the others.
            let (ambient, color, reach) = (rgb(light.ambient), rgb(light.diffuse), light.reach());
            block.ambient += if ambient.is_finite() { ambient } else { Vec3::ZERO };
            light.position -= origin;
            if color != Vec3::ZERO && reach > 0.0 && (color + light.position + light.direction).is_finite() {
                self.shining.push(Shining { light, reach, shadow });
            }
        }
        map_size.is_some()
    }
}

impl Shining {
    /// See `from_lamp` in `lamps.wgsl`.
    fn rows(&self) -> [Vec4; 5] {
        let Formula { place, attenuation, shortness, cone, exponent, steepness } =
            Formula::new(&self.light, self.reach);
        let color = rgb(self.light.diffuse).extend(f32::from_bits(self.shadow));
        [place, attenuation.extend(shortness), color, cone, Vec4::new(exponent, steepness, 0.0, 0.0)]
    }

    /// That of a narrow spot goes through its apex and its rim.
    fn sphere(&self) -> Sphere {
        let Light { kind, position, direction, spot_cutoff, .. } = self.light;
        if kind == LightKind::Spot && spot_cutoff.abs() < FRAC_PI_4 {
            let radius = self.reach / (2.0 * spot_cutoff.cos());
            return Sphere { center: position + direction * radius, radius };
        }
        Sphere { center: position, radius: self.reach }
    }
}

fn rgb(color: kulisse_resource::Color) -> Vec3 {
    Vec4::from(color).truncate()
}
