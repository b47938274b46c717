//! Keeps the figures in step with edits: with the nodes that show models, and with those that hang on them.

mod handle;
mod posing;
mod revision;

use std::sync::Arc;

use kulisse_animation::{JointId, LayerId, RootMotion};
use kulisse_resource::{Code, Diagnostic, Model};

pub use self::handle::{ModelMut, ModelRef};
pub(super) use self::posing::Posing;
use super::Scene;
use crate::NodeId;
use crate::node::{ModelInstance, Register};
use crate::tables::{Figure, Is, Mark, OccurrenceId};

impl Scene {
    /// Makes, changes or removes the figure of a node. Another model starts it afresh.
    #[inline]
    pub(super) fn define_figure(&mut self, node: NodeId, instance: Option<&ModelInstance>) {
        if instance.is_some() || self.figures.find(node).is_some() {
            self.redefine_figure(node, instance);
        }
    }

    fn redefine_figure(&mut self, node: NodeId, instance: Option<&ModelInstance>) {
        // Without its resource it stays as an empty figure, so that what hangs on it is there when that comes back.
        let model = instance.map(|it| self.library.share(it.model).unwrap_or_else(|| Arc::new(Model::default())));
        let is_kept =
            |figure: &u32| model.as_ref().is_some_and(|model| Arc::ptr_eq(model, &self.figures[*figure].model));
        let kept = self.figures.find(node).filter(is_kept);
        let old = kept.is_none().then(|| self.figures.remove(node)).flatten();
        old.iter().filter_map(|old| old.clock).for_each(|clock| self.clocks.release(clock));
        let Some((instance, model)) = instance.zip(model) else { return };

        let number = kept.unwrap_or_else(|| {
            let mut figure = Figure::new(node, instance.clone(), model, &mut self.figures.palettes);
            figure.dependents = old.map(|old| old.dependents).unwrap_or_default();
            self.figures.insert(figure)
        });
        self.start_clip(number, instance, kept.is_none());
    }

    /// Leaves what the application plays alone, unless the instance asks for something new.
    fn start_clip(&mut self, number: u32, instance: &ModelInstance, is_new: bool) {
        let figure = &mut self.figures[number];
        let old = std::mem::replace(&mut figure.instance, instance.clone());
        let source = instance.clip_source.map_or(Some(&*figure.model), |source| self.library.get(source));
        let name = instance.clip.as_deref().or(instance.autoplay.then_some("0"));
        let found = source.zip(name).map(|(source, name)| source.rig.clip(name).cloned());
        let (clip, mut faults) = (found.clone().and_then(Result::ok), Vec::new());

        if is_new
            || clip.as_ref().map(Arc::as_ptr) != figure.clip.as_ref().map(Arc::as_ptr)
            || old.autoplay != instance.autoplay
        {
            figure.animator.layer_mut(LayerId::BASE).stop();
            if let Some(playback) = clip.as_ref().and_then(|clip| figure.animator.play(clip).ok()) {
                (playback.looping, playback.speed) =
                    (instance.autoplay, if instance.autoplay { instance.speed } else { 0.0 });
                playback.seek(instance.time_offset.into());
            }
            figure.clip = clip;
        } else if let Some(playback) = figure.own_playback().filter(|_| instance.autoplay) {
            playback.speed = if old.speed == instance.speed { playback.speed } else { instance.speed };
            playback.seek(playback.time() + f64::from(instance.time_offset - old.time_offset));
        }
        // On spawning, the node's own check has refused that.
        if let Some(Err(unknown)) = found.filter(|_| !is_new && old.clip != instance.clip) {
            faults.push(Diagnostic::warning(Code::MISSING_CLIP, unknown.to_string()));
        }
        if is_new || old.root_motion != instance.root_motion {
            let joint = instance.root_motion.as_deref().map(|name| find_joint(&figure.model, name));
            let joint = joint.and_then(|found| found.map_err(|error| faults.push(error.into_warning())).ok());
            figure.animator.set_root_motion(joint.map(RootMotion::new));
        }
        self.warn_about_figure(number, self.figures[number].node.home, faults);
    }

    /// A figure whose resource is gone lacks everything, which is no news.
    fn warn_about_figure(&mut self, figure: u32, home: OccurrenceId, warnings: impl IntoIterator<Item = Diagnostic>) {
        let is_present = self.library.get(self.figures[figure].instance.model).is_some();
        for warning in warnings.into_iter().filter(|_| is_present) {
            self.diagnostics.push(warning.at(self.location(home)));
        }
    }

    /// The nearest occurrence above that shows a model. A new one that has none is warned of.
    pub(super) fn host_of(&mut self, at: OccurrenceId) -> Option<OccurrenceId> {
        let host = self.tree.ancestors(at).find(|&above| self.tree[above].is.contains(Is::POSING));
        if host.is_none() && self.tree[at].is.contains(Is::STALE) {
            let home = self.tree.home(at);
            let warning =
                Diagnostic::warning(Code::MISSING_NODE, format!("<{}> lies in no model", self.type_of(home).tag()));
            self.diagnostics.push(warning.with_help("put it inside a <Model>".to_owned()).at(self.location(home)));
        }
        host
    }

    /// Says which model an occurrence depends on. That looks at it when the edit ends.
    pub(super) fn set_host(&mut self, at: OccurrenceId, host: Option<OccurrenceId>) {
        let new = host.map(|host| self.tree.id(host));
        let old = self.figures.hosts.remove(&at);
        self.figures.hosts.extend(new.map(|new| (at, new)));
        let has_moved = old != new || self.tree[at].is.contains(Is::STALE);
        if let Some(figure) = old.filter(|_| has_moved).and_then(|old| self.figures.find(old)) {
            self.figures[figure].dependents.retain(|&other| other != at);
            self.unsettle(self.figures[figure].node.home);
        }
        if let Some(figure) = new.and_then(|new| self.figures.find(new)) {
            self.figures[figure].dependents.extend(has_moved.then_some(at));
            self.unsettle(self.figures[figure].node.home);
        }
    }

    /// Finds a figure's clock, what hangs on it, and the joints that all this needs.
    pub(super) fn settle_figure(&mut self, home: OccurrenceId) {
        let Some(number) = self.figures.find(self.tree.id(home)) else { return };
        let (figure, running) = (&mut self.figures[number], self.tree.running(home).max_by_key(|found| found.label));
        let timeline = running.and_then(|found| self.states.node(found.findings.state_before, Register::timeline(0)));
        let clock = timeline
            .filter(|_| figure.clip.is_some() && !figure.instance.autoplay)
            .and_then(|it| self.clocks.follow(it));
        std::mem::replace(&mut figure.clock, clock).into_iter().for_each(|old| self.clocks.release(old));
        figure.is_running = running.is_some();

        let shown = figure.model.parts.iter().zip(&figure.parts).filter(|(_, state)| !state.is_hidden);
        let drawn = shown.flat_map(|(part, _)| part.bones.iter().map(|bone| bone.joint).chain([part.node]));
        let lit = figure.model.lights.iter().map(|light| light.node);
        figure.animator.set_needed(drawn.chain(lit).chain(figure.watched.iter().copied()));
        (figure.attachments, figure.marks, figure.garments, figure.wearer) = Default::default();
        for at in figure.dependents.clone() {
            let fault = self.link_dependent(number, at).err();
            self.warn_about_figure(number, self.tree.home(at), fault.map(Diagnostic::into_warning));
        }
        self.figures[number].marks.sort_by(|a, b| a.event.time.total_cmp(&b.event.time));
        self.figures.wake(number);
        // Its wearer must hear which joints it needs now.
        if let Some(wearer) = self.figures.hosts.get(&home).filter(|&&host| self.contains(host)) {
            self.unsettle(wearer.home);
        }
    }

    fn link_dependent(&mut self, host: u32, at: OccurrenceId) -> Result<(), Diagnostic> {
        let (node, mut effects) = (self.tree.id(at), self.resolve(self.tree.home(at)));
        let (casting, model) = (effects.casting.take().unwrap_or_default(), self.figures[host].model.clone());
        self.spare_effects = Some(effects);

        let is_worn = casting.model.is_some_and(|it| it.shares_skeleton) && self.tree.is_home(at);
        if let Some(garment) = self.figures.find(node).filter(|_| is_worn) {
            let (worn, wearer) = (&self.figures[garment], self.figures[host].node);
            let matches: Vec<_> =
                worn.model.skeleton().joints().iter().map(|it| model.skeleton().find(&it.name)).collect();
            let needed = worn.model.skeleton().ids().filter(|&joint| worn.animator.is_needed(joint));
            let needed: Vec<_> = needed.filter_map(|joint| matches[joint.index()]).collect();
            needed.into_iter().for_each(|joint| self.figures[host].animator.need(joint));
            let is_foreign = !matches.is_empty() && matches.iter().all(Option::is_none);
            self.figures[garment].wearer = Some((wearer, matches));
            self.figures[host].garments.push(node);
            if is_foreign {
                return Err(Diagnostic::error(
                    Code::MISSING_JOINT,
                    "it has no joint in common with the model around it",
                ));
            }
        }
        let figure = &mut self.figures[host];
        if let Some((name, &shift)) = casting.joint.zip(self.layout.shifts.get(&at)) {
            self.transforms.set_local_matrix(shift, glam::Affine3A::IDENTITY);
            let joint = find_joint(&model, &name)?;
            figure.animator.need(joint);
            figure.attachments.push((shift, joint));
        }
        let is_marked = self.tree.next_mirror(node.home).is_some() && figure.marks.iter().any(|it| it.node == node);
        let is_heard = self.tree[at].is.contains(Is::ACTIVE) && !is_marked;
        if let Some((name, event)) = casting.event.filter(|_| is_heard) {
            let source = figure.instance.clip_source.and_then(|source| self.library.get(source)).unwrap_or(&model);
            let found = name.as_deref().map(|name| source.rig.clip(name));
            // The application may yet play a clip of that name from elsewhere.
            let clip = if let Some(Ok(clip)) = found { Some(clip.name().into()) } else { name.clone() };
            let time = event.time;
            figure.marks.push(Mark { node, clip, event });
            match found {
                Some(Err(unknown)) => return Err(Diagnostic::error(Code::MISSING_CLIP, unknown.to_string())),
                Some(Ok(clip)) if !(0.0..=clip.duration()).contains(&time) => {
                    let message = format!("the event never happens, since its clip lasts {} seconds", clip.duration());
                    return Err(Diagnostic::error(Code::BAD_VALUE, message));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn find_joint(model: &Model, name: &str) -> Result<JointId, Diagnostic> {
    model.skeleton().find(name).ok_or_else(|| {
        let error = Diagnostic::error(Code::MISSING_JOINT, format!("the model has no node `{name}`"));
        let names = model.skeleton().joints().iter().map(|joint| joint.name.as_str());
        error.with_help("`kulisse info` lists those that it has".to_owned()).suggesting(name, names)
    })
}
