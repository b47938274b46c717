//! Ogre's material and program scripts.
//!
//! Their [syntax] gives objects, which are [read] to plans. Those are [built](build) with the [programs] that they
//! name, or with [fixed] stages in their place.

mod build;
mod fixed;
mod model;
mod parameters;
mod programs;
mod read;
mod syntax;
mod textures;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use kulisse_resource::shader::Stage;
use kulisse_resource::{Diagnostic, File, LoadContext, Material, Materials};

use self::parameters::Parameters;
use self::programs::{Programs, Wanted};
use self::read::{Plan, pass_over};
use self::syntax::{Files, Place, is_program};
use self::textures::Textures;

const CLASSES: [&str; 5] = ["material", "vertex_program", "fragment_program", "sampler", "shared_params"];

/// The materials of a script. Its programs are compiled too, used or not, so that their faults are told.
pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Materials, Diagnostic> {
    let (mut scripts, mut materials) = (Scripts::seen_from(file), Vec::new());
    scripts.look_beside(context);
    let places = scripts.files.open(context)?;
    for &place in &places {
        context.progress().check()?;
        let object = scripts.files.object(place);
        match &*object.class {
            "material" => {
                let Some(object) = scripts.files.resolve(place, context) else { continue };
                let plan = read::material(&object, &mut scripts.files, context);
                materials.push(scripts.build(&plan, context));
            }
            class if is_program(class) || CLASSES.contains(&class) => {}
            _ => pass_over(object, &CLASSES, context),
        }
    }
    scripts.check_programs(&places, context)?;
    Ok(Materials::new(materials))
}

/// The scripts that one file can see, each read at most once. Only what is asked for is compiled.
pub(crate) struct Scripts {
    /// Until its folder has been made known.
    from: Option<File>,
    files: Files,
    programs: Programs,
    textures: Textures,
    shared: build::Shared,
    plans: HashMap<String, Option<Arc<Plan>>>,
    materials: HashMap<String, Arc<Material>>,
}

impl Scripts {
    /// Nothing is read yet.
    pub(crate) fn seen_from(from: &File) -> Self {
        let (programs, textures, shared, plans, materials) = Default::default();
        Self { from: Some(from.clone()), files: Files::seen_from(from), programs, textures, shared, plans, materials }
    }

    /// A script from another folder also finds what lies beside the file that uses it.
    fn look_beside(&mut self, context: &mut LoadContext<'_>) {
        if let Some(path) = self.from.take().as_ref().and_then(File::path) {
            context.search_also_in(path.folder());
        }
    }

    /// Delegates are left to their unified program, since most are for other platforms.
    fn check_programs(&mut self, places: &[Place], context: &mut LoadContext<'_>) -> Result<(), Diagnostic> {
        let properties = places.iter().flat_map(|&place| &self.files.object(place).properties);
        let delegates = properties.filter(|it| &*it[0] == "delegate").filter_map(|it| Some(it.get(1)?.to_string()));
        let delegates: HashSet<_> = delegates.collect();
        for &place in places {
            context.progress().check()?;
            let stage = match self.files.object(place) {
                object if delegates.contains(&object.name) => continue,
                object if &*object.class == "vertex_program" => Stage::Vertex,
                object if &*object.class == "fragment_program" => Stage::Fragment,
                _ => continue,
            };
            match self.programs.at(place, Wanted { stage, is_glsl: None }, &mut self.files, context) {
                Ok(program) => drop(Parameters::read(&program, None, None, &mut self.files, context)),
                Err(failure) if failure.is_library => {}
                Err(failure) => failure.faults.into_iter().for_each(|fault| context.report(fault)),
            }
        }
        Ok(())
    }

    fn plan(&mut self, name: &str, context: &mut LoadContext<'_>) -> Option<Arc<Plan>> {
        if let Some(known) = self.plans.get(name) {
            return known.clone();
        }
        self.look_beside(context);
        let place = self.files.find(name, None, |class| class == "material", context);
        if place.is_none() {
            self.files.report_damage(context);
        }
        let object = place.and_then(|place| self.files.resolve(place, context));
        let plan = object.map(|object| Arc::new(read::material(&object, &mut self.files, context)));
        self.plans.entry(name.to_owned()).or_insert(plan).clone()
    }

    /// The material of that name; `None` if no script has it. Faults in it are reported.
    pub(crate) fn material(&mut self, name: &str, context: &mut LoadContext<'_>) -> Option<Arc<Material>> {
        if let Some(known) = self.materials.get(name) {
            return Some(known.clone());
        }
        let plan = self.plan(name, context)?;
        let material = Arc::new(self.build(&plan, context));
        Some(self.materials.entry(name.to_owned()).or_insert(material).clone())
    }

    /// The names of all materials, for suggestions.
    pub(crate) fn names(&mut self, context: &mut LoadContext<'_>) -> Vec<String> {
        self.files.names(|class| class == "material", context)
    }
}
