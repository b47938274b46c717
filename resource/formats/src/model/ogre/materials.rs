//! The materials of a mesh, from the scripts that it can see.

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, ModelMaterial, Shading};

use super::files::Link;
use crate::model::draft::Draft;
use crate::script::Scripts;

/// Those that Ogre has without a script.
const BUILT_IN: [(&str, Shading); 3] =
    [("", Shading::Classic), ("BaseWhite", Shading::Classic), ("BaseWhiteNoLighting", Shading::ClassicUnlit)];
/// Each suggestion compares with the names in all scripts.
const MOST_SUGGESTIONS: usize = 64;

pub(super) struct Materials {
    scripts: Scripts,
    added: HashMap<String, usize>,
}

impl Materials {
    pub(super) fn new(mesh: &File) -> Self {
        Self { scripts: Scripts::seen_from(mesh), added: HashMap::default() }
    }

    pub(super) fn index(
        &mut self,
        link: &Link,
        has_colors: bool,
        draft: &mut Draft,
        context: &mut LoadContext<'_>,
    ) -> usize {
        let index = self.added.get(&link.name).copied().unwrap_or_else(|| {
            let material = self.scripts.model_material(&link.name, context);
            draft.contents.materials.push(material.unwrap_or_else(|| self.white(link, context)));
            draft.contents.materials.len() - 1
        });
        self.added.insert(link.name.clone(), index);
        // The built-in program would put a mesh's colours in the place of the material's, which Ogre only does if told to.
        let material = &mut draft.contents.materials[index];
        if has_colors && material.shading == Shading::Classic && material.script.is_none() {
            material.script = self.scripts.material(&link.name, context);
        }
        index
    }

    fn white(&mut self, link: &Link, context: &mut LoadContext<'_>) -> ModelMaterial {
        let mut material = ModelMaterial::default();
        material.name.clone_from(&link.name);
        match BUILT_IN.iter().find(|(name, _)| *name == link.name) {
            Some(&(_, shading)) => material.shading = shading,
            None => {
                let message = format!("no script has the material `{}`, so it is white", link.name);
                let warning = Diagnostic::warning(Code::MISSING_RESOURCE, message).at(link.at.clone());
                let names = if self.added.len() < MOST_SUGGESTIONS { self.scripts.names(context) } else { Vec::new() };
                context.report(warning.suggesting(&link.name, names.iter().map(String::as_str)));
            }
        }
        material
    }
}
