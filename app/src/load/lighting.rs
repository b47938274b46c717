//! The light for content that has no camera, and how the camera that is added for it shows that light.

use kulisse_graph::node::Definition;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, Value};
use kulisse_resource::render::Program;
use kulisse_resource::{Color, Shading};

/// The studio already shows a white surface as white, so the light from the camera's side only adds a highlight.
const BESIDE_STUDIO: f32 = 0.15;

/// A camera that was added, and the directional light from its side.
#[derive(Clone, Copy)]
pub(super) struct Rig {
    pub(super) camera: NodeId,
    light: NodeId,
    /// The node that places the light.
    placement: NodeId,
    /// The node of the studio, which has the light beside it below it.
    pub(super) studio: Option<NodeId>,
    /// What it has been made to suit; `None` is content without metallic-roughness surfaces.
    suited: Option<Survey>,
}

/// What the content holds, shown or not.
#[derive(Clone, Copy, Default, PartialEq)]
struct Survey {
    has_pbr: bool,
    has_lights: bool,
    has_environment: bool,
}

/// Makes a directional light current. It must precede the content.
pub(super) fn add_light(scene: &mut Scene, parent: NodeId) -> Result<NodeId, SceneError> {
    let light = NodeBuilder::new("Light").with("type", "DIRECTIONAL").with("ambientColor", Color::rgb(0.2, 0.2, 0.2));
    let light = scene.spawn(parent, &light)?;
    scene.spawn(parent, &NodeBuilder::new("LightState").with("lightId", light)).map(|_| light)
}

impl Rig {
    /// Has `light` shine down the -Z of `parent`, turned about X by `angle`.
    pub(super) fn new(
        scene: &mut Scene,
        camera: NodeId,
        light: NodeId,
        parent: NodeId,
        angle: f32,
    ) -> Result<Self, SceneError> {
        let placement = NodeBuilder::new("LightTransform").with("lightId", light).with("angleX", angle);
        Ok(Self { camera, light, placement: scene.spawn(parent, &placement)?, studio: None, suited: None })
    }

    /// Gives metallic-roughness surfaces, if the scene has any, what the viewers of glTF do: HDR and a studio.
    pub(super) fn suit_content(&mut self, scene: &mut Scene) -> Result<(), SceneError> {
        let survey = Some(self.survey(scene)).filter(|survey| survey.has_pbr);
        if std::mem::replace(&mut self.suited, survey) == survey {
            return Ok(());
        }
        self.studio.take().filter(|&studio| scene.contains(studio)).map_or(Ok(()), |studio| scene.remove(studio))?;
        let Survey { has_pbr, has_lights, has_environment } = survey.unwrap_or_default();
        scene.set_attribute(self.camera, "hdr", has_pbr)?;
        // Classic materials have no other light, so they keep this one at its full strength.
        scene.set_attribute(self.light, "lightMask", if has_pbr { Value::Int(0) } else { Value::Unset })?;
        if !has_pbr || has_environment {
            return Ok(());
        }
        let studio = scene.spawn(self.placement, &NodeBuilder::new("Environment"))?;
        if !has_lights {
            let light = NodeBuilder::new("Light").with("type", "DIRECTIONAL").with("intensity", BESIDE_STUDIO);
            let light = scene.spawn(studio, &light)?;
            scene.spawn(studio, &NodeBuilder::new("LightTransform").with("lightId", light))?;
        }
        self.studio = Some(studio);
        Ok(())
    }

    fn survey(self, scene: &Scene) -> Survey {
        let (mut found, mut unvisited) = (Survey::default(), vec![scene.root()]);
        while let Some(node) = unvisited.pop() {
            for definition in scene.definitions(node) {
                found.has_pbr |= matches!(definition, Definition::Program(Program::MetallicRoughness));
                found.has_lights |= matches!(definition, Definition::Light(_)) && node != self.light;
                found.has_environment |= matches!(definition, Definition::Environment(_));
            }
            // Other nodes that show a model leave out its materials and its lights.
            if let Some(model) = scene.model(node).ok().filter(|_| scene.attribute(node, "modelResourceId").is_ok()) {
                let model = model.resource();
                found.has_pbr |= model.parts.iter().any(|part| {
                    let is_lit = model.meshes[part.mesh].normals().is_some();
                    is_lit && model.materials[part.material].shading == Shading::MetallicRoughness
                });
                found.has_lights |= !model.lights.is_empty();
            }
            unvisited.extend(scene.children(node).into_iter().flatten().filter(|&child| Some(child) != self.studio));
        }
        found
    }
}
