//! Works out automatic values.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec3A, Vec4, Vec4Swizzles};
use kulisse_resource::MaterialPass;
use kulisse_resource::render::{Light, LightKind, Parameters, TEXTURE_UNITS};
use kulisse_resource::shader::{Automatic, Chain, LightProperty, Space, TimeCurve, Uniform, Vector};

use super::{LIGHT_UNITS, Time};
use crate::draw::shots::Shot;

/// What Ogre gives a light that is not told how far it reaches.
const RANGE: f32 = 1e5;

/// A light as it stands in this frame.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Lamp {
    pub(in crate::draw) light: Light,
    pub(in crate::draw) world: Affine3A,
    /// A state may go on naming a light that has been removed.
    pub(in crate::draw) is_there: bool,
}

impl Lamp {
    pub(in crate::draw) const OFF: Self = Self { light: Light::OFF, world: Affine3A::IDENTITY, is_there: false };
}

/// A camera with its matrices multiplied out.
pub(in crate::draw) struct Eye<'a> {
    pub(in crate::draw) shot: &'a Shot,
    view: Mat4,
    view_projection: Mat4,
}

impl<'a> Eye<'a> {
    pub(in crate::draw) fn new(shot: &'a Shot) -> Self {
        Self { shot, view: shot.camera.world.inverse().into(), view_projection: shot.camera.view_projection() }
    }
}

/// All that automatic values follow from.
pub(super) struct Givens<'a> {
    pub(super) eye: &'a Eye<'a>,
    pub(super) pass: &'a MaterialPass,
    /// The numbers of the pass and of its round.
    pub(super) numbers: [usize; 2],
    /// The scene's time, and the length of its last tick.
    pub(super) time: &'a Time,
    pub(super) colors: &'a Parameters,
    pub(super) texture_sizes: [Vec3; TEXTURE_UNITS],
    pub(super) ambient: Vec4,
    /// Those of this round, and then some that are off.
    pub(super) lamps: [&'a Lamp; LIGHT_UNITS],
    pub(super) lamp_count: usize,
    pub(super) world: Affine3A,
    pub(super) tint: [u8; 4],
    pub(super) region: Vec4,
}

impl Givens<'_> {
    #[inline]
    pub(super) fn write(&self, value: Automatic, uniform: &Uniform, row: &mut [u32]) {
        let size = |unit: u8| self.texture_sizes.get(usize::from(unit)).unwrap_or(&Vec3::ONE).extend(1.0);
        match value {
            Automatic::Matrix { chain, inverse, transpose } => {
                let matrix = self.matrix(chain, inverse);
                uniform.write_matrix(row, &if transpose { matrix.transpose() } else { matrix });
            }
            Automatic::WorldDualQuaternion => {
                let (_, rotation, translation) = self.world.to_scale_rotation_translation();
                let dual = Quat::from_vec4(translation.extend(0.0) / 2.0) * rotation;
                let [real, dual] = [rotation, dual].map(|part| Vec4::from(part).wxyz());
                uniform.write_matrix(row, &Mat4::from_cols(real, dual, Vec4::ZERO, Vec4::ZERO).transpose());
            }
            Automatic::Light(property, space, first) => self.write_lights(property, space, first.into(), uniform, row),
            Automatic::Vector(vector) => uniform.write_vector(row, 0, self.vector(vector)),
            Automatic::Time { curve, period, factor } => {
                let time = self.time.now(true) % f64::from(period) * f64::from(factor);
                let all = [time, time.sin(), time.cos(), time.tan()].map(|number| number as f32);
                let one = all.get(curve as usize).filter(|_| curve != TimeCurve::Packed);
                uniform.write_vector(row, 0, one.map_or(all.into(), |&one| Vec4::splat(one)));
            }
            Automatic::TextureSize(unit) => uniform.write_vector(row, 0, size(unit)),
            Automatic::InverseTextureSize(unit) => uniform.write_vector(row, 0, size(unit).recip()),
            Automatic::TextureMatrix(unit) => {
                let unit = self.pass.units.get(usize::from(unit));
                uniform.write_matrix(
                    row,
                    &unit.map_or(Mat4::IDENTITY, |unit| unit.motion.at(self.time.now(unit.motion.moves()))),
                );
            }
            _ => {}
        }
    }

    #[inline]
    fn matrix(&self, chain: Chain, is_inverse: bool) -> Mat4 {
        let Eye { shot, view, view_projection } = self.eye;
        let (after, has_world) = match chain {
            Chain::World => (&Mat4::IDENTITY, true),
            Chain::View | Chain::WorldView => (view, chain == Chain::WorldView),
            Chain::Projection => (&shot.camera.projection, false),
            _ => (view_projection, chain == Chain::WorldViewProjection),
        };
        match (is_inverse, has_world) {
            (false, false) => *after,
            (false, true) => *after * Mat4::from(self.world),
            (true, false) => after.inverse(),
            (true, true) if chain == Chain::World => self.to_object().into(),
            (true, true) => Mat4::from(self.to_object()) * after.inverse(),
        }
    }

    /// An object that is scaled to 0 along an axis counts as 1 thick there.
    fn to_object(&self) -> Affine3A {
        let mut world = self.world;
        for axis in 0..3 {
            if world.matrix3.col(axis) == Vec3A::ZERO {
                let [a, b] = [1, 2].map(|step| world.matrix3.col((axis + step) % 3));
                *world.matrix3.col_mut(axis) = a.cross(b).normalize_or_zero();
            }
        }
        world.inverse()
    }

    fn write_lights(&self, property: LightProperty, space: Space, first: usize, uniform: &Uniform, row: &mut [u32]) {
        let into = match space {
            Space::Object => self.to_object().into(),
            Space::View => self.eye.view,
            _ => Mat4::IDENTITY,
        };
        let way = |direction: Vec3| into.transform_vector3(direction).normalize_or_zero();
        let lamps = self.lamps.into_iter().chain(std::iter::repeat(&Lamp::OFF)).skip(first);
        for (element, Lamp { light, world, .. }) in (0..uniform.counts[0]).zip(lamps) {
            let (is_spot, is_far) = (light.kind == LightKind::Spot, light.kind == LightKind::Directional);
            let falloff = if is_far { Vec3::X } else { light.attenuation };
            let exponent = if is_spot { light.spot_exponent } else { 0.0 };
            let vector = match property {
                LightProperty::Exponent => Vec4::X * exponent,
                LightProperty::Position if is_far => way(-light.direction).extend(0.0),
                LightProperty::Position => into * light.position.extend(1.0),
                LightProperty::Direction => way(light.direction).extend(0.0),
                LightProperty::Distance => Vec4::splat(light.position.distance(self.world.translation.into())),
                LightProperty::Diffuse => light.diffuse.into(),
                LightProperty::Specular => light.specular.into(),
                LightProperty::Ambient => light.ambient.into(),
                LightProperty::DerivedDiffuse => Vec4::from(light.diffuse) * Vec4::from(self.colors.diffuse),
                LightProperty::DerivedSpecular => Vec4::from(light.specular) * Vec4::from(self.colors.specular),
                LightProperty::Attenuation => falloff.extend(RANGE).wxyz(),
                LightProperty::Falloff => falloff.extend(0.0),
                LightProperty::Spot if is_spot => Vec4::new(1.0, light.spot_cutoff.cos(), light.spot_exponent, 1.0),
                LightProperty::Spot => Vec4::new(1.0, 0.0, 0.0, 1.0),
                LightProperty::Cone => {
                    let has_rim = is_spot && light.spot_cutoff < std::f32::consts::PI;
                    Vec4::new(if has_rim { light.spot_cutoff.cos() } else { -2.0 }, exponent, 0.0, 0.0)
                }
                matrix => {
                    let matrix = if matrix == LightProperty::ViewMatrix { world.inverse() } else { *world };
                    uniform.write_matrix_at(row, element, &matrix.into());
                    continue;
                }
            };
            uniform.write_vector(row, element, vector);
        }
    }

    fn vector(&self, vector: Vector) -> Vec4 {
        let (Shot { camera, settings, size, .. }, colors) = (self.eye.shot, self.colors);
        let (axes, depth) = (camera.world.matrix3, settings.far - settings.near);
        let (ambient, sizes) = (self.ambient * Vec4::from(colors.ambient), Vec4::from((*size, size.recip())));
        match vector {
            Vector::CameraPosition => camera.world.translation.extend(1.0),
            Vector::CameraPositionInObject => self.to_object().transform_point3a(camera.world.translation).extend(1.0),
            Vector::ViewDirection => (-axes.z_axis).normalize_or_zero().extend(0.0),
            Vector::ViewSide => axes.x_axis.normalize_or_zero().extend(0.0),
            Vector::ViewUp => axes.y_axis.normalize_or_zero().extend(0.0),
            Vector::Near => Vec4::splat(settings.near),
            Vector::Far => Vec4::splat(settings.far),
            Vector::FieldOfView => Vec4::splat(2.0 * camera.projection.y_axis.y.recip().atan()),
            Vector::DepthRange => Vec4::new(settings.near, settings.far, depth, depth.recip()),
            Vector::ViewportSize => sizes,
            Vector::InverseViewportSize => sizes.zwxy(),
            Vector::ViewportWidth => sizes.xxxx(),
            Vector::ViewportHeight => sizes.yyyy(),
            Vector::InverseViewportWidth => sizes.zzzz(),
            Vector::InverseViewportHeight => sizes.wwww(),
            Vector::AmbientLight => self.ambient,
            Vector::DerivedAmbient => ambient,
            Vector::DerivedScene => (ambient + Vec4::from(colors.emissive)).with_w(colors.diffuse.a),
            Vector::LightCount => Vec4::splat(self.lamp_count as f32),
            Vector::Ambient => colors.ambient.into(),
            Vector::Diffuse => colors.diffuse.into(),
            Vector::Specular => colors.specular.into(),
            Vector::Emissive => colors.emissive.into(),
            Vector::Shininess => Vec4::splat(colors.shininess),
            Vector::AlphaCutoff => Vec4::splat(self.pass.state.alpha_cutoff),
            Vector::Tint => Vec4::from(self.tint.map(f32::from)) / 255.0,
            Vector::Region => self.region,
            Vector::FrameTime => Vec4::splat(self.time.last_tick() as f32),
            Vector::Pass => Vec4::splat(self.numbers[0] as f32),
            Vector::Round => Vec4::splat(self.numbers[1] as f32),
            _ => Vec4::ZERO,
        }
    }
}
