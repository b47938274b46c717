//! Random edits, each made to the model and to the scene.

use std::collections::HashMap;

use kulisse_animation::Transform;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError};
use kulisse_resource::{Code, GraphDescription, GraphDescriptionBuilder};

use super::dice::{ANIMATIONS, Dice, IMAGES};
use super::logic::Logic;
use super::model::*;
use super::picture::SIDE;
use super::shapes::add_resources;
use super::spelling::Attributes;
use super::walker::occurrences;
use crate::support::{faults, image};

/// Edits that would give more occurrences are left out, to keep the walker quick.
const MOST_OCCURRENCES: usize = 400;

pub(super) struct Twins {
    pub(super) dice: Dice,
    pub(super) model: Model,
    pub(super) logic: Logic,
    pub(super) scene: Scene,
    pub(super) ids: HashMap<Index, NodeId>,
    pub(super) refusals: usize,
}

impl Twins {
    /// Starts with two of each definition, all current somewhere, so that most geometry is drawn.
    pub(super) fn new(mut dice: Dice, mut scene: Scene) -> Self {
        let mut logic = Logic::default();
        (0..IMAGES).for_each(|mark| _ = scene.library_mut().insert(&format!("image{mark}"), image(mark)));
        add_resources(scene.library_mut());
        for number in 0..ANIMATIONS {
            logic.animations.push(dice.animation());
            scene.library_mut().insert(&format!("animation{number}"), logic.animations[number].clone());
        }
        let (model, ids) =
            (Model { nodes: vec![Node::new(Kind::Group)], scale_factor: 1.0 }, HashMap::from([(0, scene.root())]));
        let mut twins = Self { dice, model, logic, scene, ids, refusals: 0 };
        twins.rescale();
        twins.spawn_one(0, Node::new(Kind::Transform));
        for number in 0..16 {
            let definition = twins.dice.definition(number / 2);
            twins.spawn_one(0, Node::new(definition));
            let (index, slot) = (twins.model.nodes.len() - 1, number as u8 % 2);
            let register = definition.register().map(|register| match register {
                Register::Camera(_) => Register::Camera(slot),
                Register::Material(_) => Register::Material(slot),
                Register::Timeline(_) => Register::Timeline(slot),
                other => other,
            });
            register.into_iter().for_each(|register| twins.spawn_one(0, Node::new(Kind::State(register, index))));
        }
        (0..5).for_each(|_| twins.spawn_graph(0));
        twins
    }

    pub(super) fn edit(&mut self) {
        let living = self.model.subtree(0);
        // Mostly among the later nodes, which spares the definitions that everything needs.
        let spared = if self.dice.random.one_in(4) || living.len() < 40 { 0 } else { 28 };
        let [node, other] = [(); 2].map(|()| self.dice.random.pick(&living[spared..]));
        let id = self.ids[&node];
        match self.dice.random.below(24) {
            0..2 => self.spawn_graph(node),
            20 => self.rescale(),
            21 => self.move_nodes(&[BEACON]),
            _ if node <= BEACON => {}
            22 => {
                self.model.nodes[node].paused ^= true;
                self.scene.set_paused(id, self.model.nodes[node].paused).unwrap();
            }
            23 => {
                self.model.nodes[node].anchor = self.dice.anchor();
                self.set_attributes(node, self.model.nodes[node].anchoring());
            }
            2..4 => {
                let kind = self.dice.kind();
                let new = self.dice.node(kind);
                self.spawn_one(node, new);
            }
            4..6 => {
                self.scene.remove(id).unwrap();
                self.model.detach(node);
                self.model.subtree(node).into_iter().for_each(|gone| self.model.nodes[gone].is_alive = false);
            }
            6..10 => {
                let mut model = self.model.clone();
                model.detach(node);
                model.attach(node, other);
                let parent = self.ids[&other];
                if self.model.subtree(node).contains(&other) {
                    assert_eq!(faults(self.scene.reparent(id, parent))[0].code(), Code::CYCLE);
                } else {
                    self.reshape(model, |scene| scene.reparent(id, parent));
                }
            }
            10 => {
                self.model.nodes[node].visible ^= true;
                self.scene.set_visible(id, self.model.nodes[node].visible).unwrap();
            }
            11 => {
                self.model.nodes[node].active ^= true;
                self.scene.set_active(id, self.model.nodes[node].active).unwrap();
            }
            12..16 => {
                let any = self.dice.random.pick(&living);
                self.change_attributes(any);
            }
            16 => self.change_controller(node),
            17 => self.operate_timeline(&living),
            18 => self.move_nodes(&[node]),
            _ => {
                let many: Vec<_> = living.iter().copied().filter(|_| self.dice.random.one_in(4)).collect();
                self.move_nodes(&many);
            }
        }
    }

    /// Leaves every node as it is now, with no keys to change it.
    pub(super) fn drop_controllers(&mut self) {
        for node in self.model.subtree(0) {
            self.model.nodes[node].controller = None;
            self.scene.set_attribute(self.ids[&node], "controller.animationResourceId", "").unwrap();
        }
    }

    fn rescale(&mut self) {
        self.model.scale_factor = self.dice.random.pick(&[1.0, 2.0]);
        self.scene.set_viewport([SIDE; 2].into(), self.model.scale_factor);
    }

    /// Makes an edit that gives `model`, or sees it refused if that has a cycle. Says whether it was made.
    fn reshape(&mut self, model: Model, edit: impl FnOnce(&mut Scene) -> Result<(), SceneError>) -> bool {
        match occurrences(&model, MOST_OCCURRENCES) {
            Some(all) if all.len() > MOST_OCCURRENCES => false,
            Some(_) => {
                edit(&mut self.scene).unwrap();
                self.model = model;
                true
            }
            None => {
                assert_eq!(faults(edit(&mut self.scene))[0].code(), Code::CYCLE);
                self.refusals += 1;
                false
            }
        }
    }

    fn spawn_one(&mut self, parent: Index, mut node: Node) {
        if !matches!(node.kind, Kind::State(_, 1..)) {
            node.kind = self.dice.link(node.kind, &self.model);
        }
        let (mut model, index) = (self.model.clone(), self.model.nodes.len());
        model.nodes.push(if let Kind::Group = node.kind { Node::new(Kind::Group) } else { node });
        model.attach(index, parent);
        let (builder, attributes) =
            (NodeBuilder::new(model.nodes[index].kind.spelling().0), model.nodes[index].attributes(index));
        let builder = attributes.into_iter().fold(builder, |builder, (name, value)| builder.with(name, value));
        self.spawn(model, parent, &builder);
    }

    /// Spawns an instance, whose nodes may name each other in any direction.
    fn spawn_graph(&mut self, parent: Index) {
        let (mut model, top) = (self.model.clone(), self.model.nodes.len());
        model.nodes.push(Node::new(Kind::Group));
        model.attach(top, parent);
        for index in top + 1..top + 2 + self.dice.random.below(24) {
            let kind = self.dice.kind();
            model.nodes.push(self.dice.node(kind));
            model.attach(index, top + self.dice.random.below(index - top));
        }
        // Cameras and materials first, since those that find nothing to name stop being what others would name.
        let mut unlinked: Vec<_> = (top + 1..model.nodes.len()).collect();
        unlinked.sort_by_key(|&index| model.nodes[index].kind.register().is_none());
        for index in unlinked {
            let (kind, node) = (self.dice.link(model.nodes[index].kind, &model), &mut model.nodes[index]);
            match kind {
                Kind::Group => *node = Node { parent: node.parent, children: node.children.clone(), ..Node::new(kind) },
                _ => node.kind = kind,
            }
        }

        let mut description = GraphDescription::builder();
        describe(&model, top, &mut description);
        let graph = self.scene.library_mut().insert(&format!("graph{}", self.dice.random.0), description.finish());
        let instance = NodeBuilder::new("Instance").with("id", format!("n{top}")).with("graphResourceId", graph);
        self.spawn(model, parent, &instance);
    }

    fn spawn(&mut self, model: Model, parent: Index, node: &NodeBuilder) {
        let (first, parent) = (self.model.nodes.len(), self.ids[&parent]);
        if self.reshape(model, |scene| scene.spawn(parent, node).map(drop)) {
            let new = first..self.model.nodes.len();
            self.ids.extend(new.map(|index| (index, self.scene.find(&format!("n{index}")).unwrap())));
        }
    }

    fn set_attributes(&mut self, node: Index, attributes: Attributes) {
        for (name, value) in attributes {
            self.scene.set_attribute(self.ids[&node], &name, value).unwrap();
        }
    }

    /// Rolls the node's own attributes again.
    fn change_attributes(&mut self, node: Index) {
        let (old, children) = (self.model.nodes[node].kind, &self.model.nodes[node].children);
        let (tag, before) = old.spelling();
        let new = match old {
            Kind::Reference(_) => return,
            Kind::SwitchByIndex(_) if !children.is_empty() && self.dice.random.one_in(2) => {
                Kind::SwitchByChild(self.dice.random.pick(children))
            }
            _ => {
                let like = std::iter::repeat_with(|| self.dice.kind()).find(|kind| kind.spelling().0 == tag).unwrap();
                self.dice.link(like, &self.model)
            }
        };
        if let (new_tag, mut changed) = new.spelling()
            && new_tag == tag
        {
            changed.retain(|attribute| !before.contains(attribute));
            self.model.nodes[node].kind = new;
            self.set_attributes(node, changed);
        }
        if let Kind::Timeline(timeline) = new {
            self.logic.clock(node, timeline);
        }
    }

    fn change_controller(&mut self, node: Index) {
        // Rotation keys do away with a raw matrix as soon as they could apply, which the walker cannot foresee.
        if !matches!(self.model.nodes[node].turn, Turn::Matrix(_)) {
            let controller = (!self.dice.random.one_in(4)).then(|| self.dice.controller());
            self.model.nodes[node].controller = controller;
            let none = vec![("controller.animationResourceId".to_owned(), String::new())];
            self.set_attributes(node, controller.as_ref().map_or(none, Controller::attributes));
        }
    }

    fn operate_timeline(&mut self, living: &[Index]) {
        for &node in living {
            let Kind::Timeline(timeline) = self.model.nodes[node].kind else { continue };
            let operation = self.dice.random.below(8);
            for clock in [&mut self.logic.clock(node, timeline).0, self.scene.timeline_mut(self.ids[&node]).unwrap()] {
                match operation {
                    0 | 1 => clock.start(),
                    2 => clock.pause(),
                    3 => clock.seek(0.75),
                    4 => clock.rewind(),
                    _ => {}
                }
            }
        }
    }

    fn move_nodes(&mut self, nodes: &[Index]) {
        let (way, mut moves) = (self.dice.random.below(5), Vec::new());
        for &index in nodes {
            let (node, id, dice) = (&mut self.model.nodes[index], self.ids[&index], &mut self.dice);
            if !node.kind.moves() {
                continue;
            }
            let new = Transform { translation: dice.position(), rotation: dice.quaternion(), scale: dice.scale() };
            let turn = Turn::Quaternion(new.rotation);
            match way {
                0 => (node.position, node.turn, node.scale) = (new.translation, turn, new.scale),
                1 => node.position = new.translation,
                2 => node.turn = turn,
                3 => node.scale = new.scale,
                _ => {
                    (node.position.x, node.depth_order) = (new.translation.x, dice.order());
                    self.scene.set_attribute(id, "posX", node.position.x).unwrap();
                    self.scene.set_attribute(id, "depthOrder", node.depth_order).unwrap();
                }
            }
            moves.push((id, new));
        }
        let (scene, all) = (&mut self.scene, moves.iter().copied());
        let result = match (way, &moves[..]) {
            (0, &[(id, new)]) => scene.set_transform(id, new),
            (1, &[(id, new)]) => scene.set_translation(id, new.translation),
            (2, &[(id, new)]) => scene.set_rotation(id, new.rotation),
            (3, &[(id, new)]) => scene.set_scale(id, new.scale),
            (0, _) => scene.set_transforms(all),
            (1, _) => scene.set_translations(all.map(|(id, new)| (id, new.translation))),
            (2, _) => scene.set_rotations(all.map(|(id, new)| (id, new.rotation))),
            (3, _) => scene.set_scales(all.map(|(id, new)| (id, new.scale))),
            _ => Ok(()),
        };
        result.unwrap();
    }
}

fn describe(model: &Model, parent: Index, description: &mut GraphDescriptionBuilder) {
    for &child in &model.nodes[parent].children {
        description.open(model.nodes[child].kind.spelling().0);
        model.nodes[child].attributes(child).iter().for_each(|(name, value)| _ = description.attribute(name, value));
        // A node that its condition rules out, which would otherwise shift the positions of its siblings.
        description.open("CubeGeometry").attribute("includeForCondition", "{replication > 0}").close();
        describe(model, child, description);
        description.close();
    }
}
