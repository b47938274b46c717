//! Random nodes and animations. Slots, units and orders come from small ranges, so that they often meet.

use std::mem::discriminant;

use kulisse_animation::{Animation, Clip, Track};
use kulisse_graph::glam::{Mat3, Quat, Vec3, Vec4};

use super::model::*;
use crate::support::Random;

pub(super) const ANIMATIONS: usize = 8;
pub(super) const IMAGES: u8 = 3;

pub(super) struct Dice {
    pub(super) random: Random,
    /// Keeps to numbers whose arithmetic is exact, so that different things often lie at the very same depth.
    pub(super) is_on_grid: bool,
}

impl Dice {
    pub(super) fn position(&mut self) -> Vec3 {
        match self.is_on_grid {
            _ if self.random.one_in(4) => Vec3::ZERO,
            true => (self.random.vector(1.0) * Vec3::new(6.0, 6.0, 1.4)).round(),
            false => self.random.vector(5.0),
        }
    }

    pub(super) fn scale(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.pick(&[1.0, 1.0, 1.0, 1.0, 0.5, 2.0, -1.0])))
    }

    pub(super) fn quaternion(&mut self) -> Quat {
        let exact = [Quat::IDENTITY, Quat::from_xyzw(0.0, 0.0, 1.0, 0.0), Quat::from_xyzw(0.5, 0.5, 0.5, 0.5)];
        if self.is_on_grid { self.random.pick(&exact) } else { self.random.rotation() }
    }

    pub(super) fn order(&mut self) -> i32 {
        self.random.pick(&[0, 0, 0, 1, -1])
    }

    pub(super) fn anchor(&mut self) -> Option<(u8, f32)> {
        self.random.one_in(4).then(|| (self.random.below(9) as u8, self.random.pick(&[0.0, 3.0])))
    }

    pub(super) fn controller(&mut self) -> Controller {
        Controller {
            animation: self.random.below(ANIMATIONS),
            time_scale: self.random.pick(&[1.0, 1.0, 0.5, 2.0]),
            time_offset: self.random.pick(&[0.0, 0.0, 0.5]),
            mask: self.mask(),
            units: self.random.pick(&[&[0][..], &[0], &[1], &[0, 1]]),
        }
    }

    pub(super) fn animation(&mut self) -> Animation {
        Animation::new((0..=self.random.below(2)).map(|_| self.clip())).unwrap()
    }

    pub(super) fn node(&mut self, kind: Kind) -> Node {
        let mut node = Node::new(kind);
        (node.active, node.visible) = (!self.random.one_in(12), !self.random.one_in(12));
        node.controller = self.random.one_in(4).then(|| self.controller());
        node.paused = self.random.one_in(16);
        node.anchor = self.anchor();
        if kind.scales() {
            node.scale = self.scale();
        }
        if kind.moves() {
            (node.position, node.depth_order) = (self.position(), self.order());
            node.turn = match self.random.below(5) {
                0 if node.controller.is_none() => {
                    let shear = Mat3::from_cols(Vec3::X, Vec3::new(0.5, 1.0, 0.0), Vec3::Z);
                    Turn::Matrix(Mat3::from_quat(self.quaternion()) * shear * Mat3::from_diagonal(self.scale()))
                }
                _ if self.is_on_grid => node.turn,
                1 => Turn::Axis(self.random.vector(2.0), self.random.signed(7.0)),
                2 | 3 => {
                    Turn::Euler(self.random.vector(4.0), self.random.pick(&["ZYX", "ZXY", "YZX", "YXZ", "XZY", "XYZ"]))
                }
                _ => node.turn,
            };
        }
        node
    }

    /// Any kind of node, with links that [`Self::link`] has yet to fill in.
    pub(super) fn kind(&mut self) -> Kind {
        match self.random.below(52) {
            0..2 => Kind::Group,
            2..5 => Kind::Transform,
            5 => Kind::Scale,
            6 => Kind::ScaleTransform,
            7..11 => Kind::Reference(0),
            11..13 => Kind::SwitchByIndex(self.random.pick(&[-1, 0, 0, 1, 1, 2])),
            13 => Kind::SubState,
            14 => Kind::Layer(self.slot()),
            15..21 => {
                let definition = 2 + self.random.below(6);
                Kind::State(self.definition(definition).register().unwrap(), 0)
            }
            21 => {
                let (follows, aims) = (self.random.one_in(3), !self.is_on_grid && self.random.one_in(3));
                Kind::CameraTransform(0, Tracking { follows, aims })
            }
            22 => Kind::LightTransform(0),
            23..30 => {
                let definition = self.random.pick(&[0, 1, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 7]);
                self.definition(definition)
            }
            30..32 => Kind::Overlay(self.order()),
            32..36 => Kind::Aligner(Row {
                axis: self.random.below(2),
                is_descending: self.random.one_in(2),
                spacing: self.random.pick(&[0.0, 1.0]),
                aligns_high: self.random.one_in(2),
            }),
            36 => Kind::BoundingBox { size: self.random.pick(&[1.0, 6.0]), clamps: self.random.one_in(2) },
            37..39 => {
                let [up, disabled] = [(); 2].map(|()| self.random.pick(&[-1, 0, 1]));
                Kind::Button {
                    scale: self.scale(),
                    size: self.random.pick(&[1.0, 3.0]),
                    is_enabled: self.random.one_in(2),
                    up,
                    disabled,
                }
            }
            _ => Kind::Geometry(Geometry {
                form: self.form(),
                size: self.scale() * self.random.pick(&[1.0, 1.0, 4.0]),
                material_slot: self.slot(),
                parameters_slot: self.slot(),
                texture_slots: [self.slot(), self.slot()],
            }),
        }
    }

    /// One of the eight kinds of definition.
    pub(super) fn definition(&mut self, number: usize) -> Kind {
        match number {
            0 => Kind::View { order: self.order(), left: self.random.below(8) as u32 },
            1 => Kind::Program { textures: [!self.random.one_in(4), self.random.one_in(2)] },
            2 => Kind::Camera(self.camera()),
            3 => Kind::Material(self.material()),
            4 => Kind::Parameters { red: self.red(), slot: self.slot() },
            5 => Kind::Texture { image: self.random.below(IMAGES.into()) as u8, unit: self.slot(), slot: self.slot() },
            6 => Kind::Light { red: self.red(), unit: self.slot() },
            _ => Kind::Timeline(Timeline {
                end: self.random.pick(&[1.0, 2.0]),
                loops: self.random.pick(&[0, -1, -1]),
                starts: !self.random.one_in(5),
                stops: self.random.one_in(3),
                clip: self.random.pick(&[0, 0, 1, 1, 2]),
                mask: self.mask(),
                unit: self.slot(),
            }),
        }
    }

    /// Points a node at a living one of the kind that it needs. Without one, it becomes a group.
    pub(super) fn link(&mut self, mut kind: Kind, model: &Model) -> Kind {
        let (link, fits): (_, Box<dyn Fn(Kind) -> bool>) = match &mut kind {
            Kind::Reference(link) => (link, Box::new(|_| true)),
            Kind::Camera(camera) => (&mut camera.view, Box::new(|other| matches!(other, Kind::View { .. }))),
            Kind::Material(one) => (&mut one.program, Box::new(|other| matches!(other, Kind::Program { .. }))),
            Kind::CameraTransform(link, _) => (link, Box::new(|other| matches!(other, Kind::Camera(_)))),
            Kind::LightTransform(link) => (link, Box::new(|other| matches!(other, Kind::Light { .. }))),
            Kind::State(register, link) => {
                let wanted = Some(discriminant(register));
                (link, Box::new(move |other| other.register().as_ref().map(discriminant) == wanted))
            }
            _ => return kind,
        };
        let candidates: Vec<_> =
            model.subtree(0).into_iter().filter(|&n| n > BEACON && fits(model.nodes[n].kind)).collect();
        if candidates.is_empty() {
            return Kind::Group;
        }
        *link = self.random.pick(&candidates);
        kind
    }

    fn form(&mut self) -> Form {
        let (sprite, text) = (Form::Sprite(self.random.pick(&[0, 1, 1, 2])), Form::Text(self.random.pick(&[0, 1, 3])));
        self.random.pick(&[Form::Plane, Form::Plane, Form::Cube, sprite, Form::Patches, text])
    }

    fn slot(&mut self) -> u8 {
        self.random.one_in(5).into()
    }

    fn mask(&mut self) -> u32 {
        self.random.pick(&[3, 3, 3, 1, 2])
    }

    fn red(&mut self) -> f32 {
        self.random.below(64) as f32 / 64.0
    }

    fn camera(&mut self) -> Camera {
        let is_orthographic = !self.random.one_in(3);
        Camera {
            view: 0,
            is_orthographic,
            width: if is_orthographic { self.random.pick(&[8.0, 20.0, 100.0]) } else { 1.5 },
            near: if is_orthographic { self.random.pick(&[-3.0, -50.0]) } else { 0.25 },
            far: self.random.pick(&[5.0, 50.0]),
            clear_red: self.random.one_in(2).then(|| self.red()),
            clears_depth: !self.random.one_in(4),
            order: self.order(),
            sort: self.random.pick(&["NONE", "WORLD_Z", "VIEW_Z", "VIEW_Z", "DISTANCE"]),
            is_clockwise: self.random.one_in(4),
            slot: self.slot(),
        }
    }

    fn material(&mut self) -> Material {
        Material {
            program: 0,
            writes_depth: self.random.one_in(2),
            blends: self.random.one_in(2),
            by_depth: self.random.pick(&[None, None, None, Some(true), Some(false)]),
            sort_order: self.order(),
            camera_slot: self.slot(),
            layer_offset: self.order() * self.order(),
            clears_depth: self.random.one_in(8),
            depth_offset: self.random.below(4) as f32,
            slot: self.slot(),
        }
    }

    fn clip(&mut self) -> Clip {
        macro_rules! track {
            ($value:expr) => {
                Track::linear([0.0, 0.5, 1.0, 2.0].map(|time| (time, $value))).unwrap()
            };
        }
        let mut clip = Clip::builder();
        for _ in 0..4 {
            clip = match self.random.below(8) {
                0 => clip.active(track!(!self.random.one_in(3))),
                1 => clip.visible(track!(!self.random.one_in(3))),
                2 => clip.index(track!(self.random.pick(&[0, 1, 2]))),
                3 => clip.depth_order(track!(self.order())),
                4 => clip.diffuse_color(track!(Vec4::new(self.red(), 0.0, 0.0, 1.0))),
                5 if !self.is_on_grid => clip.rotation(track!(self.random.rotation())),
                6 if !self.is_on_grid => clip.scale(track!(self.scale().abs())),
                _ => clip.position(track!(self.position())),
            };
        }
        clip.build()
    }
}
