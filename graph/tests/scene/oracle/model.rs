//! A graph as plain data.

use kulisse_graph::glam::{Affine3A, Mat3, Quat, Vec3};

/// A position in [`Model::nodes`]. The node's id is `n` and this number.
pub(super) type Index = usize;

/// The transform that cameras track. It moves, but stays a child of the root and has no keys.
pub(super) const BEACON: Index = 1;

#[derive(Clone)]
pub(super) struct Model {
    pub(super) scale_factor: f32,
    /// The root is first. Removed nodes stay, and are no longer alive.
    pub(super) nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) parent: Index,
    pub(super) children: Vec<Index>,
    pub(super) is_alive: bool,
    pub(super) active: bool,
    pub(super) visible: bool,
    pub(super) paused: bool,
    /// One of nine places, row by row from the bottom left, and the margin.
    pub(super) anchor: Option<(u8, f32)>,
    pub(super) position: Vec3,
    pub(super) turn: Turn,
    /// The scale that children inherit.
    pub(super) scale: Vec3,
    pub(super) depth_order: i32,
    pub(super) controller: Option<Controller>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Turn {
    Euler(Vec3, &'static str),
    Axis(Vec3, f32),
    Matrix(Mat3),
    Quaternion(Quat),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Controller {
    pub(super) animation: usize,
    pub(super) time_scale: f32,
    pub(super) time_offset: f32,
    pub(super) mask: u32,
    pub(super) units: &'static [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Register {
    Camera(u8),
    Material(u8),
    Parameters(u8),
    Texture { unit: u8, slot: u8 },
    Light(u8),
    Timeline(u8),
    Layer,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Group,
    Transform,
    Scale,
    ScaleTransform,
    Reference(Index),
    SwitchByIndex(i32),
    SwitchByChild(Index),
    SubState,
    Layer(u8),
    State(Register, Index),
    View { order: i32, left: u32 },
    Camera(Camera),
    CameraTransform(Index, Tracking),
    Program { textures: [bool; 2] },
    Material(Material),
    Parameters { red: f32, slot: u8 },
    Texture { image: u8, unit: u8, slot: u8 },
    Light { red: f32, unit: u8 },
    LightTransform(Index),
    Timeline(Timeline),
    Geometry(Geometry),
    Overlay(i32),
    Aligner(Row),
    BoundingBox { size: f32, clamps: bool },
    Button { size: f32, scale: Vec3, is_enabled: bool, up: i32, disabled: i32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tracking {
    pub(super) follows: bool,
    pub(super) aims: bool,
}

impl Tracking {
    pub(super) fn is_on(self) -> bool {
        self.follows || self.aims
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// X or Y.
    pub(super) axis: usize,
    pub(super) is_descending: bool,
    pub(super) spacing: f32,
    /// On the other of those two axes.
    pub(super) aligns_high: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Plane,
    Cube,
    Sprite(i32),
    Patches,
    /// So many letters.
    Text(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub(super) view: Index,
    pub(super) is_orthographic: bool,
    pub(super) width: f32,
    pub(super) near: f32,
    pub(super) far: f32,
    pub(super) clear_red: Option<f32>,
    pub(super) clears_depth: bool,
    pub(super) order: i32,
    pub(super) sort: &'static str,
    pub(super) is_clockwise: bool,
    pub(super) slot: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub(super) program: Index,
    pub(super) writes_depth: bool,
    pub(super) blends: bool,
    pub(super) by_depth: Option<bool>,
    pub(super) sort_order: i32,
    pub(super) camera_slot: u8,
    pub(super) layer_offset: i32,
    pub(super) clears_depth: bool,
    /// Tells materials apart that are otherwise equal.
    pub(super) depth_offset: f32,
    pub(super) slot: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    pub(super) end: f32,
    pub(super) loops: i32,
    pub(super) starts: bool,
    pub(super) stops: bool,
    pub(super) clip: usize,
    pub(super) mask: u32,
    pub(super) unit: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub(super) form: Form,
    pub(super) size: Vec3,
    pub(super) material_slot: u8,
    pub(super) parameters_slot: u8,
    pub(super) texture_slots: [u8; 2],
}

impl Model {
    /// `top` and its descendants, in document order.
    pub(super) fn subtree(&self, top: Index) -> Vec<Index> {
        std::iter::once(top).chain(self.nodes[top].children.iter().flat_map(|&child| self.subtree(child))).collect()
    }

    pub(super) fn living(&self, node: Index) -> Option<Kind> {
        self.nodes[node].is_alive.then_some(self.nodes[node].kind)
    }

    /// Where a walk goes from a node.
    pub(super) fn successors(&self, node: Index) -> impl Iterator<Item = Index> {
        let target = if let Kind::Reference(target) = self.nodes[node].kind { Some(target) } else { None };
        target.filter(|&target| self.nodes[target].is_alive).into_iter().chain(self.nodes[node].children.clone())
    }

    pub(super) fn detach(&mut self, node: Index) {
        let parent = self.nodes[node].parent;
        self.nodes[parent].children.retain(|&child| child != node);
    }

    pub(super) fn attach(&mut self, node: Index, parent: Index) {
        self.nodes[node].parent = parent;
        self.nodes[parent].children.push(node);
    }
}

impl Node {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            parent: 0,
            children: Vec::new(),
            is_alive: true,
            active: true,
            visible: true,
            paused: false,
            anchor: None,
            position: Vec3::ZERO,
            turn: Turn::Euler(Vec3::ZERO, "ZYX"),
            scale: Vec3::ONE,
            depth_order: 0,
            controller: None,
        }
    }

    pub(super) fn local(&self) -> Affine3A {
        let rotation = match self.turn {
            Turn::Euler(angles, order) => order
                .chars()
                .map(|axis| match axis {
                    'X' => Mat3::from_rotation_x(angles.x),
                    'Y' => Mat3::from_rotation_y(angles.y),
                    _ => Mat3::from_rotation_z(angles.z),
                })
                .product(),
            Turn::Axis(axis, angle) => Mat3::from_axis_angle(axis.normalize(), angle),
            Turn::Matrix(matrix) => matrix,
            Turn::Quaternion(quaternion) => Mat3::from_quat(quaternion),
        };
        Affine3A::from_translation(self.position) * Affine3A::from_mat3(rotation) * Affine3A::from_scale(self.scale)
    }
}

impl Kind {
    pub(super) fn moves(self) -> bool {
        use Kind::*;
        matches!(self, Transform | ScaleTransform | CameraTransform(..) | LightTransform(_) | Geometry(_))
            || matches!(self, Aligner(_) | BoundingBox { .. } | Button { .. })
    }

    pub(super) fn tracking(self) -> Option<Tracking> {
        if let Self::CameraTransform(_, tracking) = self { tracking.is_on().then_some(tracking) } else { None }
    }

    pub(super) fn scales(self) -> bool {
        matches!(self, Self::Scale | Self::ScaleTransform)
    }

    /// The register in which a definition is current for its children.
    pub(super) fn register(self) -> Option<Register> {
        Some(match self {
            Self::Camera(camera) => Register::Camera(camera.slot),
            Self::Material(material) => Register::Material(material.slot),
            Self::Parameters { slot, .. } => Register::Parameters(slot),
            Self::Texture { unit, slot, .. } => Register::Texture { unit, slot },
            Self::Light { unit, .. } => Register::Light(unit),
            Self::Timeline(timeline) => Register::Timeline(timeline.unit),
            _ => return None,
        })
    }
}
