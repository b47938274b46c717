//! Goes through the passes of a material and their rounds, and writes the rows of uniforms.

use glam::{Vec3, Vec4};
use kulisse_resource::render::{Draw, LightKind, Parameters, TEXTURE_UNITS};
use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Iteration, Setting};
use smallvec::SmallVec;

use super::routine::{Scope, Step};
use super::values::{Eye, Givens, Lamp};
use super::{LIGHT_UNITS, Shaded, Time};
use crate::draw::lists::Lists;
use crate::draw::plan::Plan;
use crate::draw::recipes::Recipe;
use crate::draw::shots::Shot;
use crate::draw::sort::Item;
use crate::tables::{Definitions, Drawables};

/// Rounds times objects can ask for any amount of memory. What comes after 512 MiB of a frame is not drawn.
const MOST_BYTES: usize = 512 << 20;

type Lamps<'a> = SmallVec<[&'a Lamp; LIGHT_UNITS]>;

/// What a frame's batching reads.
pub(in crate::draw) struct Scenery<'a> {
    pub(in crate::draw) plan: &'a Plan,
    pub(in crate::draw) drawables: &'a Drawables,
    pub(in crate::draw) definitions: &'a Definitions,
    pub(in crate::draw) lamps: &'a [Lamp],
    pub(in crate::draw) time: &'a Time,
}

/// Kept only for its storage.
#[derive(Default)]
pub(in crate::draw) struct Rounds {
    /// The level of detail of each item; empty if there is only one.
    levels: Vec<usize>,
    of_level: Vec<Item>,
    row: Vec<u32>,
}

/// One round of one pass, for the objects of one binding.
struct Round<'a> {
    scenery: &'a Scenery<'a>,
    eye: &'a Eye<'a>,
    recipe: &'a Recipe,
    shaded: &'a Shaded,
    step: &'a Step,
    number: usize,
}

impl Shaded {
    /// Whether an object takes one draw, so that those which are sorted by depth can share it.
    pub(in crate::draw) fn draws_once(&self) -> bool {
        let is_once = |Iteration { count, lights_a_round, .. }| count == 1 && lights_a_round.is_none();
        matches!(&self.routine.levels[..], [steps] if matches!(&steps[..], [only] if is_once(self.routine.pass(only).iteration)))
    }
}

impl Rounds {
    /// Appends objects of one material. All get one round before any gets the next, so that each round is one draw.
    pub(in crate::draw) fn add(&mut self, items: &[Item], eye: &Eye<'_>, scenery: &Scenery<'_>, lists: &mut Lists) {
        let drawables = scenery.drawables;
        let recipe_of = |item: &Item| {
            let recipe = scenery.plan.recipes[drawables.kind(item.drawable).0 as usize].as_ref()?;
            Some((recipe, recipe.shaded.as_ref()?))
        };
        let Some((_, Shaded { routine, .. })) = items.iter().find_map(recipe_of) else { return };
        self.levels.clear();
        if routine.levels.len() > 1 {
            let measures = items.iter().map(|item| measure(item.drawable, eye.shot, drawables));
            self.levels.extend(measures.map(|(distance, pixels)| routine.level(distance, pixels)));
        }
        for (level, steps) in routine.levels.iter().enumerate() {
            self.of_level.clear();
            if self.levels.is_empty() {
                self.of_level.extend_from_slice(items);
            } else {
                let of_level = items.iter().zip(&self.levels).filter(|&(_, &own)| own == level);
                self.of_level.extend(of_level.map(|(item, _)| *item));
            }
            for step in steps {
                for number in 0.. {
                    let mut is_due = false;
                    for run in self.of_level.chunk_by(|a, b| drawables.kind(a.drawable) == drawables.kind(b.drawable)) {
                        let Some((recipe, shaded)) = recipe_of(&run[0]) else { continue };
                        is_due |= Round { scenery, eye, recipe, shaded, step, number }.add(run, &mut self.row, lists);
                    }
                    if !is_due {
                        break;
                    }
                }
            }
        }
    }
}

/// The distance from the camera to a drawable's bounding sphere, and the pixels that this covers.
fn measure(drawable: u32, shot: &Shot, drawables: &Drawables) -> (f32, f32) {
    let (center, radius) = drawables.sphere(drawable);
    let (distance, projection) = (center.distance(shot.camera.world.translation.into()), shot.camera.projection);
    let divisor = (projection.w_axis.w - projection.z_axis.w * distance).max(f32::MIN_POSITIVE);
    let seen = radius * projection.y_axis.y * shot.size.y / 2.0 / divisor;
    ((distance - radius).max(0.0), std::f32::consts::PI * seen * seen)
}

impl<'a> Round<'a> {
    /// Says whether the pass has this round.
    fn add(&self, run: &[Item], row: &mut Vec<u32>, lists: &mut Lists) -> bool {
        let Self { scenery: Scenery { drawables, definitions, .. }, shaded, step, .. } = *self;
        let (pass, lamps) = (shaded.routine.pass(step), self.lamps());
        let has_room = lists.bytes() + run.len() * size_of_val(&step.row[..]) < MOST_BYTES;
        let Some(window) = self.window(lamps.len()).filter(|_| has_room) else { return false };
        // Which are the nearest then differs from object to object.
        let sorts_lamps = pass.iteration.sorts_lights && lamps.iter().filter(|it| !is_far(it)).count() > 1;
        let widest = if sorts_lamps { Scope::Lights } else { Scope::Object };
        let (current, matt) = (definitions.parameters(shaded.parameters), Parameters::default());
        let (draw, texture_sizes) = self.draw();
        let all =
            shaded.lights.iter().flatten().map(|&place| Vec4::from(self.scenery.lamps[place as usize].light.ambient));
        let mut givens = Givens {
            eye: self.eye,
            pass,
            numbers: [step.number, self.number],
            time: self.scenery.time,
            colors: if shaded.routine.is_script { &pass.colors } else { current.unwrap_or(&matt) },
            texture_sizes,
            ambient: all.sum::<Vec4>().with_w(1.0),
            lamps: within(&lamps, &window),
            lamp_count: window.len(),
            world: glam::Affine3A::IDENTITY,
            tint: [u8::MAX; 4],
            region: Vec4::new(0.0, 0.0, 1.0, 1.0),
        };

        let (uniforms, overrides) =
            (pass.program.uniforms(), definitions.uniforms(shaded.parameters).map_or(&[][..], |it| it));
        let is_free = |place: usize| overrides.iter().all(|setting| setting.name != uniforms[place].1.name);
        let mut own = SmallVec::<[_; 16]>::new();
        row.clone_from(&step.row);
        for &(place, value, scope) in step.automatic.iter().filter(|it| is_free(it.0)) {
            if scope > widest {
                givens.write(value, &uniforms[place].1, row)
            } else {
                own.push((value, &uniforms[place].1))
            }
        }
        for Setting { name, value, .. } in overrides {
            for (_, uniform) in uniforms.iter().filter(|(_, uniform)| uniform.name == *name) {
                match value {
                    UniformValue::Numbers(numbers) => uniform.write_numbers(row, numbers),
                    &UniformValue::Automatic(value) => own.push((value, uniform)),
                    _ => {}
                }
            }
        }

        lists.change_to(draw, drawables.kind(run[0].drawable).1, row.len(), self.eye.shot);
        for item in run {
            let instance = &drawables.instances[item.drawable as usize];
            (givens.world, givens.tint) = (instance.world(), instance.tint);
            if !self.recipe.draw.is_deformed {
                givens.region = bytemuck::cast(*drawables.regions.get(instance.region_or_palette));
            }
            if sorts_lamps {
                let origin = givens.world.translation.into();
                let distance =
                    |lamp: &Lamp| if is_far(lamp) { -1.0 } else { lamp.light.position.distance_squared(origin) };
                let mut nearest = lamps.clone();
                nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
                givens.lamps = within(&nearest, &window);
            }
            own.iter().for_each(|&(value, uniform)| givens.write(value, uniform, row));
            lists.uniforms.extend_from_slice(row);
        }
        lists.extend(run);
        true
    }

    /// For a script, those that the pass takes. Otherwise one for each unit.
    fn lamps(&self) -> Lamps<'a> {
        let (Shaded { routine, lights, .. }, all) = (self.shaded, self.scenery.lamps);
        if !routine.is_script {
            let used = lights.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            return lights[..used].iter().map(|place| place.map_or(&Lamp::OFF, |place| &all[place as usize])).collect();
        }
        let Iteration { light_kind: kind, sorts_lights, .. } = routine.pass(self.step).iteration;
        let current = lights.iter().flatten().map(|&place| &all[place as usize]);
        let mut lamps: Lamps<'a> =
            current.filter(|it| it.is_there && kind.is_none_or(|kind| it.light.kind == kind)).collect();
        lamps.sort_by_key(|lamp| sorts_lights && !is_far(lamp));
        lamps
    }

    /// Which of so many lights shine in this round; `None` if there is no such round.
    fn window(&self, lamps: usize) -> Option<std::ops::Range<usize>> {
        let Iteration { count, lights_a_round, first_light, most_lights, .. } =
            self.shaded.routine.pass(self.step).iteration;
        let (first, group) = (lamps.min(first_light.into()), self.number.checked_div(count.into())?);
        let end = lamps.min(first + usize::from(most_lights));
        let Some(size) = lights_a_round.map(|size| usize::from(size).max(1)) else {
            return (group == 0).then_some(first..end);
        };
        Some(first + group * size..end.min(first + (group + 1) * size)).filter(|window| !window.is_empty())
    }

    /// Also gives the size of each texture.
    fn draw(&self) -> (Draw, [Vec3; TEXTURE_UNITS]) {
        let (pass, mut draw, mut sizes) =
            (self.shaded.routine.pass(self.step), self.recipe.draw.clone(), [Vec3::ONE; TEXTURE_UNITS]);
        (draw.program, draw.state) = (self.step.program, pass.state);
        draw.state.depth_bias_constant += pass.depth_bias_a_round * self.number as f32;
        for (unit, (texture, size)) in draw.textures.iter_mut().zip(&mut sizes).enumerate() {
            let current = self.shaded.textures[unit].map(|(id, size)| (Some(id), size.as_vec2().extend(1.0)));
            let own = pass.units.get(unit).and_then(|own| {
                let frame = own.frame_at(self.scenery.time.now(own.frames.len() > 1));
                let layout = own.frames.get(frame)?.image.layout();
                Some((
                    self.step.frames[unit].get(frame).copied(),
                    glam::uvec3(layout.width, layout.height, layout.depth).as_vec3(),
                ))
            });
            (*texture, *size) = own.or(current).unwrap_or((None, Vec3::ONE));
        }
        (draw, sizes)
    }
}

fn is_far(lamp: &Lamp) -> bool {
    lamp.light.kind == LightKind::Directional
}

fn within<'a>(lamps: &[&'a Lamp], window: &std::ops::Range<usize>) -> [&'a Lamp; LIGHT_UNITS] {
    std::array::from_fn(|place| lamps[window.clone()].get(place).copied().unwrap_or(&Lamp::OFF))
}
