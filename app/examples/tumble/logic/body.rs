//! Balls that roll in a ring, bounce off each other and drop over its edge.

use kulisse::glam::Vec3;
use kulisse::graph::NodeId;

pub(super) const RING_RADIUS: f32 = 6.0;
pub(super) const RADIUS: f32 = 0.55;
const GRAVITY: f32 = 22.0;
/// The least speed at which two balls part. It makes a shove of the gentlest touch.
const KICK: f32 = 11.0;
/// Balls part faster than they have met, so that a dash sends a bully flying.
const BOUNCE: f32 = 1.5;

pub(super) struct Body {
    pub(super) node: NodeId,
    /// Of its lowest point.
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
}

impl Body {
    pub(super) fn new(node: NodeId, position: Vec3) -> Self {
        Self { node, position, velocity: Vec3::ZERO }
    }

    pub(super) fn is_falling(&self) -> bool {
        self.position.y < 0.0
    }

    pub(super) fn is_gone(&self) -> bool {
        self.position.y < -12.0
    }

    /// Moves on, and says whether it has just left the ring. `push` and `drag` only act near the floor.
    pub(super) fn roll(&mut self, push: Vec3, drag: f32, seconds: f32) -> bool {
        let was_falling = self.is_falling();
        if (0.0..0.5).contains(&self.position.y) {
            self.velocity += (push - self.velocity.with_y(0.0) * drag) * seconds;
        }
        self.velocity.y -= GRAVITY * seconds;
        self.position += self.velocity * seconds;

        let sinks = self.is_falling() && !was_falling;
        if sinks && self.position.with_y(0.0).length() < RING_RADIUS + RADIUS / 2.0 {
            (self.position.y, self.velocity.y) = (0.0, self.velocity.y * -0.35);
            return false;
        }
        sinks
    }

    /// Bounces two balls of equal weight apart, and gives the speed at which they have met.
    pub(super) fn collide(&mut self, other: &mut Self) -> Option<f32> {
        let gap = other.position - self.position;
        let normal = gap.with_y(0.0).normalize_or(Vec3::X);
        let speed = (self.velocity - other.velocity).dot(normal);
        if gap.length() > 2.0 * RADIUS || speed < 0.0 || self.is_falling() || other.is_falling() {
            return None;
        }
        let impulse = normal * (speed + (speed * BOUNCE).max(KICK)) / 2.0;
        self.velocity -= impulse;
        other.velocity += impulse;
        Some(speed)
    }
}
