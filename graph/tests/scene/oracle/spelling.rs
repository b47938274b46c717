//! The tags and attributes that stand for the model's nodes.

use super::model::*;

pub(super) type Attributes = Vec<(String, String)>;

macro_rules! attributes {
    ($($name:expr => $value:expr),* $(,)?) => { vec![$((String::from($name), $value.to_string())),*] };
}

fn path(node: Index) -> String {
    format!("/n{node}")
}

fn color(red: f32) -> String {
    format!("{red}f, 0f, 0f")
}

fn each_axis(prefix: &str, vector: kulisse_graph::glam::Vec3) -> Attributes {
    "XYZ".chars().zip(vector.to_array()).map(|(axis, value)| (format!("{prefix}{axis}"), value.to_string())).collect()
}

impl Node {
    pub(super) fn anchoring(&self) -> Attributes {
        const PLACES: &str = "BOTTOM_LEFT BOTTOM BOTTOM_RIGHT LEFT CENTER RIGHT TOP_LEFT TOP TOP_RIGHT";
        let place = self.anchor.and_then(|(place, _)| PLACES.split(' ').nth(place.into()));
        attributes!["anchor" => place.unwrap_or_default(), "margin" => self.anchor.unwrap_or_default().1]
    }

    pub(super) fn attributes(&self, index: Index) -> Attributes {
        let mut all = attributes!["id" => format!("n{index}"), "active" => self.active, "visible" => self.visible];
        all.extend(attributes!["paused" => self.paused]);
        all.extend(self.anchoring());
        all.extend(self.kind.spelling().1);
        all.extend(self.controller.iter().flat_map(Controller::attributes));
        if self.kind.scales() {
            all.extend(each_axis("scaleFactor", self.scale));
        }
        if self.kind.moves() {
            all.extend(each_axis("pos", self.position));
            all.extend(attributes!["depthOrder" => self.depth_order]);
            all.extend(match self.turn {
                Turn::Euler(angles, order) => {
                    [each_axis("angle", angles), attributes!["rotationOrder" => order]].concat()
                }
                Turn::Axis(axis, angle) => [each_axis("axis", axis), attributes!["angle" => angle]].concat(),
                Turn::Matrix(matrix) => {
                    let names = ["xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"].map(String::from);
                    names.into_iter().zip(matrix.transpose().to_cols_array().map(|one| one.to_string())).collect()
                }
                Turn::Quaternion(_) => unreachable!("only setters and keys give quaternions"),
            });
        }
        all
    }
}

impl Controller {
    pub(super) fn attributes(&self) -> Attributes {
        attributes![
            "controller.animationResourceId" => format!("animation{}", self.animation),
            "controller.timeScale" => self.time_scale,
            "controller.timeOffset" => self.time_offset,
            "controller.responseGroupMask" => self.mask,
            "controller.timelineUnits" => self.units.iter().map(u8::to_string).collect::<Vec<_>>().join(","),
        ]
    }
}

impl Kind {
    pub(super) fn spelling(self) -> (&'static str, Attributes) {
        match self {
            Self::Group => ("Container", Vec::new()),
            Self::Transform => ("Transform", Vec::new()),
            Self::Scale => ("Scale", Vec::new()),
            Self::ScaleTransform => ("ScaleTransform", Vec::new()),
            Self::Reference(target) => ("Reference", attributes!["targetId" => path(target)]),
            Self::SwitchByIndex(index) => ("Switch", attributes!["index" => index]),
            Self::SwitchByChild(child) => ("Switch", attributes!["selectedChildId" => path(child)]),
            Self::SubState => ("SubState", Vec::new()),
            Self::Layer(index) => ("LayerState", attributes!["index" => index]),
            Self::State(register, node) => state(register, &path(node)),
            Self::View { order, left } => ("View", attributes!["depthOrder" => order, "leftMaskCoord" => left]),
            Self::Camera(camera) => ("Camera", camera.attributes()),
            Self::CameraTransform(camera, Tracking { follows, aims }) => {
                let [follow, look_at] = [follows, aims].map(|is_on| if is_on { path(BEACON) } else { String::new() });
                (
                    "CameraTransform",
                    attributes!["cameraId" => path(camera), "followId" => follow, "lookAtId" => look_at],
                )
            }
            Self::Program { textures: [first, second] } => {
                ("FixedProgram", attributes!["textureUnit0Enabled" => first, "textureUnit1Enabled" => second])
            }
            Self::Material(material) => ("Material", material.attributes()),
            Self::Parameters { red, slot } => {
                ("FixedParameters", attributes!["diffuseColor" => color(red), "slot" => slot])
            }
            Self::Texture { image, unit, slot } => (
                "FlatTexture",
                attributes!["imageResourceId" => format!("image{image}"), "unit" => unit, "slot" => slot],
            ),
            Self::Light { red, unit } => ("Light", attributes!["diffuseColor" => color(red), "unit" => unit]),
            Self::LightTransform(light) => ("LightTransform", attributes!["lightId" => path(light)]),
            Self::Timeline(timeline) => ("Timeline", timeline.attributes()),
            Self::Geometry(geometry) => geometry.spelling(),
            Self::Overlay(order) => ("Overlay", attributes!["depthOrder" => order]),
            Self::Aligner(row) => ("Aligner", row.attributes()),
            Self::BoundingBox { size, clamps } => {
                ("BoundingBox", attributes!["sizeX" => size, "sizeY" => 2, "enableClamping" => clamps])
            }
            Self::Button { size, scale, is_enabled, up, disabled } => {
                let children = attributes!["upStateChildIndex" => up, "disabledStateChildIndex" => disabled];
                (
                    "Button",
                    [attributes!["sizeX" => size, "enabled" => is_enabled], children, each_axis("scaleFactor", scale)]
                        .concat(),
                )
            }
        }
    }
}

impl Row {
    fn attributes(self) -> Attributes {
        let high = |axis, word| if self.aligns_high && self.axis != axis { word } else { "" };
        attributes![
            "axis" => ["X", "Y"][self.axis],
            "order" => if self.is_descending { "DESCENDING" } else { "ASCENDING" },
            "spacing" => self.spacing,
            "objectAlignmentX" => high(0, "RIGHT"),
            "objectAlignmentY" => high(1, "TOP"),
        ]
    }
}

fn state(register: Register, path: &str) -> (&'static str, Attributes) {
    match register {
        Register::Camera(slot) => ("CameraState", attributes!["cameraId" => path, "slot" => slot]),
        Register::Material(slot) => ("MaterialState", attributes!["materialId" => path, "slot" => slot]),
        Register::Parameters(slot) => ("ParametersState", attributes!["parametersId" => path, "slot" => slot]),
        Register::Texture { unit, slot } => {
            ("TextureState", attributes!["textureId" => path, "unit" => unit, "slot" => slot])
        }
        Register::Light(unit) => ("LightState", attributes!["lightId" => path, "unit" => unit]),
        Register::Timeline(unit) => ("TimelineState", attributes!["timelineId" => path, "unit" => unit]),
        Register::Layer => unreachable!("a layer is no node"),
    }
}

impl Camera {
    fn attributes(self) -> Attributes {
        attributes![
            "viewId" => path(self.view),
            "projectionType" => if self.is_orthographic { "ORTHOGRAPHIC" } else { "PERSPECTIVE" },
            "fieldOfViewX" => self.width,
            "nearPlane" => self.near,
            "farPlane" => self.far,
            "clearColorBuffer" => self.clear_red.is_some(),
            "colorClearValue" => color(self.clear_red.unwrap_or_default()),
            "clearDepthBuffer" => self.clears_depth,
            "depthOrder" => self.order,
            "depthSortMode" => self.sort,
            "frontFacingVertexOrder" => if self.is_clockwise { "CLOCKWISE" } else { "COUNTER_CLOCKWISE" },
            "slot" => self.slot,
        ]
    }
}

impl Material {
    fn attributes(self) -> Attributes {
        attributes![
            "programId" => path(self.program),
            "depthBufferMode" => if self.writes_depth { "READ_AND_WRITE" } else { "READ_ONLY" },
            "blendMode" => if self.blends { "ALPHA" } else { "NONE" },
            "objectSortMode" => self.by_depth.map_or("", |by_depth| if by_depth { "BY_DEPTH" } else { "BY_MATERIAL" }),
            "sortOrder" => self.sort_order,
            "cameraSlot" => self.camera_slot,
            "layerOffset" => self.layer_offset,
            "clearDepthBuffer" => self.clears_depth,
            "constantDepthOffset" => self.depth_offset,
            "slot" => self.slot,
        ]
    }
}

impl Timeline {
    fn attributes(self) -> Attributes {
        attributes![
            "endTime" => self.end,
            "numberOfLoops" => self.loops,
            "startOnActivate" => self.starts,
            "stopOnDeactivate" => self.stops,
            "clipIndex" => self.clip,
            "triggerGroupMask" => self.mask,
            "unit" => self.unit,
        ]
    }
}

impl Geometry {
    fn spelling(self) -> (&'static str, Attributes) {
        let (tag, own) = match self.form {
            Form::Plane => ("PlaneGeometry", Vec::new()),
            Form::Cube => ("CubeGeometry", Vec::new()),
            Form::Sprite(index) => {
                ("PlaneSequenceGeometry", attributes!["atlasResourceId" => "atlas", "index" => index])
            }
            Form::Patches => {
                let caps = attributes!["capCoordSizeX1" => 1, "capTexCoordSizeX1" => 0.25, "capCoordSizeY1" => 0.5];
                ("NinePatchPlaneGeometry", [attributes!["frameSizeX" => 4, "frameSizeY" => 2], caps].concat())
            }
            Form::Text(count) => {
                ("TextGeometry", attributes!["fontResourceId" => "font", "text" => "a".repeat(count.into())])
            }
        };
        let slots = attributes![
            "materialSlot" => self.material_slot,
            "parametersSlot" => self.parameters_slot,
            "textureSlots" => format!("{}, {}", self.texture_slots[0], self.texture_slots[1]),
        ];
        (tag, [own, slots, each_axis("scaleFactor", self.size)].concat())
    }
}
