//! Views and cameras.

use std::f32::consts::PI;

use kulisse_resource::render::{Hdr, ToneMapping};
use kulisse_resource::{Code, Color, Diagnostic, Library, Technique};

use super::below;
use crate::field;
use crate::node::definition::{self, Projection};
use crate::node::{Declaration, Definition, DefinitionKind, Effects, Node, Register};

/// An area of the target.
#[derive(Default)]
pub struct View {
    view: definition::View,
}

impl Node for View {
    fn declare(node: &mut Declaration<Self>) {
        const ANCHOR: &str = "What that edge is measured from.";
        node.attribute("depthOrder", field!(view.depth_order), "Higher is drawn later.");
        node.attribute("leftMaskCoord", field!(view.left.1), "The left edge, in pixels right of its anchor.");
        node.attribute("leftMaskAnchor", field!(view.left.0), ANCHOR);
        node.attribute("rightMaskCoord", field!(view.right.1), "The right edge, in pixels right of its anchor.");
        node.attribute("rightMaskAnchor", field!(view.right.0), ANCHOR);
        node.attribute("topMaskCoord", field!(view.top.1), "The top edge, in pixels below its anchor.");
        node.attribute("topMaskAnchor", field!(view.top.0), ANCHOR);
        node.attribute("bottomMaskCoord", field!(view.bottom.1), "The bottom edge, in pixels below its anchor.");
        node.attribute("bottomMaskAnchor", field!(view.bottom.0), ANCHOR);
        node.attribute("frameBufferId", field!(view.frame_buffer), "What it draws into, in place of the window.")
            .links_to(DefinitionKind::FrameBuffer);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::View(self.view));
    }
}

/// The attributes of a camera that have it draw in linear light.
#[derive(Clone, Copy, Default, PartialEq)]
struct Output {
    is_hdr: Option<bool>,
    exposure: Option<f32>,
    tone_mapping: Option<ToneMapping>,
    bloom: Option<f32>,
    bloom_threshold: Option<f32>,
}

impl Output {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("hdr", field!(is_hdr), "Draws in linear light and tone-maps. The next four imply it.");
        node.attribute("exposure", field!(exposure), "Multiplies all light; by default 1.").at_least(0.0);
        node.attribute("toneMapping", field!(tone_mapping), "How bright light is shown; by default `NEUTRAL`.");
        node.attribute("bloom", field!(bloom), "The share of bright light that spreads, from 0 (the default) to 1.")
            .at_least(0.0);
        node.attribute("bloomThreshold", field!(bloom_threshold), "The exposed light that is bright; by default 1.")
            .at_least(0.0);
    }

    fn hdr(self) -> Option<Hdr> {
        let mut hdr = Hdr::default();
        hdr.exposure = self.exposure.unwrap_or(hdr.exposure);
        hdr.tone_mapping = self.tone_mapping.unwrap_or(hdr.tone_mapping);
        hdr.bloom = self.bloom.unwrap_or(hdr.bloom).min(1.0);
        hdr.bloom_threshold = self.bloom_threshold.unwrap_or(hdr.bloom_threshold);
        self.is_hdr.unwrap_or(self != Self::default()).then_some(hdr)
    }
}

/// A point of view.
pub struct Camera {
    camera: definition::Camera,
    /// The angle from the bottom of the view to its top, in radians. Unless 0, it replaces `fieldOfViewY`.
    pub vertical_angle: f32,
    clears_color: bool,
    color: Color,
    clears_depth: bool,
    depth: f32,
    output: Output,
    slot: u8,
}

impl Default for Camera {
    fn default() -> Self {
        let camera = definition::Camera::default();
        Self {
            camera,
            vertical_angle: 0.0,
            clears_color: false,
            color: Color::BLACK,
            clears_depth: true,
            depth: 1.0,
            output: Output::default(),
            slot: 0,
        }
    }
}

impl Camera {
    pub(super) fn orthographic() -> Self {
        let mut node = Self::default();
        node.camera.projection = Projection::Orthographic;
        node
    }
}

impl Node for Camera {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("viewId", field!(camera.view), "Its view.").links_to(DefinitionKind::View).required();
        node.attribute("role", field!(camera.role), "Which technique of each script material it draws.");
        node.attribute("environmentId", field!(camera.environment), "Its environment, in place of the scene's.")
            .links_to(DefinitionKind::Environment);
        node.attribute("projectionType", field!(camera.projection), "Whether far things are smaller.");
        node.attribute("fieldOfViewX", field!(camera.field_of_view.x), "The full width at the near plane: a length.")
            .at_least(0.0);
        node.attribute("fieldOfViewY", field!(camera.field_of_view.y), "The full height at the near plane: a length.")
            .at_least(0.0);
        node.attribute("verticalAngle", field!(vertical_angle), "That height as an angle, for a perspective camera.")
            .angle();
        node.attribute("unitSizeX", field!(camera.unit_size.x), "Units a pixel across, without `fieldOfViewX`.")
            .at_least(0.0);
        node.attribute("unitSizeY", field!(camera.unit_size.y), "Units a pixel down, without `fieldOfViewY`.")
            .at_least(0.0);
        node.attribute("aspectRatio", field!(camera.aspect_ratio), "The shape of one unit; 0 stretches.").at_least(0.0);
        node.attribute("enableAspectClipping", field!(camera.aspect_clipping), "Fills the target rather than fits.");
        node.attribute("enableBorderMask", field!(camera.border_mask), "Hides the excess when fitting.");
        node.attribute("nearPlane", field!(camera.near), "The distance at which drawing begins.");
        node.attribute("farPlane", field!(camera.far), "The distance at which drawing ends.");
        node.attribute("centerX", field!(camera.center.x), "The centre of projection, from -1 (left) to 1.");
        node.attribute("centerY", field!(camera.center.y), "The centre of projection, from -1 (bottom) to 1.");
        node.attribute("clearColorBuffer", field!(clears_color), "Fills the colour before drawing.");
        node.attribute("colorClearValue", field!(color), "The colour to fill with.");
        node.attribute("clearDepthBuffer", field!(clears_depth), "Fills the depth before drawing.");
        node.attribute("depthClearValue", field!(depth), "The depth to fill with, from 0 to 1.");
        node.attribute("depthOrder", field!(camera.depth_order), "Higher is drawn later within the view.");
        node.attribute("depthSortMode", field!(camera.depth_sort), "What back to front goes by.");
        node.attribute("frontFacingVertexOrder", field!(camera.front_face), "How front faces wind.");
        node.include(field!(output), Output::declare);
        node.attribute("lightMask", field!(camera.light_mask), "It sees the lights that share a bit.").bit_mask();
        node.attribute("slot", field!(slot), "The slot in which its children find it.")
            .range(below(Register::CAMERA_SLOTS));
        node.ignore(&["clearStencilBuffer", "stencilClearValue"]);
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut camera = self.camera.clone();
        camera.role.take_if(|role| Technique::is_default_role(role));
        if self.vertical_angle > 0.0 && camera.projection == Projection::Perspective {
            // No view is half a turn high, so that many radians can only be degrees.
            let angle = if self.vertical_angle < PI { self.vertical_angle } else { self.vertical_angle.to_radians() };
            camera.field_of_view.y = 2.0 * camera.near * (angle / 2.0).tan();
        }
        camera.clear_color = self.clears_color.then_some(self.color);
        camera.clear_depth = self.clears_depth.then_some(self.depth);
        camera.hdr = self.output.hdr();
        effects.define(Definition::Camera(camera));
        effects.set_for_children(Register::camera(self.slot), effects.node());
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let definition::Camera { near, far, projection, .. } = self.camera;
        let fault = if far <= near {
            format!("`farPlane` ({far}) must lie beyond `nearPlane` ({near})")
        } else if near <= 0.0 && projection == Projection::Perspective {
            format!("`nearPlane` ({near}) must be above 0 for a perspective camera")
        } else if !(0.0..180.0).contains(&self.vertical_angle) || self.vertical_angle == PI {
            "`verticalAngle` must lie between 0 and `180deg`".to_owned()
        } else {
            return self.doubt_field_of_view();
        };
        Some(Diagnostic::error(Code::BAD_VALUE, fault))
    }
}

impl Camera {
    fn doubt_field_of_view(&self) -> Option<Diagnostic> {
        let definition::Camera { near, projection, field_of_view, .. } = self.camera;
        let angle = self.vertical_angle;
        if projection != Projection::Perspective {
            let warning = Diagnostic::warning(Code::BAD_VALUE, "an orthographic camera has no `verticalAngle`");
            return (angle > 0.0).then(|| warning.with_help("give its height with `fieldOfViewY`".to_owned()));
        }
        let (message, degrees) = if angle > PI {
            (format!("`verticalAngle` would be {angle} radians, and is read as degrees"), angle)
        } else {
            let spans = |length: f32| (2.0 * (length / 2.0 / near).atan()).to_degrees();
            let lengths = [("X", field_of_view.x), ("Y", if angle > 0.0 { 0.0 } else { field_of_view.y })];
            let (axis, length) =
                lengths.into_iter().find(|&(_, it)| (10.0..=180.0).contains(&it) && spans(it) > 130.0)?;
            let spanned = spans(length);
            (
                format!("`fieldOfView{axis}` is a length at the near plane, and {length} spans {spanned:.0} degrees"),
                length,
            )
        };
        let help = format!("for an angle, write `verticalAngle=\"{degrees}deg\"`");
        Some(Diagnostic::warning(Code::LOOKS_LIKE_DEGREES, message).with_help(help))
    }
}
