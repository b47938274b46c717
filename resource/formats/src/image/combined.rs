//! `<Image>` files: one RGBA picture from the channels of other images.

use std::borrow::Cow;
use std::sync::Arc;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Diagnostic, File, Image, LoadContext};

use super::Canvas;
use super::matte::Matte;
use crate::fault::{damaged, traced};
use crate::xml::{self, Element};

const COMPONENTS: [&str; 4] = ["RED", "GREEN", "BLUE", "ALPHA"];
/// Four can be used, and each is held in memory.
const MOST_SOURCES: usize = 32;

struct Source<'a> {
    element: Element<'a>,
    id: &'a str,
    /// `None` after an error.
    image: Option<Arc<Image>>,
}

/// The source and the channel that a channel is read from.
type Destinations = [Option<(usize, usize)>; 4];

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Image, Diagnostic> {
    xml::read(file, context, |root, context| {
        root.expect_attributes(&[&["sizeX", "sizeY"], Matte::ATTRIBUTES], context);
        let matte = Matte::read(root, context);
        let children = root.children_among(&["Source", "Destination"], context);
        children.iter().for_each(|child| child.expect_no_children(context));
        let (sources, destinations): (Vec<_>, Vec<_>) = children.into_iter().partition(|child| child.tag() == "Source");

        if let Some(excess) = sources.get(MOST_SOURCES) {
            let message = format!("an image has at most {MOST_SOURCES} sources");
            return Err(Diagnostic::error(Code::LIMIT, message).at(excess.location()));
        }
        let sources = load_sources(&sources, file, context)?;
        let destinations = read_destinations(&destinations, &sources, context);
        let (width, height) = (side(root, 0, &sources, context)?, side(root, 1, &sources, context)?);
        let canvas = Canvas::new("XML image", width, height, u64::MAX, context.limits());
        let image = combine(canvas.map_err(|error| error.at(root.location()))?, &sources, destinations)?;
        // Its alpha is as likely to be a height or a gloss as an opacity.
        let image = image.with_hidden_color_kept(true);
        Ok(matte.into_iter().fold(image, |image, matte| matte.apply(image)))
    })?
}

/// The first source that fails is the error, and the others are reported.
fn load_sources<'a>(
    elements: &[Element<'a>],
    file: &File,
    context: &mut LoadContext<'_>,
) -> Result<Vec<Source<'a>>, Diagnostic> {
    let (mut sources, mut failure) = (Vec::<Source<'_>>::new(), None);
    for &element in elements {
        element.expect_attributes(&[&["id", "imageFileName"]], context);
        let id = element.required("id", context).map_or("", |id| id.value().trim());
        if let Some(first) = sources.iter().find(|source| source.id == id) {
            let error = Diagnostic::error(Code::DUPLICATE_ID, format!("two sources are called `{id}`"));
            context.report(error.at(element.location()).with_note(first.element.location(), "the first is here"));
        }
        let loaded = element.required("imageFileName", context).map(|name| {
            let image = context.read_beside(file, name.value()).and_then(|source| context.load_pixels(&source));
            image.map_err(|error| traced(error, name.value_location(), "it is a source here"))
        });
        let image = loaded.transpose().unwrap_or_else(|error| {
            if failure.is_none() {
                failure = Some(error)
            } else {
                context.report(error)
            }
            None
        });
        sources.push(Source { element, id, image });
    }
    failure.map_or(Ok(sources), Err)
}

fn read_destinations(elements: &[Element<'_>], sources: &[Source<'_>], context: &mut LoadContext<'_>) -> Destinations {
    let mut destinations = [None; 4];
    for element in elements {
        element.expect_attributes(&[&["destinationComponent", "sourceId", "sourceComponent"]], context);
        let [to, from] = ["destinationComponent", "sourceComponent"]
            .map(|name| element.required_value(name, |text| value::one_of(text, &COMPONENTS), context));
        let source = element.required("sourceId", context).and_then(|id| {
            let found = sources.iter().position(|source| source.id == id.value().trim());
            if found.is_none() {
                let error = Diagnostic::error(Code::MISSING_RESOURCE, format!("there is no source `{}`", id.value()));
                context.report(error.at(id.value_location()).suggesting(id.value(), sources.iter().map(|one| one.id)));
            }
            found
        });
        if let (Some(to), Some(read)) = (to, source.zip(from))
            && destinations[to].replace(read).is_some()
        {
            let message = format!("{} is written twice, and this one counts", COMPONENTS[to]);
            context.report(Diagnostic::warning(Code::BAD_VALUE, message).at(element.location()));
        }
    }
    destinations
}

/// The width or the height: as given, or else the one that all sources share.
fn side(
    root: Element<'_>,
    axis: usize,
    sources: &[Source<'_>],
    context: &mut LoadContext<'_>,
) -> Result<u32, Diagnostic> {
    let (name, word) = [("sizeX", "wide"), ("sizeY", "high")][axis];
    let positive =
        |text: &str| value::unsigned(text).ok().filter(|&side| side > 0).ok_or(ValueError::new("1 or more", text));
    if root.attribute(name).is_some() {
        return Ok(root.value(name, positive, context).unwrap_or(1));
    }
    let mut sides = sources.iter().filter_map(|one| Some((one, one.image.as_ref()?.layout().level_size(0)[axis])));
    let Some((first, side)) = sides.next() else {
        let message = format!("<Image> needs a <Source> or the attribute `{name}`");
        return Err(Diagnostic::error(Code::MISSING_ATTRIBUTE, message).at(root.location()));
    };
    sides.find(|&(_, other)| other != side).map_or(Ok(side), |(odd, other)| {
        let message = format!("`{}` is {other} pixels {word}, but `{}` is {side}", odd.id, first.id);
        let help = format!("give <Image> a `{name}` to resample them to");
        Err(Diagnostic::error(Code::BAD_VALUE, message).at(odd.element.location()).with_help(help))
    })
}

fn combine(mut canvas: Canvas, sources: &[Source<'_>], destinations: Destinations) -> Result<Image, Diagnostic> {
    let (width, height) = (canvas.layout.width, canvas.layout.height);
    for (index, image) in sources.iter().enumerate().filter_map(|(index, one)| Some((index, one.image.as_ref()?))) {
        let channels = (0..4).filter_map(|to| destinations[to].filter(|read| read.0 == index).map(|read| (to, read.1)));
        if channels.clone().next().is_some() {
            let pixels = resampled(image, width, height).ok_or_else(|| damaged("image", "it cannot be resampled"))?;
            for (to, from) in channels {
                let pairs = canvas.packed(4).as_chunks_mut::<4>().0.iter_mut().zip(pixels.as_chunks::<4>().0);
                pairs.for_each(|(pixel, source)| pixel[to] = source[from]);
            }
        }
    }
    canvas.finish(4)
}

/// Each channel by itself: alpha weighs nothing here.
fn resampled(image: &Image, width: u32, height: u32) -> Option<Cow<'_, [u8]>> {
    let (mut pixels, layout) = (Cow::from(image.surface(0)?), image.layout());
    if layout.format.is_float() {
        let floats = image.floats().take(layout.width as usize * layout.height as usize);
        pixels = floats.flat_map(|texel| texel.to_array().map(|share| (share * 255.0).round() as u8)).collect();
    }
    if (layout.width, layout.height) == (width, height) {
        return Some(pixels);
    }
    let mut bytes = vec![0; width as usize * height as usize * 4];
    let source = TypedImageRef::<U8x4>::from_buffer(layout.width, layout.height, &pixels).ok()?;
    let mut target = TypedImage::<U8x4>::from_buffer(width, height, &mut bytes).ok()?;
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
    Resizer::new().resize_typed(&source, &mut target, &options).ok()?;
    Some(bytes.into())
}
