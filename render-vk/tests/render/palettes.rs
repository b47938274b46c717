//! Frames with poses.

use glam::{Affine3A, Mat4, Vec4};
use kulisse_resource::render::Table;

use crate::stage::{Picture, Stage};

pub(crate) fn rows(matrix: Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(matrix).row(row))
}

pub(crate) fn posed(stage: &mut Stage, palettes: &[Vec4]) -> Picture {
    stage.render(|frame| frame.palettes = Table::new(palettes, &[])).unwrap();
    stage.read()
}
