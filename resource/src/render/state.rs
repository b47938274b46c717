//! The fixed state of a draw: faces, depth and blending.

use crate::Color;

crate::keywords! {
    /// The faces that are kept.
    #[allow(clippy::exhaustive_enums, reason = "a triangle has two sides")]
    pub enum Faces {
        /// No triangle is drawn.
        None = "NONE",
        /// Back faces are culled.
        Front = "FRONT_ONLY",
        /// Front faces are culled.
        Back = "BACK_ONLY",
        /// Nothing is culled.
        Both = "FRONT_AND_BACK",
    }

    /// How the corners of a front face follow each other, as the picture shows them.
    #[allow(clippy::exhaustive_enums, reason = "there are two ways round")]
    pub enum Winding {
        /// Anticlockwise.
        CounterClockwise = "COUNTER_CLOCKWISE",
        /// Clockwise.
        Clockwise = "CLOCKWISE",
    }

    /// When a fragment's depth passes against the stored depth.
    #[allow(clippy::exhaustive_enums, reason = "these are all that two numbers allow")]
    pub enum Comparison {
        Never = "NEVER",
        Less = "LESS",
        LessOrEqual = "LESS_OR_EQUAL",
        Greater = "GREATER",
        GreaterOrEqual = "GREATER_OR_EQUAL",
        Equal = "EQUAL",
        NotEqual = "NOT_EQUAL",
        Always = "ALWAYS",
    }

    /// What one side of a blend is multiplied by. The source is the fragment, the destination the target.
    #[non_exhaustive]
    pub enum BlendFactor {
        Zero = "ZERO",
        One = "ONE",
        SrcColor = "SRC_COLOR",
        OneMinusSrcColor = "ONE_MINUS_SRC_COLOR",
        DstColor = "DST_COLOR",
        OneMinusDstColor = "ONE_MINUS_DST_COLOR",
        SrcAlpha = "SRC_ALPHA",
        OneMinusSrcAlpha = "ONE_MINUS_SRC_ALPHA",
        DstAlpha = "DST_ALPHA",
        OneMinusDstAlpha = "ONE_MINUS_DST_ALPHA",
        ConstantColor = "CONSTANT_COLOR",
        OneMinusConstantColor = "ONE_MINUS_CONSTANT_COLOR",
        ConstantAlpha = "CONSTANT_ALPHA",
        OneMinusConstantAlpha = "ONE_MINUS_CONSTANT_ALPHA",
        SrcAlphaSaturate = "SRC_ALPHA_SATURATE",
    }

    /// How the two sides of a blend are combined.
    #[non_exhaustive]
    pub enum BlendEquation {
        /// Source plus destination.
        Add = "ADD",
        /// Source minus destination.
        Subtract = "SUBTRACT",
        /// Destination minus source.
        ReverseSubtract = "REVERSE_SUBTRACT",
        /// The smaller of the two, without their factors.
        Min = "MIN",
        /// The larger.
        Max = "MAX",
    }

    /// What is drawn of a triangle. A device that can only fill them does that.
    #[non_exhaustive]
    pub enum PolygonMode {
        /// Its area.
        Solid = "SOLID",
        /// Its edges.
        Wireframe = "WIREFRAME",
        /// Its corners.
        Points = "POINTS",
    }
}

impl Winding {
    /// The winding that a mirror shows.
    #[must_use]
    pub fn reversed(self) -> Self {
        if self == Self::Clockwise { Self::CounterClockwise } else { Self::Clockwise }
    }
}

/// The blend of either the colour or the alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_structs, reason = "these are the terms of the formula")]
pub struct BlendTerm {
    /// The factor on the fragment.
    pub source: BlendFactor,
    /// The factor on the target.
    pub destination: BlendFactor,
    /// How the products are combined.
    pub equation: BlendEquation,
}

/// How fragments mix with the target. The default is ordinary transparency with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blend {
    /// For red, green and blue.
    pub color: BlendTerm,
    /// For alpha.
    pub alpha: BlendTerm,
    /// What the constant factors refer to.
    pub constant: Color,
}

impl Default for Blend {
    fn default() -> Self {
        let (source, destination) = (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        let term = BlendTerm { source, destination, equation: BlendEquation::Add };
        Self { color: term, alpha: term, constant: Color::rgba(0.0, 0.0, 0.0, 0.0) }
    }
}

/// Everything about a draw that is not a program, a resource or an instance. The default is opaque and depth-tested.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PipelineState {
    /// The faces that are kept.
    pub faces: Faces,
    /// Which faces are the front ones.
    pub front_face: Winding,
    /// [`Comparison::Always`] turns the test off.
    pub depth_test: Comparison,
    /// Whether fragments that pass store their depth.
    pub depth_write: bool,
    /// Depth is moved by this many times the triangle's slope.
    pub depth_bias_slope: f32,
    /// Depth is moved by this many of its smallest steps.
    pub depth_bias_constant: f32,
    /// What is drawn of a triangle.
    pub polygon_mode: PolygonMode,
    /// A fragment stays if its alpha compares so with the cutoff. The built-in programs only know the default, which is
    /// [`Comparison::GreaterOrEqual`] and with a cutoff of 0 keeps all.
    pub alpha_test: Comparison,
    /// What alpha is compared with.
    pub alpha_cutoff: f32,
    /// `None` replaces the target's colour.
    pub blend: Option<Blend>,
    /// Whether red, green, blue and alpha are written.
    pub color_write: [bool; 4],
}

impl Default for PipelineState {
    fn default() -> Self {
        Self {
            faces: Faces::Front,
            front_face: Winding::CounterClockwise,
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            depth_bias_slope: 0.0,
            depth_bias_constant: 0.0,
            polygon_mode: PolygonMode::Solid,
            alpha_test: Comparison::GreaterOrEqual,
            alpha_cutoff: 0.0,
            blend: None,
            color_write: [true; 4],
        }
    }
}
