//! From a label to one small plane for each glyph.
//!
//! The glyphs of outline fonts are distance fields on pages that the scene owns, so they do not depend on how large
//! they come out on the screen, and all text of a page is one instanced draw.

mod bitmap;
#[cfg(feature = "text")]
mod field;
mod lines;
#[cfg(feature = "text")]
mod outline;
mod pages;

use foldhash::{HashMap, HashSet};
use glam::{Vec2, Vec3};
use kulisse_resource::render::Region;
use kulisse_resource::{Bounds, Code, Color, Diagnostic, Font, Library};
pub(crate) use pages::Pages;

use crate::NodeId;
use crate::node::effects::Stated;
use crate::node::{Drawable, Label, Shape, Slots, Typeface};

/// One glyph that is not blank.
#[derive(Clone, Copy, Debug)]
struct Quad {
    center: Vec2,
    size: Vec2,
    region: Region,
    /// `None` is the current texture.
    page: Option<u16>,
}

/// A label that has been set.
#[derive(Default)]
struct Block {
    /// Without what setting does not depend on, and with the version of its font.
    source: Option<(Label, u32)>,
    quads: Vec<Quad>,
    /// The lowest and the highest corner of its container.
    corners: Option<[Vec2; 2]>,
}

/// Sets labels, and remembers the outcome for each node.
pub(crate) struct Typesetter {
    blocks: HashMap<NodeId, Vec<Block>>,
    /// How many more bytes of text the blocks may hold.
    room: usize,
    pub(crate) pages: Pages,
    #[cfg(feature = "text")]
    outlines: outline::Fonts,
    /// The characters that have had their warning.
    missed: HashSet<(Typeface, char)>,
}

impl Typesetter {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self {
            blocks: HashMap::default(),
            room: most_bytes,
            pages: Pages::default(),
            #[cfg(feature = "text")]
            outlines: outline::Fonts::default(),
            missed: HashSet::default(),
        }
    }

    /// Adds the drawables of a node's next label, and returns its box.
    pub(crate) fn write(&mut self, node: NodeId, label: &Label, library: &Library, out: &mut Stated) -> Option<Bounds> {
        let plain = Label { color: Color::WHITE, scale: Vec3::ONE, slots: Slots::default(), ..label.clone() };
        let source = Some((plain, label.font.resource().map_or(0, |font| library.version(font))));
        let blocks = self.blocks.entry(node).or_default();
        blocks.resize_with(blocks.len().max(out.labels + 1), Block::default);
        let mut block = std::mem::take(&mut blocks[out.labels]);
        if block.source != source {
            self.room += block.bytes();
            (block.source, block.corners) = (source.filter(|_| label.text.len() <= self.room), None);
            self.room -= block.bytes();
            block.quads.clear();
            let fault = self.set(&mut block, library, &mut out.warnings).err();
            out.warnings.extend(fault);
        }

        out.drawables.extend(block.quads.iter().map(|quad| Drawable {
            scale: quad.size.extend(1.0) * label.scale,
            offset: quad.center.extend(0.0) * label.scale,
            region: quad.region,
            tint: label.color,
            slots: label.slots,
            glyph_page: quad.page,
            casts_shadows: label.casts_shadows,
            ..Drawable::new(Shape::Plane)
        }));
        let bounds = Bounds::around(block.corners.into_iter().flatten().map(|corner| corner.extend(0.0) * label.scale));
        self.blocks.entry(node).or_default()[out.labels] = block;
        out.labels += 1;
        bounds
    }

    pub(crate) fn forget(&mut self, node: NodeId) {
        self.room += self.blocks.remove(&node).iter().flatten().map(Block::bytes).sum::<usize>();
    }

    fn set(&mut self, block: &mut Block, library: &Library, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let too_much = || Diagnostic::warning(Code::LIMIT, "the scene has too much text, so this is left out");
        let (label, _version) = block.source.as_ref().ok_or_else(too_much)?;
        let mut missing = Vec::new();
        block.corners = match label.font.resource().map(|font| library.get(font)) {
            Some(None) => None,
            Some(Some(Font::Bitmap(font))) => {
                Some(lines::set(label, &mut bitmap::Face::new(font, label, &mut missing), &mut block.quads))
            }
            #[cfg(feature = "text")]
            font => {
                let mut face = self.outlines.face(font.flatten(), *_version, label, &mut self.pages, &mut missing)?;
                let corners = lines::set(label, &mut face, &mut block.quads);
                if self.pages.take_overflow() {
                    warnings.push(Diagnostic::warning(Code::LIMIT, "the scene has too many glyphs, so some are blank"));
                }
                Some(corners)
            }
            #[cfg(not(feature = "text"))]
            _ => {
                let message = "outline fonts need the cargo feature `text` of kulisse-graph";
                return Err(Diagnostic::warning(Code::UNSUPPORTED, message));
            }
        };
        missing.retain(|&character| self.missed.insert((label.font, character)));
        if let Some(&first) = missing.first() {
            let others =
                if missing.len() > 1 { format!(", nor for {} more", missing.len() - 1) } else { String::new() };
            let message = format!("the font has no glyph for `{first}` (U+{:04X}){others}", u32::from(first));
            let help = "name a font that has it with `fontResourceId`".to_owned();
            warnings.push(Diagnostic::warning(Code::MISSING_GLYPH, message).with_help(help));
        }
        Ok(())
    }
}

impl Block {
    fn bytes(&self) -> usize {
        self.source.as_ref().map_or(0, |(label, _)| label.text.len())
    }
}
