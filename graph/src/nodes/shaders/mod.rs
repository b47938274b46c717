//! Shaders, and the programs that are made of them.

mod parameters;

use kulisse_resource::Handle;
use kulisse_resource::shader::Shaders;

pub use self::parameters::ShaderParameters;
use crate::node::{Declaration, Definition, DefinitionKind, Effects, Node};
use crate::{NodeId, field};

kulisse_resource::keywords! {
    #[derive(Default)]
    enum Taken {
        Vertex = "VERTEX",
        Fragment = "FRAGMENT",
        #[default]
        All = "ALL",
    }
}

#[derive(Default)]
pub(super) struct Shader {
    resource: Option<Handle<Shaders>>,
    taken: Taken,
}

impl Node for Shader {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("shaderResourceId", field!(resource), "Shader XML, WGSL or GLSL.").required();
        node.attribute("type", field!(taken), "Which of its stages count.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut shaders = self.resource.and_then(|handle| effects.resource(handle)).cloned().unwrap_or_default();
        shaders.vertex.take_if(|_| self.taken == Taken::Fragment);
        shaders.fragment.take_if(|_| self.taken == Taken::Vertex);
        effects.define(Definition::Shader(shaders));
    }
}

#[derive(Default)]
pub(super) struct ShaderProgram {
    both: Option<NodeId>,
    stages: [Option<NodeId>; 2],
}

impl Node for ShaderProgram {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("shaderId", field!(both), "The shader for both stages.").links_to(DefinitionKind::Shader);
        node.attribute("vertexShaderId", field!(stages[0]), "That for the vertex stage alone.")
            .links_to(DefinitionKind::Shader);
        node.attribute("fragmentShaderId", field!(stages[1]), "That for the fragment stage alone.")
            .links_to(DefinitionKind::Shader);
        node.ignore(&["numberOfTextureUnits"]);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Stages(self.stages.map(|stage| stage.or(self.both))));
    }
}
