//! The properties that a clip can drive, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

macro_rules! channels {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A property that a track drives. Files call it an animation key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Channel {
            $($(#[$doc])* $variant,)*
        }

        impl Channel {
            /// Every channel, in the order of their bits.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name in files, such as `DIFFUSE_COLOR`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

channels! {
    /// Whether the node takes part in updates.
    Active = "ACTIVE",
    /// Whether the node is drawn.
    Visible = "VISIBLE",
    /// A switch's child or an atlas rectangle.
    Index = "INDEX",
    /// The drawing order.
    DepthOrder = "DEPTH_ORDER",
    /// The opacity alone.
    Alpha = "ALPHA",
    /// The volume of a sound.
    Volume = "VOLUME",
    /// A time in seconds.
    Time = "TIME",
    /// The ambient colour.
    AmbientColor = "AMBIENT_COLOR",
    /// The diffuse colour.
    DiffuseColor = "DIFFUSE_COLOR",
    /// The specular colour.
    SpecularColor = "SPECULAR_COLOR",
    /// The emissive colour.
    EmissiveColor = "EMISSIVE_COLOR",
    /// The whole translation.
    Position = "POSITION",
    /// The whole rotation.
    Rotation = "ROTATION",
    /// The whole scale.
    Scale = "SCALE",
    /// Numbered blend weights.
    BlendFactor = "BLEND_FACTOR",
    /// The translation along X.
    PositionX = "POSITION_X",
    /// The translation along Y.
    PositionY = "POSITION_Y",
    /// The translation along Z.
    PositionZ = "POSITION_Z",
    /// The Euler angle about X.
    RotationX = "ROTATION_X",
    /// The Euler angle about Y.
    RotationY = "ROTATION_Y",
    /// The Euler angle about Z.
    RotationZ = "ROTATION_Z",
    /// The scale along X.
    ScaleX = "SCALE_X",
    /// The scale along Y.
    ScaleY = "SCALE_Y",
    /// The scale along Z.
    ScaleZ = "SCALE_Z",
    /// How much of a metal a surface is.
    Metallic = "METALLIC",
    /// How rough it is.
    Roughness = "ROUGHNESS",
}

impl Channel {
    pub(crate) const POSITIONS: [Self; 3] = [Self::PositionX, Self::PositionY, Self::PositionZ];
    pub(crate) const ROTATIONS: [Self; 3] = [Self::RotationX, Self::RotationY, Self::RotationZ];
    pub(crate) const SCALES: [Self; 3] = [Self::ScaleX, Self::ScaleY, Self::ScaleZ];
}

/// A set of channels.
///
/// ```
/// use kulisse_animation::{Channel, Channels};
///
/// let flat = Channels::POSITION - Channel::PositionZ;
/// assert!(flat.contains(Channel::PositionX) && !flat.contains(Channel::PositionZ));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Channels(u32);

impl Channels {
    /// No channel.
    pub const NONE: Self = Self(0);
    /// Every channel.
    pub const ALL: Self = Self::of(Channel::ALL);
    /// The whole translation and its three components.
    pub const POSITION: Self = Self::of(&[Channel::Position]).union(Self::of(&Channel::POSITIONS));
    /// The whole rotation and its three Euler angles.
    pub const ROTATION: Self = Self::of(&[Channel::Rotation]).union(Self::of(&Channel::ROTATIONS));
    /// The whole scale and its three components.
    pub const SCALE: Self = Self::of(&[Channel::Scale]).union(Self::of(&Channel::SCALES));
    /// Everything that drives a [`Transform`](crate::Transform).
    pub const TRANSFORM: Self = Self::POSITION.union(Self::ROTATION).union(Self::SCALE);

    /// The set of the listed channels.
    pub const fn of(channels: &[Channel]) -> Self {
        match channels {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32).union(Self::of(rest)),
        }
    }

    /// The set whose bit n stands for `Channel::ALL[n]`. Bits without a channel are dropped.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Bit n stands for `Channel::ALL[n]`.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The `|` operator, for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `channel` is in the set.
    pub const fn contains(self, channel: Channel) -> bool {
        self.0 & (1 << channel as u32) != 0
    }

    /// Whether the set has no channel.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The channels in the order of their bits.
    pub fn iter(self) -> impl Iterator<Item = Channel> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let channel = *Channel::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(channel)
        })
    }
}

impl From<Channel> for Channels {
    #[inline]
    fn from(channel: Channel) -> Self {
        Self(1 << channel as u32)
    }
}

impl FromIterator<Channel> for Channels {
    fn from_iter<I: IntoIterator<Item = Channel>>(channels: I) -> Self {
        channels.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl fmt::Debug for Channels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $combine:expr) => {
        impl<T: Into<Channels>> $Op<T> for Channels {
            type Output = Self;

            fn $op(self, other: T) -> Self {
                Self($combine(self.0, other.into().0))
            }
        }

        impl<T: Into<Channels>> $Assign<T> for Channels {
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u32::bitor);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u32::bitand);
set_operator!(Sub::sub, SubAssign::sub_assign, |kept: u32, removed: u32| kept & !removed);
