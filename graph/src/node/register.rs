//! The registers that state nodes write and geometry reads.

/// One piece of the state that passes through a scene in document order.
///
/// A unit beyond the last one means the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register(u16);

const TEXTURES: u16 = 0;
const MATERIALS: u16 = TEXTURES + 256 * Register::TEXTURE_UNITS as u16;
const PARAMETERS: u16 = MATERIALS + 256;
const CAMERAS: u16 = PARAMETERS + 256;
const LIGHTS: u16 = CAMERAS + Register::CAMERA_SLOTS as u16;
const LAYER: u16 = LIGHTS + Register::LIGHT_UNITS as u16;
const LISTENER: u16 = LAYER + 1;
const TIMELINES: u16 = LISTENER + 1;

impl Register {
    /// The number of texture units; each has 256 slots.
    pub const TEXTURE_UNITS: u8 = kulisse_resource::render::TEXTURE_UNITS as u8;
    /// The number of camera slots.
    pub const CAMERA_SLOTS: u8 = 8;
    /// The number of light units.
    pub const LIGHT_UNITS: u8 = 8;
    /// The number of timeline units.
    pub const TIMELINE_UNITS: u8 = 32;

    /// The one register for a listener.
    pub const LISTENER: Self = Self(LISTENER);

    /// Holds a number where the others hold a node.
    pub(crate) const LAYER: Self = Self(LAYER);

    /// A slot of a texture unit.
    pub fn texture(unit: u8, slot: u8) -> Self {
        Self(TEXTURES + 256 * within(unit, Self::TEXTURE_UNITS) + u16::from(slot))
    }

    /// A material slot.
    pub fn material(slot: u8) -> Self {
        Self(MATERIALS + u16::from(slot))
    }

    /// A parameters slot.
    pub fn parameters(slot: u8) -> Self {
        Self(PARAMETERS + u16::from(slot))
    }

    /// A camera slot.
    pub fn camera(slot: u8) -> Self {
        Self(CAMERAS + within(slot, Self::CAMERA_SLOTS))
    }

    /// A light unit.
    pub fn light(unit: u8) -> Self {
        Self(LIGHTS + within(unit, Self::LIGHT_UNITS))
    }

    /// A timeline unit.
    pub fn timeline(unit: u8) -> Self {
        Self(TIMELINES + within(unit, Self::TIMELINE_UNITS))
    }

    /// Timelines are written by active nodes, everything else by visible ones.
    pub(crate) fn follows_active(self) -> bool {
        self.0 >= TIMELINES
    }

    /// Below 4,096.
    pub(crate) fn number(self) -> usize {
        self.0.into()
    }
}

fn within(unit: u8, count: u8) -> u16 {
    unit.min(count - 1).into()
}
