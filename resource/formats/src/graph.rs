//! `<Graph>` files. Tags and attributes are copied as they stand; what they mean is the scene graph's business.

use kulisse_resource::{Diagnostic, File, GraphDescription, LoadContext};

use crate::xml::{self, Step};

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<GraphDescription, Diagnostic> {
    xml::read(file, context, |root, _| {
        let mut graph = root.describe();
        root.copy_attributes(&mut graph, |_| true);
        for step in root.walk() {
            match step {
                Step::Enter(element) => element.copy_attributes(element.open_in(&mut graph), |_| true),
                Step::Leave => _ = graph.close(),
            }
        }
        graph.finish()
    })
}
