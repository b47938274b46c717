//! The three ways to write a rotation key. All are right-handed: a positive angle about +Z turns +X into +Y.

use glam::{EulerRot, Quat, Vec2, Vec3, Vec4};

use super::Track;

/// The order in which three rotations about the axes are multiplied: `Zyx` is Rz · Ry · Rx, so X acts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_enums, reason = "three axes have six orders")]
pub enum RotationOrder {
    /// Rz · Ry · Rx.
    #[default]
    Zyx,
    /// Rz · Rx · Ry.
    Zxy,
    /// Ry · Rz · Rx.
    Yzx,
    /// Ry · Rx · Rz.
    Yxz,
    /// Rx · Rz · Ry.
    Xzy,
    /// Rx · Ry · Rz.
    Xyz,
}

impl RotationOrder {
    /// Every order, as binary files number them.
    pub const ALL: &'static [Self] = &[Self::Zyx, Self::Zxy, Self::Yzx, Self::Yxz, Self::Xzy, Self::Xyz];

    /// The name in files, such as `ZYX`.
    pub const fn name(self) -> &'static str {
        ["ZYX", "ZXY", "YZX", "YXZ", "XZY", "XYZ"][self as usize]
    }

    /// The rotation by `angles.x` radians about X, and so on.
    pub fn to_quat(self, angles: Vec3) -> Quat {
        let (order, [a, b, c]) = self.factors();
        Quat::from_euler(order, angles[a], angles[b], angles[c])
    }

    /// Angles for which [`to_quat`](Self::to_quat) gives the same rotation. The middle one is within ±90°.
    pub fn to_angles(self, rotation: Quat) -> Vec3 {
        // Going through a matrix, as glam does, is off by degrees near gimbal lock.
        let (_, [a, b, c]) = self.factors();
        let parity = if b == (a + 1) % 3 { 1.0 } else { -1.0 };
        let q = rotation.to_array();
        let (w, first, middle, last) = (q[3], q[a], parity * q[b], q[c]);
        // These point along half the sum and half the difference of the outer angles.
        let (sum, difference) = (Vec2::new(w + middle, first + last), Vec2::new(w - middle, first - last));

        let mut angles = Vec3::ZERO;
        angles[b] = parity * (2.0 * (w * middle + first * last)).atan2(sum.length() * difference.length());
        // In gimbal lock one of them vanishes, and the first angle takes the whole turn.
        let unless_zero = |vector: Vec2, other| if vector.length() > 1e-6 { vector } else { other };
        let (sum, difference) = (unless_zero(sum, difference), unless_zero(difference, sum));
        angles[a] = sum.rotate(difference).to_angle();
        angles[c] = difference.perp_dot(sum).atan2(difference.dot(sum));
        // Adding zero turns −0 into +0.
        angles + 0.0
    }

    /// The axes of the factors from left to right.
    fn factors(self) -> (EulerRot, [usize; 3]) {
        match self {
            Self::Zyx => (EulerRot::ZYX, [2, 1, 0]),
            Self::Zxy => (EulerRot::ZXY, [2, 0, 1]),
            Self::Yzx => (EulerRot::YZX, [1, 2, 0]),
            Self::Yxz => (EulerRot::YXZ, [1, 0, 2]),
            Self::Xzy => (EulerRot::XZY, [0, 2, 1]),
            Self::Xyz => (EulerRot::XYZ, [0, 1, 2]),
        }
    }
}

/// A rotation about one axis, which may be more than a full turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "a rotation needs no more")]
pub struct AxisAngle {
    /// Of any length; zero stands for +Z.
    pub axis: Vec3,
    /// In radians.
    pub angle: f32,
}

impl AxisAngle {
    /// The rotation by `angle` radians about `axis`.
    pub const fn new(axis: Vec3, angle: f32) -> Self {
        Self { axis, angle }
    }

    /// The same rotation as a quaternion.
    pub fn to_quat(self) -> Quat {
        Quat::from_axis_angle(self.axis.normalize_or(Vec3::Z), self.angle)
    }
}

/// A rotation about each of the three axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "a rotation needs no more")]
pub struct EulerAngles {
    /// In radians about X, Y and Z.
    pub angles: Vec3,
    /// How the three combine.
    pub order: RotationOrder,
}

impl EulerAngles {
    /// The rotation by `angles` radians in `order`.
    pub const fn new(angles: Vec3, order: RotationOrder) -> Self {
        Self { angles, order }
    }

    /// The same rotation as a quaternion.
    pub fn to_quat(self) -> Quat {
        self.order.to_quat(self.angles)
    }
}

/// Rotation keys, all in one form. The form decides the path between them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RotationTrack {
    /// Takes the shorter arc.
    Quaternion(Track<Quat>),
    /// Moves the axis and the angle separately.
    AxisAngle(Track<AxisAngle>),
    /// Moves each angle separately.
    Euler(Track<EulerAngles>),
}

impl RotationTrack {
    /// The rotation at `time`.
    pub fn sample(&self, time: f32) -> Quat {
        match self {
            Self::Quaternion(track) => track.sample(time),
            Self::AxisAngle(track) => track.sample(time).to_quat(),
            Self::Euler(track) => track.sample(time).to_quat(),
        }
    }

    /// The time of the first key.
    pub fn start(&self) -> f32 {
        match self {
            Self::Quaternion(track) => track.start(),
            Self::AxisAngle(track) => track.start(),
            Self::Euler(track) => track.start(),
        }
    }

    /// The time of the last key.
    pub fn end(&self) -> f32 {
        match self {
            Self::Quaternion(track) => track.end(),
            Self::AxisAngle(track) => track.end(),
            Self::Euler(track) => track.end(),
        }
    }
}

impl From<Track<Quat>> for RotationTrack {
    fn from(track: Track<Quat>) -> Self {
        Self::Quaternion(track)
    }
}

impl From<Track<AxisAngle>> for RotationTrack {
    fn from(track: Track<AxisAngle>) -> Self {
        Self::AxisAngle(track)
    }
}

impl From<Track<EulerAngles>> for RotationTrack {
    fn from(track: Track<EulerAngles>) -> Self {
        Self::Euler(track)
    }
}

/// A turn about a fixed axis, as a piece of a great circle on the sphere of unit quaternions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GreatArc {
    pub(crate) from: Vec4,
    /// The point a quarter of the circle further on.
    pub(crate) tangent: Vec4,
    /// The length of the arc, which is half the angle turned.
    pub(crate) angle: f32,
}

impl GreatArc {
    pub(crate) fn shortest(from: Quat, to: Quat) -> Self {
        let (from, to) = (Vec4::from(from), Vec4::from(to));
        let cosine = from.dot(to);
        let across = (to - from * cosine) * cosine.signum();
        // Unlike `acos`, this keeps its precision for keys that are close together.
        Self { from, tangent: across.normalize_or_zero(), angle: across.length().atan2(cosine.abs()) }
    }

    /// The piece that begins after the share `skipped` of the arc, and covers the share `length` of it.
    pub(crate) fn portion(self, skipped: f32, length: f32) -> Self {
        let (sine, cosine) = (self.angle * skipped).sin_cos();
        Self {
            from: self.from * cosine + self.tangent * sine,
            tangent: self.tangent * cosine - self.from * sine,
            angle: self.angle * length,
        }
    }

    /// The rotation after the share `y` of the arc.
    pub(crate) fn at(self, y: f32) -> Quat {
        let (sine, cosine) = (self.angle * y).sin_cos();
        Quat::from_vec4(self.from * cosine + self.tangent * sine)
    }
}
