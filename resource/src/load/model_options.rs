//! What a model's file may leave unsaid.

crate::keywords! {
    /// What the four numbers of a rotation key in a .x file are.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum XRotation {
        /// W, X, Y and Z, as Direct3D and every exporter have it.
        #[default]
        Quaternion = "quaternion",
        /// An axis and then radians, as files have it that were written by hand after a tutorial.
        AxisAngle = "axis-angle",
    }
}

/// How models are read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelOptions {
    /// Replaces the rate that a .x file declares, or the 4,800 of one that declares none.
    pub ticks_per_second: Option<f32>,
    /// How the rotation keys of a .x file are read.
    pub x_rotation: XRotation,
    /// Without this, each texture is a placeholder with its name, and no file is looked for. Default: yes.
    pub reads_textures: bool,
    /// Keeps the materials of a .x mesh that no face uses, so that the others keep their numbers. Default: no.
    pub keeps_unused_materials: bool,
}

impl Default for ModelOptions {
    fn default() -> Self {
        let x_rotation = XRotation::Quaternion;
        Self { ticks_per_second: None, x_rotation, reads_textures: true, keeps_unused_materials: false }
    }
}
