//! `matteColor` and `matteThreshold`: one colour for all that is nearly invisible.

use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Image, LoadContext};

use crate::xml::Element;

const DEFAULT_THRESHOLD: u8 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Matte {
    color: [u8; 3],
    threshold: u8,
}

impl Matte {
    pub(crate) const ATTRIBUTES: &[&str] = &["matteColor", "matteThreshold"];

    pub(crate) fn read(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Self> {
        let threshold = element.value("matteThreshold", |text| up_to(u8::MAX, text), context);
        let color = element.value("matteColor", value::color, context)?;
        let color = [color.r, color.g, color.b].map(|share| (share * 255.0).round() as u8);
        Some(Self { color, threshold: threshold.unwrap_or(DEFAULT_THRESHOLD) })
    }

    /// Recolours an RGBA8 image, and keeps its alpha.
    pub(crate) fn apply(self, mut image: Image) -> Image {
        for [color @ .., _] in
            image.data_mut().as_chunks_mut::<4>().0.iter_mut().filter(|texel| texel[3] <= self.threshold)
        {
            *color = self.color;
        }
        image.with_hidden_color_kept(true)
    }
}

pub(crate) fn up_to(most: u8, text: &str) -> Result<u8, ValueError> {
    let number = value::whole_number(text).and_then(|number| number.try_into().ok()).filter(|&number| number <= most);
    number.ok_or_else(|| ValueError::new(format!("a whole number from 0 to {most}"), text))
}
