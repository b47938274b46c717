//! The node for a material from a script.

use std::sync::Arc;

use kulisse_resource::render::{FixedProgram, Program};
use kulisse_resource::{Code, Diagnostic, Handle, Library, Material, Materials};

use super::material::declare_order;
use crate::field;
use crate::node::{Declaration, Definition, Effects, Node, Register, definition};

/// A material with techniques and passes, lit by all current lights.
#[derive(Default)]
pub struct ScriptMaterial {
    /// The script.
    pub script: Option<Handle<Materials>>,
    /// Which of its materials; `None` is the first.
    pub name: Option<Arc<str>>,
    order: definition::Material,
    slot: u8,
}

impl ScriptMaterial {
    fn chosen<'a>(&self, script: &'a Materials) -> Option<&'a Arc<Material>> {
        self.name.as_deref().map_or(script.materials.first(), |name| script.find(name))
    }
}

impl Node for ScriptMaterial {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("materialResourceId", field!(script), "The script.").required();
        node.attribute("name", field!(name), "Which of its materials; by default the first.");
        node.attribute("slot", field!(slot), "The slot in which its children find it.");
        node.include(field!(order), declare_order);
    }

    /// It is plain white if no technique is supported.
    fn resolve(&self, effects: &mut Effects) {
        let chosen = self.script.and_then(|script| self.chosen(effects.resource(script)?));
        let mut material = self.order.clone();
        (material.program, material.script) = (Some(effects.node()), chosen.filter(|it| it.is_supported()).cloned());
        effects.define(Definition::Program(Program::Fixed(FixedProgram::default())));
        effects.define(Definition::Material(material));
        effects.set_for_children(Register::material(self.slot), effects.node());
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        let (script, name) = (library.get(self.script?)?, self.name.as_deref().unwrap_or_default());
        let Some(material) = self.chosen(script) else {
            let error = Diagnostic::error(Code::MISSING_RESOURCE, format!("the script has no material `{name}`"));
            return Some(error.suggesting(name, script.materials.iter().map(|it| it.name.as_str())));
        };
        let message = || format!("no technique of `{}` is supported, so it is drawn white", material.name);
        let reason = || material.techniques.iter().find_map(|technique| technique.unsupported.clone());
        (!material.is_supported()).then(|| Diagnostic::warning(Code::UNSUPPORTED, message()).with_help(reason()))
    }
}
