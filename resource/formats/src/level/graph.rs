//! The nodes that a level comes to, all in the namespace `level`.

use std::fmt::Display;

use foldhash::{HashMap, HashSet};
use kulisse_resource::glam::{Mat3, Quat, Vec3};
use kulisse_resource::{
    Code, Diagnostic, GraphDescription, GraphDescriptionBuilder, LoadContext, Location, Source, Span,
};

use super::directory::Directory;
use super::document::{Camera, Entity, Level, Light};

pub(super) const GRAPH: &str = "graph";
pub(super) const SKY_MATERIAL: &str = "background";
pub(super) const SKY_MESH: &str = "background_mesh";
const FREE_CAMERA: &str = "free";

/// The id that a level makes of the name of an entity, a camera or a light.
///
/// Where several names come to one id, the later ones get `_2`, `_3` and so on added.
///
/// ```
/// assert_eq!(kulisse_formats::level_id("2nd mate"), "_2nd_mate");
/// ```
pub fn level_id(name: &str) -> String {
    let mut id = name.trim().replace(|c: char| !c.is_alphanumeric(), "_");
    if id.chars().next().is_none_or(|first| first.is_ascii_digit()) {
        id.insert(0, '_');
    }
    id
}

/// Makes ids of names, which may hold any character.
#[derive(Default)]
pub(super) struct Ids {
    taken: HashSet<String>,
    /// How often each has been asked for.
    counts: HashMap<String, usize>,
}

impl Ids {
    pub(super) fn without(reserved: &[&str]) -> Self {
        Self { taken: reserved.iter().map(|&id| id.to_owned()).collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, name: &str) -> String {
        let wanted = level_id(name);
        let mut id = wanted.clone();
        while !self.taken.insert(id.clone()) {
            id = format!("{wanted}_{}", self.counts.entry(wanted.clone()).and_modify(|it| *it += 1).or_insert(2));
        }
        id
    }
}

/// What the package puts into the scene.
pub(super) fn instance(level: &Level, source: &Source) -> GraphDescription {
    let mut graph = Writer::new(level, source);
    graph.open("Instance", &level.at).set("graphResourceId", GRAPH);
    graph.builder.finish()
}

/// An entity, with the id of its model and what it carries.
struct Placed<'a> {
    entity: &'a Entity,
    model: Option<&'a str>,
    cameras: Vec<(String, &'a Camera)>,
    lights: Vec<(String, &'a Light)>,
}

/// `models` has the id of each shaded mesh.
pub(super) fn describe(
    level: &Level,
    models: &Directory<Option<String>>,
    has_sky: bool,
    source: &Source,
    context: &mut LoadContext<'_>,
) -> GraphDescription {
    let (mut placed, mut owners) = (Vec::new(), Directory::of("entity"));
    for entity in &level.entities {
        if entity.name.iter().all(|name| owners.is_free(name, context))
            && let Some(model) = models.find(&entity.shaded_mesh, context)
        {
            entity.name.iter().for_each(|name| owners.insert(name, placed.len()));
            placed.push(Placed { entity, model: model.as_deref(), cameras: Vec::new(), lights: Vec::new() });
        }
    }
    let mut graph = Writer { has_sky, ..Writer::new(level, source) };
    graph.open("Namespace", &level.at).set("id", "level");
    graph.open("View", &level.at).set("id", "view").close();
    graph.cameras(level, &owners, &mut placed, context);
    graph.lights(level, &owners, &mut placed, context);
    graph.entities(level, &placed);
    graph.builder.finish()
}

struct Writer {
    builder: GraphDescriptionBuilder,
    /// Where the element stands that the node comes of, so that faults in the graph point into the level.
    span: Span,
    has_sky: bool,
}

impl Writer {
    fn new(level: &Level, source: &Source) -> Self {
        let span = level.at.span().unwrap_or_default();
        Self { builder: GraphDescription::builder_for(source.clone(), span), span, has_sky: false }
    }

    /// A switch with a namespace for each, in the order of their names.
    fn cameras<'a>(
        &mut self,
        level: &'a Level,
        owners: &Directory<usize>,
        placed: &mut [Placed<'a>],
        context: &mut LoadContext<'_>,
    ) {
        let (mut names, mut kept) = (Directory::of("camera"), Vec::new());
        for camera in &level.cameras {
            let owner = camera.owner.as_ref().map(|owner| owners.find(owner, context).copied());
            if owner != Some(None) && camera.name.iter().all(|name| names.is_free(name, context)) {
                camera.name.iter().for_each(|name| names.insert(name, ()));
                kept.push((camera, owner.flatten()));
            }
        }
        // The names that are written go before those that are made up.
        kept.sort_by_key(|(camera, _)| camera.name.is_none());
        let (mut ids, mut all, usual) = (Ids::default(), Vec::new(), Camera::free(level.at.clone()));
        for (camera, owner) in kept {
            let made_up = camera.owner.as_ref().map_or(FREE_CAMERA, |owner| &owner.text);
            let id = ids.add(camera.name.as_ref().map_or(made_up, |name| &name.text));
            owner.into_iter().for_each(|owner| placed[owner].cameras.push((id.clone(), camera)));
            all.push((id, camera));
        }
        let first = all.iter().min_by_key(|(id, camera)| (camera.owner.is_some(), id)).map(|(id, _)| id.clone());
        if all.iter().all(|(_, camera)| camera.owner.is_some()) {
            all.push((ids.add(FREE_CAMERA), &usual));
        }
        all.sort_by(|a, b| a.0.cmp(&b.0));

        self.open("Namespace", &level.at).set("id", "cameras");
        let index = all.iter().position(|(id, _)| Some(id) == first.as_ref());
        self.open("Switch", &level.at).set("index", index.unwrap_or(0));
        for (id, camera) in &all {
            self.open("Namespace", &camera.at).set("id", id);
            self.open("Camera", &camera.at).set("id", "camera").set("viewId", "../../view");
            self.set("verticalAngle", camera.angle).set("nearPlane", camera.near).set("farPlane", camera.far).close();
            self.open("CameraState", &camera.at).set("cameraId", "camera").close();
            if camera.owner.is_none() {
                self.place_camera("camera", camera);
            }
            self.close();
        }
        self.close().close();
    }

    fn place_camera(&mut self, path: &str, camera: &Camera) {
        self.open("CameraTransform", &camera.at).set("cameraId", path);
        self.pose(camera.eye, facing(camera.look_at - camera.eye, camera.up));
        if self.has_sky {
            self.open("ScriptMaterial", &camera.at).set("materialResourceId", SKY_MATERIAL).set("layerOffset", -1);
            self.open("ResourceMeshGeometry", &camera.at).set("meshResourceId", SKY_MESH);
            self.set("scaleFactor", (2.0 * camera.near).clamp(1.0, f32::MAX)).close().close();
        }
        self.close();
    }

    fn lights<'a>(
        &mut self,
        level: &'a Level,
        owners: &Directory<usize>,
        placed: &mut [Placed<'a>],
        context: &mut LoadContext<'_>,
    ) {
        let (mut names, mut ids) = (Directory::of("light"), Ids::default());
        self.open("Namespace", &level.at).set("id", "lights");
        for (unit, light) in level.lights.iter().enumerate() {
            let owner = light.owner.as_ref().map(|owner| owners.find(owner, context).copied());
            if owner == Some(None) || !light.name.iter().all(|name| names.is_free(name, context)) {
                continue;
            }
            light.name.iter().for_each(|name| names.insert(name, ()));
            let is_aimless = light.focus > 0.0 && light.direction == Vec3::ZERO;
            if is_aimless {
                let warning =
                    Diagnostic::warning(Code::NO_LIGHT, "the light has a `focus` but no `dir`, so it is dark");
                context.report(warning.at(light.at.clone()));
            }
            let [r, g, b] = if is_aimless { [0.0; 3] } else { light.power };
            let (id, color) =
                (ids.add(light.name.as_ref().map_or("light", |name| &name.text)), format!("{r}, {g}, {b}"));
            self.open("Light", &light.at).set("id", &id).set("type", if light.focus > 0.0 { "SPOT" } else { "POINT" });
            self.set("diffuseColor", &color).set("specularColor", &color);
            self.set("constantAttenuation", 0).set("quadraticAttenuation", 1);
            self.set("spotExponent", light.focus).set("spotCutoffAngle", "90deg").close();
            self.open("LightState", &light.at).set("lightId", &id).set("unit", unit).close();
            match owner.flatten() {
                Some(owner) => placed[owner].lights.push((id, light)),
                None => self.place_light(&id, light),
            }
        }
        self.close();
    }

    fn place_light(&mut self, path: &str, light: &Light) {
        self.open("LightTransform", &light.at).set("lightId", path);
        self.pose(light.position, facing(light.direction, Vec3::Y)).close();
    }

    fn entities(&mut self, level: &Level, placed: &[Placed<'_>]) {
        let mut ids = Ids::default();
        self.open("Namespace", &level.at).set("id", "entities");
        for Placed { entity, model, cameras, lights } in placed {
            match model {
                Some(model) => self.open("Model", &entity.at).set("modelResourceId", model),
                None => self.open("Transform", &entity.at),
            };
            entity.name.iter().for_each(|name| _ = self.set("id", ids.add(&name.text)));
            self.pose(entity.position, Quat::IDENTITY);
            cameras.iter().for_each(|(id, camera)| self.place_camera(&format!("../cameras/{id}/camera"), camera));
            lights.iter().for_each(|(id, light)| self.place_light(&format!("../lights/{id}"), light));
            self.close();
        }
        self.close();
    }

    fn pose(&mut self, position: Vec3, rotation: Quat) -> &mut Self {
        self.set("posX", position.x).set("posY", position.y).set("posZ", position.z);
        let (axis, angle) = rotation.to_axis_angle();
        if angle != 0.0 {
            self.set("axisX", axis.x).set("axisY", axis.y).set("axisZ", axis.z).set("angle", angle);
        }
        self
    }

    fn open(&mut self, tag: &str, at: &Location) -> &mut Self {
        self.span = at.span().unwrap_or_default();
        self.builder.open_at(tag, self.span);
        self
    }

    fn set(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.builder.attribute_at(name, self.span, &value.to_string(), self.span);
        self
    }

    fn close(&mut self) -> &mut Self {
        self.builder.close();
        self
    }
}

/// Turns -Z into `ahead`, and Y as near to `up` as it gets. Straight up or down, Direct3D's X stays to the right.
fn facing(ahead: Vec3, up: Vec3) -> Quat {
    let back = (-ahead).normalize_or(Vec3::Z);
    let right = up.cross(back).try_normalize().or_else(|| Vec3::X.reject_from_normalized(back).try_normalize());
    let right = right.unwrap_or_else(|| back.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize()
}
