//! The tags of `package.xml`.

use kulisse_resource::XRotation;
use kulisse_resource::value::Keyword as _;

use super::Syntax::{Bool, Color, Integer, Keyword, Real, Text};
use super::write::{Children, Schema};
use super::{Attribute, Element};
use crate::package::image_options::{Channels, Coding, Stream};
use crate::package::resource::TYPES;

pub(super) fn add_to(schema: &mut Schema) {
    let id = Attribute::new("id", Text, "Its name, without `:` or `/`.").required();
    let revision = Attribute::new("revision", Integer, "A number for your own use.");
    let (entries, root) = (Children::Of("entries"), "Lists resources under ids, and the graphs that go on stage.");
    schema.root(Element::new("Package", root, [id.clone(), revision.clone()]), entries);

    let mut add = |element: Element, children| schema.member("entries", element.with_conditions(), children);
    let resource = "A file. Of entries that share an id, the first whose conditions pass is loaded.";
    add(Element::new("Resource", resource, resource_attributes().into_iter().chain([id.clone()])), Children::Nothing);
    let value = Attribute::new("value", Text, "The text.");
    add(Element::new("Text", "A string as a resource.", [id.clone(), value]), Children::Nothing);
    let file = Attribute::new("fileName", Text, "Its folder or archive. Without one, its children are its entries.");
    add(Element::new("Package", "A sub-package, whose ids are `outer:inner:id`.", [id, revision, file]), entries);
    let instance = [
        Attribute::new("graphResourceId", Text, "The graph to make nodes from."),
        Attribute::new("replications", Integer, "How many copies; `{replication}` counts them."),
        Attribute::new("parentNodeId", Text, "The path of the node that receives them; by default the root."),
    ];
    let instance = Element::new("Instance", "Adds a graph to the scene. Other attributes are parameters.", instance);
    add(Element { takes_parameters: true, ..instance }, Children::Nothing);
}

fn resource_attributes() -> [Attribute; 14] {
    let new = Attribute::new;
    [
        new("fileName", Text, "Relative to package.xml and inside its folder, or a virtual path.").required(),
        new("type", Keyword(&TYPES), "`BINARY` keeps the bytes, and `TEXT` reads a string. Others must fit the file."),
        new("ticksPerSecond", Real, "The rate of the keys in a .x file."),
        new("xRotation", Keyword(XRotation::NAMES), "What the rotation keys in a .x file are."),
        new("enableCompression", Bool, "Has no effect."),
        new("enableEncryption", Bool, "Is not supported."),
        new("enableOptimization", Bool, "Has no effect."),
        new("matteColor", Color, "Recolours each texel whose alpha is at or below the threshold."),
        new("matteThreshold", Integer, "That threshold, from 0 to 255. Default: `8`."),
        new("keepHiddenColor", Bool, "Keeps the colour under invisible texels, for data in four channels."),
        new("outputStreamFormat", Keyword(Stream::NAMES), "The kind of file that an image is packed as."),
        new("outputPixelFormat", Keyword(Channels::NAMES), "Whether that keeps the alpha."),
        new("outputCompressionType", Keyword(Coding::NAMES), "Whether that may lose detail."),
        new("outputCompressionQuality", Integer, "From 0 to 100, for JPEG and lossy WebP."),
    ]
}

#[cfg(test)]
mod tests {
    use crate::image::matte::Matte;
    use crate::package::image_options::ImageOptions;
    use crate::package::resource;

    #[test]
    fn a_resource_has_the_attributes_that_the_loader_reads() {
        let read = [resource::ATTRIBUTES, Matte::ATTRIBUTES, ImageOptions::ATTRIBUTES].concat();
        assert_eq!(super::resource_attributes().map(|attribute| attribute.name), read[..]);
    }
}
