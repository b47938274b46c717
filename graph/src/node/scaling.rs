//! The `scaleFactor` attributes.

use glam::Vec3;
use kulisse_animation::Channel;

use super::{Declaration, Field};
use crate::field;

/// Scale factors that a node keeps to itself, as geometry does for its size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "it is a vector")]
pub struct Scaling(pub Vec3);

impl Default for Scaling {
    fn default() -> Self {
        Self(Vec3::ONE)
    }
}

impl Scaling {
    /// The `scaleFactor` attributes, driven by scaling keys, for [`Declaration::include`].
    pub fn declare(scaling: &mut Declaration<Self>) {
        Self::declare_undriven(scaling);
        for (attribute, channel) in
            scaling.attributes.iter_mut().zip([Channel::ScaleX, Channel::ScaleY, Channel::ScaleZ])
        {
            attribute.driven_by(channel);
        }
    }

    /// For an inherited scale, which keys reach through the transform tables.
    pub(super) fn declare_undriven(scaling: &mut Declaration<Self>) {
        scaling.attribute("scaleFactorX", field!(0.x), "Scale along X.");
        scaling.attribute("scaleFactorY", field!(0.y), "Scale along Y.");
        scaling.attribute("scaleFactorZ", field!(0.z), "Scale along Z.");
        let uniform = Field::new(
            |_| 0.0,
            |scaling: &mut Self, factor: f32| {
                if factor != 0.0 {
                    scaling.0 = Vec3::splat(factor);
                }
            },
        );
        scaling.attribute("scaleFactor", uniform, "Sets all three factors; 0 leaves them as they are.");
    }
}
