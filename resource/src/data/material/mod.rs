//! Materials with techniques, passes and programs of their own.

mod pass;
mod unit;

use std::sync::Arc;

pub use self::pass::{Iteration, MaterialPass, Setting};
pub use self::unit::{TextureMotion, TextureUnit, Wave, WaveShape, WaveTarget};
use crate::ResourceType;

/// The materials of one file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Materials {
    /// In the order of the file.
    pub materials: Vec<Arc<Material>>,
}

impl Materials {
    /// These materials.
    pub fn new(materials: impl IntoIterator<Item = impl Into<Arc<Material>>>) -> Self {
        Self { materials: materials.into_iter().map(Into::into).collect() }
    }

    /// The first of that name.
    pub fn find(&self, name: &str) -> Option<&Arc<Material>> {
        self.materials.iter().find(|material| material.name == name)
    }
}

impl ResourceType for Materials {
    const KIND: &'static str = "materials";
}

/// What the thresholds between levels of detail measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LodStrategy {
    /// The distance from the camera. The thresholds ascend.
    #[default]
    Distance,
    /// The pixels that the bounding sphere covers. The thresholds descend.
    PixelCount,
}

/// Some ways to draw one surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What graphs and meshes call it.
    pub name: String,
    /// The best first, and also those that are not supported.
    pub techniques: Vec<Technique>,
    /// What `lod_values` measure.
    pub lod_strategy: LodStrategy,
    /// Where the levels of detail 1, 2 and so on begin.
    pub lod_values: Vec<f32>,
    /// Whether a camera whose role it lacks draws it in another. Otherwise it is left out. Default: yes.
    pub stands_in: bool,
}

impl Material {
    /// A material with one level of detail.
    pub fn new(name: impl Into<String>, techniques: Vec<Technique>) -> Self {
        let (name, lod_strategy) = (name.into(), LodStrategy::Distance);
        Self { name, techniques, lod_strategy, lod_values: Vec::new(), stands_in: true }
    }

    /// Whether any of its techniques is.
    pub fn is_supported(&self) -> bool {
        self.techniques.iter().any(|technique| technique.unsupported.is_none())
    }

    /// The first supported technique for a role, at a level of detail or else the next finer one.
    ///
    /// Where it [stands in](Self::stands_in), the default role does so, or else that of its first supported technique.
    pub fn choose(&self, role: Option<&str>, level: u16) -> Option<usize> {
        let supported = || self.techniques.iter().enumerate().filter(|(_, it)| it.unsupported.is_none());
        let others = [None, supported().next()?.1.role.as_deref()].into_iter().filter(|_| self.stands_in);
        [role].into_iter().chain(others).find_map(|role| {
            let fitting = supported().filter(|(_, it)| it.role.as_deref() == role);
            fitting.min_by_key(|(_, it)| (it.level > level, it.level.abs_diff(level))).map(|(index, _)| index)
        })
    }
}

/// One way to draw a surface.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Technique {
    /// It may be empty.
    pub name: String,
    /// The cameras that it is for: Ogre's scheme and Egg's role. `None` is the default.
    pub role: Option<String>,
    /// Its level of detail, of which 0 is the finest.
    pub level: u16,
    /// Each draws all the geometry again.
    pub passes: Vec<MaterialPass>,
    /// Why it is passed over, if it is. It may then lack passes.
    pub unsupported: Option<String>,
}

impl Technique {
    /// A technique for the default role.
    pub fn new(passes: Vec<MaterialPass>) -> Self {
        Self { passes, ..Self::default() }
    }

    /// Whether a name stands for the default [role](Self::role): it is empty, Ogre's `default` or Egg's `basic`.
    pub fn is_default_role(name: &str) -> bool {
        ["", "default", "basic"].iter().any(|default| default.eq_ignore_ascii_case(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_role_goes_before_the_level_and_that_before_the_order() {
        let technique = |role: Option<&str>, level, is_supported: bool| Technique {
            role: role.map(Into::into),
            level,
            unsupported: (!is_supported).then(String::new),
            ..Technique::default()
        };
        let all = [(Some("depth"), 1, true), (None, 0, false), (None, 2, true), (None, 0, true), (None, 0, true)];
        let mut material = Material::new("it", all.map(|(role, level, works)| technique(role, level, works)).into());
        assert_eq!([0, 1, 2, 3].map(|level| material.choose(None, level)), [3, 3, 2, 2].map(Some));
        assert_eq!([Some("depth"), Some("glow")].map(|role| material.choose(role, 0)), [Some(0), Some(3)]);
        material.techniques.truncate(2);
        assert_eq!(material.choose(None, 0), Some(0));
        material.stands_in = false;
        assert_eq!(material.choose(None, 0), None);
    }
}
