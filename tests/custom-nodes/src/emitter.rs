//! A fountain of particles, each a drawable of the one node.

use kulisse::animation::Channel;
use kulisse::glam::{Vec2, Vec3};
use kulisse::graph::field;
use kulisse::graph::node::{Declaration, Drawable, Effects, Node, Scaling, Shape, Slots, Tick};
use kulisse::resource::{Code, Color, Diagnostic, Handle, Library};

use crate::Palette;

pub(crate) const CROWDED: Code = Code::new("crowded-emitter");
const MOST_PARTICLES: usize = 10_000;

struct Particle {
    velocity: Vec2,
    age: f32,
}

/// `MyApp::Emitter`. It emits the event `dry` when its last particle has gone.
pub struct Emitter {
    /// Particles a second.
    pub rate: f32,
    lifetime: f32,
    speed: f32,
    spread: f32,
    gravity: f32,
    palette: Option<Handle<Palette>>,
    size: Scaling,
    slots: Slots,
    particles: Vec<Particle>,
    /// The part of a particle that is still to come.
    owed: f32,
    emitted: u32,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            rate: 10.0,
            lifetime: 1.0,
            speed: 1.0,
            spread: 0.0,
            gravity: 0.0,
            palette: None,
            size: Scaling::default(),
            slots: Slots::default(),
            particles: Vec::new(),
            owed: 0.0,
            emitted: 0,
        }
    }
}

impl Node for Emitter {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(size), Scaling::declare);
        node.include(field!(slots), Slots::declare);
        node.attribute("rate", field!(rate), "Particles a second.").at_least(0.0).driven_by(Channel::Volume);
        node.attribute("lifetime", field!(lifetime), "The seconds that each lasts.").at_least(0.0);
        node.attribute("speed", field!(speed), "How fast they leave, along +Y.");
        node.attribute("spread", field!(spread), "The angle that they fan out over.").angle();
        node.attribute("gravity", field!(gravity), "Their acceleration along -Y.");
        node.attribute("paletteResourceId", field!(palette), "Their colours from first to last.");
        node.on_control(Self::run);
    }

    fn resolve(&self, effects: &mut Effects) {
        let palette = self.palette.and_then(|palette| effects.resource(palette));
        for &Particle { velocity, age } in &self.particles {
            let mut square = Drawable::new(Shape::Plane);
            square.offset = velocity.extend(0.0) * age - Vec3::Y * self.gravity * age * age / 2.0;
            square.tint = palette.map_or(Color::WHITE, |palette| palette.at(age / self.lifetime));
            (square.scale, square.slots) = (self.size.0, self.slots);
            effects.draw(square);
        }
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let message = || format!("the emitter would have more than its {MOST_PARTICLES} particles");
        (self.rate * self.lifetime > MOST_PARTICLES as f32).then(|| Diagnostic::warning(CROWDED, message()))
    }
}

impl Emitter {
    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.particles.len()
    }

    fn run(&mut self, tick: &mut Tick<'_>) {
        let (seconds, had_some) = (tick.seconds() as f32, !self.particles.is_empty());
        self.particles.iter_mut().for_each(|particle| particle.age += seconds);
        self.particles.retain(|particle| particle.age < self.lifetime);
        self.owed += self.rate * seconds;
        for _ in 0..(self.owed as usize).min(MOST_PARTICLES - self.particles.len()) {
            // Steps of the golden ratio fill the fan evenly, and the same way in every run.
            let place = self.emitted.wrapping_mul(2_654_435_769) as f32 / u32::MAX as f32 - 0.5;
            let velocity = Vec2::from_angle(place * self.spread).rotate(Vec2::Y * self.speed);
            self.particles.push(Particle { velocity, age: 0.0 });
            self.emitted = self.emitted.wrapping_add(1);
        }
        self.owed = self.owed.fract();
        if had_some && self.particles.is_empty() {
            tick.emit("dry");
        }
        tick.resolve_again();
    }
}
