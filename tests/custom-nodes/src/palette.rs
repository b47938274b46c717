//! A resource type of this crate's own, and its loader.

use kulisse::glam::Vec4;
use kulisse::resource::{Code, Color, Diagnostic, File, LoadContext, Loader, Resource, ResourceType, value};

const HEADING: &str = "palette";

/// Colours at even steps. Its file is the word `palette`, and a colour on each further line.
pub struct Palette(Vec<Color>);

impl Palette {
    /// The colour at a share of the way from the first to the last.
    pub fn at(&self, share: f32) -> Color {
        let place = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let [before, after] = [place.floor(), place.ceil()].map(|step| Vec4::from(self.0[step as usize]));
        before.lerp(after, place.fract()).into()
    }
}

impl ResourceType for Palette {
    const KIND: &'static str = "palette";
}

pub(crate) struct PaletteLoader;

impl Loader for PaletteLoader {
    fn recognises(&self, file: &File) -> bool {
        file.bytes().strip_prefix("\u{feff}".as_bytes()).unwrap_or(file.bytes()).starts_with(HEADING.as_bytes())
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        let (source, mut colors) = (file.source(), Vec::new());
        for line in source.text().lines().skip(1).filter(|line| !line.trim().is_empty()) {
            let start = line.as_ptr().addr() - source.text().as_ptr().addr();
            match value::color(line) {
                Ok(color) => colors.push(color),
                Err(error) => {
                    context.report(error.into_diagnostic(HEADING).at(source.at((start..start + line.len()).into())))
                }
            }
        }
        if colors.is_empty() {
            return Err(Diagnostic::error(Code::BAD_VALUE, "a palette needs a colour"));
        }
        Ok(Resource::new(Palette(colors)))
    }
}
