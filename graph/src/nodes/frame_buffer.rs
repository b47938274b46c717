//! The frame buffer node.

use kulisse_resource::render::TARGET_COLORS;
use kulisse_resource::{Code, Diagnostic, Library};

use crate::node::{Declaration, Definition, DefinitionKind, Effects, Node, definition};
use crate::{NodeId, field};

kulisse_resource::keywords! {
    #[derive(Default)]
    enum DepthFormat {
        None = "NONE",
        #[default]
        Generic = "GENERIC",
        D16 = "D16",
        D24 = "D24",
        D32 = "D32",
        Float = "DF32",
        WithStencil = "D24_S8",
        FloatWithStencil = "DF32_S8",
    }
}

#[derive(Default)]
pub(super) struct FrameBuffer {
    first: Option<NodeId>,
    colors: Vec<NodeId>,
    depth: Option<NodeId>,
    depth_format: DepthFormat,
}

impl FrameBuffer {
    fn all_colors(&self) -> impl Iterator<Item = NodeId> {
        self.first.into_iter().chain(self.colors.iter().copied())
    }
}

impl Node for FrameBuffer {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("colorTextureId", field!(first), "The texture for a program's first colour.")
            .links_to(DefinitionKind::Texture);
        node.attribute("colorTextureIds", field!(colors), "Those for the next; up to four in all.")
            .links_to(DefinitionKind::Texture);
        node.attribute("depthTextureId", field!(depth), "The texture for the depth.").links_to(DefinitionKind::Texture);
        node.attribute(
            "depthBufferFormat",
            field!(depth_format),
            "Without that, all but `NONE` give it a depth buffer.",
        );
        node.unsupported("stencilBufferFormat", "NONE");
    }

    fn resolve(&self, effects: &mut Effects) {
        let (mut buffer, mut colors) = (definition::FrameBuffer::default(), self.all_colors());
        (buffer.colors, buffer.depth) = (std::array::from_fn(|_| colors.next()), self.depth);
        buffer.has_depth = self.depth_format != DepthFormat::None;
        effects.define(Definition::FrameBuffer(buffer));
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let message = || format!("a frame buffer has at most {TARGET_COLORS} colour textures");
        self.all_colors().nth(TARGET_COLORS).map(|_| Diagnostic::error(Code::LIMIT, message()))
    }
}
