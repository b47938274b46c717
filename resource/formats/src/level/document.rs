//! What a level says, in right-handed coordinates and with its defaults filled in. No name is resolved yet.

use std::f32::consts::PI;

use kulisse_resource::glam::Vec3;
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Diagnostic, LoadContext, Location};

use super::attributes::{Attributes, Name, mirrored, number};
use crate::xml::Element;

/// The graph has so many units for lights.
const MOST_LIGHTS: usize = 8;

const ENTITIES: [&str; 3] = ["Entity", "RigidBody", "environmentMappedEntity"];
/// They only hold other elements.
const WRAPPERS: [&str; 4] = ["Group", "Models", "ShadedMeshes", "Level"];
const PARTS: [&str; 6] = ["Mesh", "ShadedMesh", "FreeCamera", "Camera", "Spotlight", "Background"];
const VARIABLES: [&str; 5] = ["Texture", "CubeTexture", "Vector", "FloatVariable", "IntVariable"];
/// What single descendants of Egg have added, each with what to do about it.
const UNSUPPORTED: [(&str, &str); 5] = [
    ("RigidModel", "there is no physics, so a <RigidBody> stands still"),
    ("Repertoire", "use <Role> and <Material>"),
    ("Rendition", "use <Role> and <Material>"),
    ("use", "use <Role> and <Material>"),
    ("overrides", "use <Role> and <Material>"),
];

pub(super) struct Level {
    pub(super) at: Location,
    pub(super) meshes: Vec<MeshEntry>,
    pub(super) shaded_meshes: Vec<ShadedMesh>,
    /// Groups have no transform and no name, so only their order is left of them.
    pub(super) entities: Vec<Entity>,
    pub(super) cameras: Vec<Camera>,
    pub(super) lights: Vec<Light>,
    pub(super) background: Option<Name>,
}

pub(super) struct MeshEntry {
    pub(super) name: Name,
    pub(super) file: Name,
    pub(super) is_shaded: bool,
}

pub(super) struct ShadedMesh {
    pub(super) name: Name,
    pub(super) mesh: Name,
    pub(super) roles: Vec<Role>,
}

pub(super) struct Role {
    pub(super) name: Name,
    pub(super) materials: Vec<Material>,
}

pub(super) struct Material {
    pub(super) technique: Name,
    pub(super) variables: Vec<(Name, Variable)>,
}

pub(super) enum Variable {
    /// `None` is no texture.
    Texture {
        file: Option<Name>,
        is_cube: bool,
    },
    Numbers(Vec<f32>),
}

pub(super) struct Entity {
    pub(super) at: Location,
    pub(super) name: Option<Name>,
    pub(super) shaded_mesh: Name,
    pub(super) position: Vec3,
}

pub(super) struct Camera {
    pub(super) at: Location,
    pub(super) name: Option<Name>,
    /// `None` for a free camera.
    pub(super) owner: Option<Name>,
    pub(super) eye: Vec3,
    pub(super) look_at: Vec3,
    pub(super) up: Vec3,
    pub(super) angle: f32,
    pub(super) near: f32,
    pub(super) far: f32,
}

pub(super) struct Light {
    pub(super) at: Location,
    pub(super) name: Option<Name>,
    pub(super) owner: Option<Name>,
    pub(super) position: Vec3,
    pub(super) direction: Vec3,
    pub(super) power: [f32; 3],
    pub(super) focus: f32,
}

impl Level {
    pub(super) fn read(root: Element<'_>, context: &mut LoadContext<'_>) -> Self {
        let (meshes, shaded_meshes, entities, cameras, lights, background) = Default::default();
        let mut level = Self { at: root.location(), meshes, shaded_meshes, entities, cameras, lights, background };
        let (tags, mut pending) = ([&PARTS[..], &ENTITIES, &WRAPPERS].concat(), vec![("Level", root)]);
        while let Some((tag, element)) = pending.pop() {
            Attributes::read(element, context, |it| level.add(tag, it));
            if WRAPPERS.contains(&tag) {
                pending.extend(children(element, &tags, context).into_iter().rev());
            } else if tag != "ShadedMesh" && !ENTITIES.contains(&tag) {
                children(element, &[], context);
            }
        }
        if let Some(excess) = level.lights.get(MOST_LIGHTS) {
            let message = format!("a level has at most {MOST_LIGHTS} lights, so this one and the rest are skipped");
            context.report(Diagnostic::warning(Code::LIMIT, message).at(excess.at.clone()));
            level.lights.truncate(MOST_LIGHTS);
        }
        level
    }

    fn add(&mut self, tag: &str, it: &mut Attributes<'_, '_>) {
        match tag {
            "Mesh" => self.meshes.extend(mesh(it)),
            "ShadedMesh" => self.shaded_meshes.extend(shaded_mesh(it)),
            "FreeCamera" => self.cameras.push(free_camera(it)),
            "Camera" => self.cameras.extend(entity_camera(it)),
            "Spotlight" => self.lights.push(light(it)),
            "Background" => match (it.required(&["file"]), &self.background) {
                (Some(_), Some(first)) => {
                    let warning = Diagnostic::warning(Code::DUPLICATE_ID, "a second background is skipped");
                    it.context.report(warning.at(it.element.location()).with_note(first.at.clone(), "this one stays"));
                }
                (file, _) => self.background = self.background.take().or(file),
            },
            _ if ENTITIES.contains(&tag) => self.entities.extend(entity(it)),
            // A name does no harm, and helps whoever reads the file.
            _ => _ = it.name(&["name"]),
        }
    }
}

impl Camera {
    /// The one that every level has.
    pub(super) fn free(at: Location) -> Self {
        let (eye, look_at, up) = (mirrored(Vec3::splat(4.0)), Vec3::ZERO, Vec3::Y);
        Self { at, name: None, owner: None, eye, look_at, up, angle: 1.55, near: 0.01, far: 1000.0 }
    }
}

/// The children that have one of these tags in any case, each with that tag. The others are warned of.
fn children<'a>(
    parent: Element<'a>,
    tags: &[&'static str],
    context: &mut LoadContext<'_>,
) -> Vec<(&'static str, Element<'a>)> {
    let known = |child: Element<'a>| {
        let is = |tag: &str| tag.eq_ignore_ascii_case(child.tag());
        let tag = tags.iter().find(|tag| is(tag));
        if tag.is_none() {
            context.report(match UNSUPPORTED.iter().find(|(tag, _)| is(tag)) {
                Some((tag, help)) => crate::fault::unsupported(format_args!("<{tag}>"))
                    .into_warning()
                    .at(child.location())
                    .with_help((*help).to_owned()),
                None => child.misplaced_in(parent).suggesting(child.tag(), tags.iter().copied()),
            });
        }
        Some((*tag?, child))
    };
    parent.children().filter_map(known).collect()
}

/// What `read` makes of each child with one of these tags.
fn each<T>(
    parent: &mut Attributes<'_, '_>,
    tags: &[&'static str],
    read: impl Fn(&str, &mut Attributes<'_, '_>) -> Option<T>,
) -> Vec<T> {
    let children = children(parent.element, tags, parent.context).into_iter();
    children.filter_map(|(tag, child)| Attributes::read(child, parent.context, |it| read(tag, it))).collect()
}

fn name_or_basic(it: &mut Attributes<'_, '_>, attribute: &'static str) -> Name {
    it.name(&[attribute]).unwrap_or_else(|| Name { text: "basic".to_owned(), at: it.element.location() })
}

fn mesh(it: &mut Attributes<'_, '_>) -> Option<MeshEntry> {
    let (name, file) = (it.required(&["name"]), it.required(&["xFileName", "fileName"]));
    let is_shaded = it.value("autoShadedMesh", value::boolean).unwrap_or(true);
    Some(MeshEntry { name: name?, file: file?, is_shaded })
}

fn shaded_mesh(it: &mut Attributes<'_, '_>) -> Option<ShadedMesh> {
    let (name, mesh) = (it.required(&["name"]), it.required(&["mesh"]));
    let material = |_: &str, it: &mut Attributes<'_, '_>| {
        Some(Material { technique: name_or_basic(it, "technique"), variables: each(it, &VARIABLES, variable) })
    };
    let roles = each(it, &["Role"], |_, it| {
        Some(Role { name: name_or_basic(it, "name"), materials: each(it, &["Material"], material) })
    });
    Some(ShadedMesh { name: name?, mesh: mesh?, roles })
}

fn variable(tag: &str, it: &mut Attributes<'_, '_>) -> Option<(Name, Variable)> {
    children(it.element, &[], it.context);
    let variable = match tag {
        "Vector" => {
            let default = it.numbered(["v0", "v1", "v2", "v3"]).unwrap_or([1.0; 4]);
            Variable::Numbers(it.vector(&["value"], default).into())
        }
        "FloatVariable" => Variable::Numbers(vec![it.value("value", number).unwrap_or(0.0)]),
        "IntVariable" => Variable::Numbers(vec![it.value("value", value::integer).unwrap_or(0) as f32]),
        _ => {
            let file = it.name(&["file"]).filter(|file| !file.text.eq_ignore_ascii_case("null"));
            Variable::Texture { file, is_cube: tag == "CubeTexture" }
        }
    };
    Some((it.required(&["name"])?, variable))
}

fn entity(it: &mut Attributes<'_, '_>) -> Option<Entity> {
    let inner = each(it, &["ShadedEntity"], |_, it| Some((it.name(&["shadedMesh"]), it.name(&["name"]))));
    let (inner_mesh, inner_name) = inner.into_iter().next().unwrap_or_default();
    let (name, older) = (it.name(&["name"]).or(inner_name), it.numbered(["p0", "p1", "p2"]));
    let position = it.place(&["position"], older.map_or(Vec3::ZERO, mirrored));
    let shaded_mesh = it.name(&["shadedMesh"]).or(inner_mesh).or_else(|| it.required(&["shadedMesh"]))?;
    Some(Entity { at: it.element.location(), name, shaded_mesh, position })
}

fn free_camera(it: &mut Attributes<'_, '_>) -> Camera {
    let mut camera = lens(it);
    (camera.eye, camera.look_at) = (it.place(&["position"], camera.eye), it.place(&["lookAt"], camera.look_at));
    camera
}

fn entity_camera(it: &mut Attributes<'_, '_>) -> Option<Camera> {
    let (camera, eye) = (lens(it), it.place(&["eye"], Vec3::ZERO));
    let (look_at, up) = (it.place(&["lookAt"], eye + Vec3::X), it.place(&["up"], Vec3::Y));
    Some(Camera { owner: Some(it.required(&["owner"])?), eye, look_at, up, ..camera })
}

/// What both kinds of camera have.
fn lens(it: &mut Attributes<'_, '_>) -> Camera {
    let usual = Camera::free(it.element.location());
    let angle = it.value("fov", |text| {
        let degrees = number(text).ok().filter(|angle| (PI..180.0).contains(angle));
        let help = degrees.map(|it| format!("for {it} degrees, write {:.3}", it.to_radians()));
        within(text, "radians between 0 and 3.14", |angle| angle > 0.0 && angle < PI).map_err(|it| it.with_help(help))
    });
    let near = it.value("front", |text| within(text, "a distance above 0", |near| near > 0.0)).unwrap_or(usual.near);
    let far = it.value("back", |text| within(text, "a distance beyond `front`", |far| far > near));
    Camera {
        name: it.name(&["name"]),
        angle: angle.unwrap_or(usual.angle),
        near,
        far: far.unwrap_or(usual.far),
        ..usual
    }
}

fn light(it: &mut Attributes<'_, '_>) -> Light {
    Light {
        at: it.element.location(),
        name: it.name(&["name"]),
        owner: it.name(&["owner"]),
        position: it.place(&["pos", "position"], Vec3::ZERO),
        direction: it.place(&["dir", "direction"], Vec3::ZERO),
        power: it.vector(&["power", "peakRadiance"], [0.0; 3]),
        focus: it.value("focus", |text| within(text, "an exponent of 0 or more", |focus| focus >= 0.0)).unwrap_or(0.0),
    }
}

fn within(text: &str, expected: &str, fits: impl Fn(f32) -> bool) -> Result<f32, ValueError> {
    Some(number(text)?).filter(|&number| fits(number)).ok_or_else(|| ValueError::new(expected, text))
}
