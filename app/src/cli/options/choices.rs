//! The options that choose what is shown of the content.

use std::collections::BTreeSet;

use clap::Args;

use super::look::{Look, cameras_that};
use super::surroundings::{ENVIRONMENT, Surroundings};
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;
use crate::graph::SceneError;
use crate::resource::{Code, Diagnostic, Materials, Model, Package, Resource, ResourceType, Technique};
use crate::{Content, Files, Loaded, Reloader, Scene};

#[derive(Args, Clone)]
pub(in crate::cli) struct Choices {
    /// The clip that a model loops, by name or index [default: its first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Look through one of a model's own cameras, by name or index, or one of a level's, by name
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// The material of a script that is shown, on a sphere [default: its first]
    #[arg(long, value_name = "NAME")]
    material: Option<String>,
    /// Have the cameras that have no role draw each material's technique for this one
    #[arg(long, value_name = "NAME")]
    role: Option<String>,
    #[command(flatten)]
    surroundings: Surroundings,
    #[command(flatten)]
    look: Look,
    /// Whether a choice passes over content of another kind, as it must in a whole folder.
    #[arg(skip)]
    pub(in crate::cli) is_lenient: bool,
}

impl Choices {
    pub(in crate::cli) fn environment(&self) -> Option<&std::path::PathBuf> {
        self.surroundings.environment.as_ref()
    }

    /// Makes a scene and prints its faults.
    pub(in crate::cli) fn assemble(&self, files: &Files, mut contents: Vec<Content>) -> Result<Loaded> {
        self.choose_in(&mut contents)?;
        let loaded = super::assemble(files, &contents)?;
        self.apply(loaded, &contents, self.surroundings.read(|path| files.read(path))?.as_ref())
    }

    /// The same for contents that were read live. The reloader keeps all the choices, and is not watching yet.
    pub(in crate::cli) fn assemble_live(&self, files: &Files, mut contents: Vec<Content>) -> Result<(Scene, Reloader)> {
        self.choose_in(&mut contents)?;
        let (loaded, mut reloader) = files.assemble_live(contents.clone()).map_err(super::reading::report)?;
        terminal::show(&loaded.warnings);
        let environment = self.surroundings.read(|path| files.read_live(path))?;
        let (mut scene, choices) = (self.apply(loaded, &contents, environment.as_ref())?.scene, self.clone());
        if let Some(image) = environment {
            reloader.insert(&mut scene, ENVIRONMENT, image)?;
        }
        reloader.adjust_with(Box::new(move |scene, added_camera| {
            choices.look.apply(scene, added_camera)?;
            choices.role.iter().try_for_each(|role| give_role(scene, role))?;
            choices.surroundings.add_again(scene)
        }));
        Ok((scene, reloader))
    }

    fn choose_in(&self, contents: &mut [Content]) -> Result {
        let expect_any = |chosen: &[usize], contents: &[Content], misuse| {
            if self.is_lenient { Ok(()) } else { expect_any(chosen, contents, misuse) }
        };
        if let Some(clip) = self.clip.as_deref() {
            let players = preferring(contents, |model: &Model| model.rig.clip(clip).is_ok());
            expect_any(&players, contents, "--clip is for models, and no PATH is one")?;
            players.into_iter().for_each(|at| contents[at] = contents[at].clone().with_clip(clip));
        }
        if let Some(name) = &self.material {
            let scripts = preferring(contents, |script: &Materials| script.find(name).is_some());
            expect_any(&scripts, contents, "--material is for material scripts, and no PATH is one")?;
            scripts.into_iter().for_each(|at| contents[at] = contents[at].clone().with_material(name));
        }
        if let Some(camera) = &self.camera {
            let has_cameras = |model: &Model| !model.cameras.is_empty();
            let model = preferring(contents, has_cameras).first().copied();
            // By the last package, any level has been loaded.
            let package = contents.iter().rposition(|content| content.get::<Package>().is_some());
            let viewer = model.filter(|&at| contents[at].get().is_some_and(has_cameras)).or(package).or(model);
            expect_any(viewer.as_slice(), contents, "--camera is for models and levels, and no PATH is one")?;
            viewer.into_iter().for_each(|at| contents[at] = contents[at].clone().with_camera(camera));
        }
        Ok(())
    }

    fn apply(&self, mut loaded: Loaded, contents: &[Content], environment: Option<&Content>) -> Result<Loaded> {
        self.look.apply(&mut loaded.scene, loaded.added_camera).map_err(|error| Failure::Fault(error.to_string()))?;
        if let Some(role) = &self.role {
            terminal::show(doubt_role(role, contents).as_slice());
            give_role(&mut loaded.scene, role).map_err(|error| Failure::Fault(error.to_string()))?;
        }
        self.surroundings.add_to(&mut loaded.scene, environment, loaded.added_studio)?;
        Ok(loaded)
    }
}

/// The places of the contents of a type that fit. Failing those, of all of that type, which then complain.
fn preferring<T: ResourceType>(contents: &[Content], fits: impl Fn(&T) -> bool) -> Vec<usize> {
    let all = (0..contents.len()).filter_map(|at| Some((at, fits(contents[at].get()?))));
    let any_fits = all.clone().any(|(_, fits)| fits);
    all.filter(|&(_, fits)| fits || !any_fits).map(|(at, _)| at).collect()
}

/// What could not be read may have been meant, and has a fault of its own to show.
fn expect_any(chosen: &[usize], contents: &[Content], misuse: &str) -> Result {
    let is_read = contents.iter().all(|content| content.resource().is_some());
    if chosen.is_empty() && is_read { Err(Failure::Usage(misuse.to_owned())) } else { Ok(()) }
}

fn give_role(scene: &mut Scene, role: &str) -> std::result::Result<(), SceneError> {
    let cameras = cameras_that(scene, "role", |camera| camera.role.is_none());
    cameras.into_iter().try_for_each(|camera| scene.set_attribute(camera, "role", role))
}

fn doubt_role(role: &str, contents: &[Content]) -> Option<Diagnostic> {
    let mut resources: Vec<&Resource> = contents.iter().filter_map(Content::resource).collect();
    let mut roles = BTreeSet::new();
    while let Some(resource) = resources.pop() {
        let entries = resource.get().map(Package::entries).unwrap_or_default();
        resources.extend(entries.iter().filter_map(|entry| entry.resource.as_ref()));
        let of_script = resource.get::<Materials>().into_iter().flat_map(|script| &script.materials);
        let of_model = resource.get::<Model>().into_iter().flat_map(|model| &model.materials).flat_map(|it| &it.script);
        roles.extend(of_script.chain(of_model).flat_map(|it| &it.techniques).filter_map(|it| it.role.as_deref()));
    }
    let warning = Diagnostic::warning(Code::BAD_VALUE, format!("no material has a technique for the role `{role}`"));
    (!roles.contains(role) && !Technique::is_default_role(role)).then(|| warning.suggesting(role, roles))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use clap::Parser;

    use super::*;
    use crate::graph::Value;
    use crate::resource::Image;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        choices: Choices,
    }

    #[test]
    fn a_reload_keeps_the_choices_and_follows_the_environment() {
        let (folder, files) = (tempfile::tempdir().unwrap(), Files::new());
        let [graph, sky] = ["graph.xml", "sky.png"].map(|name| folder.path().join(name));
        let save = |camera: &str, height: u32| {
            let nodes = format!(r#"<View id="view"/><Camera {camera} viewId="view" verticalAngle="1" hdr="yes"/>"#);
            fs::write(&graph, format!("<Graph>{nodes}</Graph>")).unwrap();
            let image = Image::rgba8(2 * height, height, vec![255; 8 * (height * height) as usize]).unwrap();
            crate::formats::write_png(&image, fs::File::create(&sky).unwrap()).unwrap();
        };
        save(r#"id="first""#, 1);
        let line = ["view", "--role", "basic", "--exposure", "2", "--environment", sky.to_str().unwrap()];
        let choices = Line::parse_from(line).choices;
        let (mut scene, mut reloader) = choices.assemble_live(&files, vec![files.read_live(&graph)]).ok().unwrap();

        for (camera, height) in [(r#"id="first" farPlane="9""#, 2), (r#"id="second""#, 4)] {
            save(camera, height);
            reloader.apply(&mut scene, [&graph, &sky]);
            let given = ["role", "exposure"].map(|name| scene.attribute(scene.camera().unwrap(), name).unwrap());
            let image = scene.library().get(scene.library().find::<Image>(ENVIRONMENT).unwrap()).unwrap();
            assert_eq!((given, image.layout().height), (["basic".into(), Value::Real(2.0)], height));
        }
        assert_eq!(scene.camera(), scene.find("second").ok());
    }
}
