//! The text node.

use std::sync::Arc;

use kulisse_animation::Channel;
use kulisse_resource::{Code, Color, Diagnostic, Font, Handle, Library, Text};

use super::alignment::{Across, OfLines, Upward};
use super::geometry::Body;
use crate::field;
use crate::node::{Declaration, Effects, Field, Label, Node, Typeface};

kulisse_resource::keywords! {
    enum FontType {
        Bitmap = "BITMAP",
        Outline = "OUTLINE",
        System = "SYSTEM",
    }
}

const SYSTEM_FONTS: [&str; 2] = ["SansRegular", "SansBold"];

/// Lines of text in XY, facing +Z.
pub struct TextGeometry {
    body: Body,
    /// What the other fields do not give.
    label: Label,
    resource: Option<Handle<Text>>,
    font: Option<Handle<Font>>,
    system_font: Option<Arc<str>>,
    font_type: Option<FontType>,
    alignment: (Across, OfLines),
    pivot: (Option<Across>, Option<Upward>),
}

impl Default for TextGeometry {
    fn default() -> Self {
        Self {
            body: Body::default(),
            label: Label::new(""),
            resource: None,
            font: None,
            system_font: None,
            font_type: None,
            alignment: (Across::Center, OfLines::Center),
            pivot: (None, None),
        }
    }
}

impl TextGeometry {
    /// Its own text, unless it shows that of a resource.
    pub fn text(&self) -> Option<&str> {
        self.resource.is_none().then_some(&self.label.text)
    }

    /// Replaces the text, also that of a resource.
    pub fn set_text(&mut self, text: impl Into<Arc<str>>) {
        (self.label.text, self.resource) = (text.into(), None);
    }

    /// Replaces the colour.
    pub fn set_color(&mut self, color: Color) {
        self.label.color = color;
    }
}

impl Node for TextGeometry {
    fn declare(node: &mut Declaration<Self>) {
        const PIVOT: &str =
            "The container's edge at the node. By default its middle; without a size, the text's alignment.";
        node.transform();
        node.include(field!(body), Body::declare);
        let text = Field::new(|node: &Self| node.label.text.clone(), Self::set_text);
        node.attribute("text", text, "What it says. A line feed, `&#10;`, starts a new line.");
        node.attribute("textResourceId", field!(resource), "Takes the text from a resource instead.");
        node.attribute("fontResourceId", field!(font), "A bitmap or outline font; by default the embedded one.");
        node.attribute(
            "systemFontName",
            field!(system_font),
            "`SansRegular` or `SansBold`: the embedded font's weight.",
        );
        node.attribute("fontType", field!(font_type), "`SYSTEM` uses the embedded font even if there is a resource.");
        node.attribute("fontSize", field!(label.size), "The em. With 0 a bitmap font has its own, and any other 16.")
            .at_least(0.0);
        node.attribute("textColor", field!(label.color), "Multiplies the colour.").driven_by(Channel::DiffuseColor);
        node.attribute("textAlignmentX", field!(alignment.0), "Where each line lies in the container.");
        node.attribute(
            "textAlignmentY",
            field!(alignment.1),
            "Where the lines lie; `BASE_LINE` puts the first on the node.",
        );
        node.attribute("containerSizeX", field!(label.container.x), "The container's width; 0 is the text's.")
            .at_least(0.0);
        node.attribute("containerSizeY", field!(label.container.y), "The container's height; 0 is the text's.")
            .at_least(0.0);
        node.attribute("containerAlignmentX", field!(pivot.0), PIVOT);
        node.attribute("containerAlignmentY", field!(pivot.1), PIVOT);
        node.attribute("enableWordWrapping", field!(label.wraps), "Breaks lines that are wider than the container.");
        node.attribute("spacing", field!(label.spacing), "Extra room between glyphs.");
        node.attribute("leading", field!(label.leading), "Extra room between lines.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut label = self.label.clone();
        if let Some(resource) = self.resource {
            label.text = effects.resource(resource).map(Text::share).unwrap_or_default();
        }
        label.font = match self.font.filter(|_| self.font_type != Some(FontType::System)) {
            Some(font) => Typeface::Resource(font),
            None if self.system_font.as_deref().map(str::trim) == Some(SYSTEM_FONTS[1]) => Typeface::Bold,
            None => Typeface::Regular,
        };
        label.alignment = [self.alignment.0.into(), self.alignment.1.into()];
        label.stands_on_base_line = self.alignment.1 == OfLines::BaseLine;
        label.pivot = [self.pivot.0.map(Into::into), self.pivot.1.map(Into::into)];
        (label.scale, label.slots) = (self.body.scaling.0, self.body.slots);
        label.casts_shadows = self.body.casts_shadows;
        effects.write(&label);
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        if self.label.wraps && self.label.container.x == 0.0 {
            let warning = Diagnostic::warning(Code::MISSING_ATTRIBUTE, "the text has no width to wrap at");
            return Some(warning.with_help("give it a `containerSizeX`".to_owned()));
        }
        let name = self.system_font.as_deref().map(str::trim).filter(|name| !SYSTEM_FONTS.contains(name))?;
        let help = "use `SansRegular` or `SansBold`, or a font file with `fontResourceId`".to_owned();
        let message = format!("there is no system font `{name}`, so the embedded one stands in");
        Some(Diagnostic::warning(Code::UNSUPPORTED, message).with_help(help).suggesting(name, SYSTEM_FONTS))
    }
}
