//! The vendor's binary files, put together here from their records.

use kulisse_animation::glam::Vec3;
use kulisse_animation::{Animation, Channel, Sample};
use kulisse_resource::{Area, Atlas, Binary, Code, Font, GraphDescription, Image, Package, Text};

use crate::support::*;

const VERSION: u32 = u32::from_le_bytes(*b"1.00");
const NONE: u32 = u32::MAX;

/// One field of a chunk: a number, or bytes that stand as their offset and their size.
enum Field<'a> {
    Word(u32),
    Real(f32),
    Part(&'a [u8]),
}
use Field::*;

fn chunk(code: &[u8; 4], fields: &[Field<'_>]) -> Vec<u8> {
    let head: usize = fields.iter().map(|field| if let Part(_) = field { 8 } else { 4 }).sum();
    let (mut numbers, mut parts) = (Vec::new(), Vec::new());
    for field in fields {
        match *field {
            Word(word) => numbers.push(word),
            Real(real) => numbers.push(real.to_bits()),
            Part(bytes) => {
                numbers.extend([head + parts.len(), bytes.len()].map(|number| number as u32));
                parts.extend(bytes);
            }
        }
    }
    raw(code, &[words(&numbers), parts].concat())
}

fn raw(code: &[u8; 4], payload: &[u8]) -> Vec<u8> {
    [&code[..], &words(&[payload.len() as u32]), payload].concat()
}

fn list(code: &[u8; 4], count: u32, records: &[u32]) -> Vec<u8> {
    raw(code, &words(&[&[count, 8], records].concat()))
}

fn file(kind: &[u8; 4], chunks: &[Vec<u8>]) -> Vec<u8> {
    raw(b"MURL", &[kind.to_vec(), chunks.concat()].concat())
}

fn bits<const N: usize>(reals: [f32; N]) -> [u32; N] {
    reals.map(f32::to_bits)
}

fn package(id: &[u8], entries: &[Vec<u8>]) -> Vec<u8> {
    file(b"RPKG", &[&[chunk(b"HEAD", &[Word(VERSION), Word(0), Word(0), Word(0), Part(id)])], entries].concat())
}

fn text(id: &[u8], value: &[u8], tags: u32) -> Vec<u8> {
    chunk(b"TEXT", &[Part(id), Part(value), Word(0), Word(tags)])
}

fn whole_package() -> Vec<u8> {
    let (image, inner) = (png(&[[1, 2, 3, 4]]), package(b"inner\0", &[text(b"word\0", b"deep\0", 0)]));
    package(
        b"ui\0",
        &[
            chunk(b"RSRC", &[Word(6), Part(b"logo\0"), Part(&image), Word(0), Word(0)]),
            chunk(b"RSRC", &[Word(1), Part(b"raw\0"), Part(&image), Word(0), Word(0)]),
            chunk(b"RSRR", &[Word(0), Part(b"twin\0"), Word(0), Word(0)]),
            chunk(b"NEW!", &[Word(7)]),
            chunk(b"SPKG", &[Part(b"inner\0"), Part(&inner), Word(0), Word(0)]),
            chunk(b"INST", &[Word(3), Part(b"menu\0"), Part(b"/stage\0"), Word(0), Word(0)]),
        ],
    )
}

#[test]
fn a_package_has_resources_references_texts_sub_packages_and_instances() {
    let package = faultless::<Package>(whole_package());
    assert_eq!((package.id(), entry::<Text>(&package, "inner:word").as_str()), ("ui", "deep"));
    assert_eq!([entry::<Image>(&package, "logo").data(), entry::<Image>(&package, "twin").data()], [[1, 2, 3, 4]; 2]);
    assert_eq!(**entry::<Binary>(&package, "raw").bytes(), png(&[[1, 2, 3, 4]]));
    let instance = package.instances().root().children().next().unwrap();
    let attributes: Vec<_> = instance.attributes().map(|one| (one.name(), one.value())).collect();
    assert_eq!(attributes, [("graphResourceId", "menu"), ("parentNodeId", "/stage"), ("replications", "3")]);
}

#[test]
fn conditions_cannot_be_read_so_the_fallback_is_taken_with_a_warning() {
    let (package, diagnostics) =
        Setting::default().load(package(b"ui", &[text(b"a", b"Fisch", 1), text(b"a", b"Fish", 0)]));
    assert_eq!(summary(&diagnostics), ["test:/main (byte 46) warning unsupported"]);
    assert_eq!(entry::<Text>(package.unwrap().get().unwrap(), "a").as_str(), "Fish");
}

/// `<Graph size="2"><Node><Node a.b="2"/></Node></Graph>`, given the first child of the middle node.
pub(crate) fn graph(grandchild: u32) -> Vec<u8> {
    let strings = [words(&[8, 28, 0, 5, 10, 12, 14]), b"Node\0size\x002\0a\0b\0".to_vec()].concat();
    let attributes = [4, 0, 0, NONE, 1, 2, 0, 0, NONE, 3, NONE, 1, 0, 0, 4, 2];
    let nodes = [4, 0, 1, 0, 1, 1, 0, 0, 1, 1, grandchild, 0, 2, 1, 0, 0];
    let head = chunk(b"HEAD", &[Word(VERSION), Word(3), Word(0)]);
    file(b"GRPH", &[head, raw(b"STRG", &strings), raw(b"ATTR", &words(&attributes)), raw(b"NODE", &words(&nodes))])
}

#[test]
fn a_graph_has_its_dotted_names_and_places_but_no_cycle() {
    let read = faultless::<GraphDescription>(graph(2));
    let inner = read.root().children().next().unwrap().children().next().unwrap();
    assert_eq!((read.root().attribute("size").unwrap().value(), inner.tag()), ("2", "Node"));
    assert_eq!(inner.attributes().map(|one| (one.name(), one.value())).collect::<Vec<_>>(), [("a.b", "2")]);
    assert_eq!(inner.location().unwrap().byte_offset(), Some(graph(2).len() as u64 - 20));
    assert!(only_fault(graph(1)).message().ends_with("the record 1 is missing or used twice"));
}

fn animation() -> Vec<u8> {
    let [zero, one, two, four] = bits([0.0, 1.0, 2.0, 4.0]);
    let walk = [
        list(b"POSK", 2, &[zero, 1, zero, zero, zero, two, 1, four, two, one]),
        list(b"VISK", 1, &[zero, 0, 0xCDCD_CD00]),
    ];
    let clip = |index, name, tracks: &[Vec<u8>]| {
        chunk(b"CLIP", &[Word(index), Real(0.0), Real(2.0), Part(name), Part(&tracks.concat())])
    };
    // The interpolation 0 is constant.
    let fade = [list(b"ALPK", 2, &[zero, 0, one, two, 1, zero]), list(b"IDXK", 0, &[])];
    file(
        b"ANIM",
        &[chunk(b"HEAD", &[Word(VERSION), Real(0.0), Real(2.0)]), clip(1, b"fade\0", &fade), clip(0, b"walk\0", &walk)],
    )
}

#[test]
fn an_animation_has_its_clips_in_the_order_of_their_indices() {
    let animation = faultless::<Animation>(animation());
    let [walk, fade] = animation.clips() else { panic!() };
    assert_eq!((walk.name(), fade.name()), (Some("walk"), Some("fade")));
    assert_eq!(walk.sample(Channel::Position, 1.0), Some(Sample::Vector(Vec3::new(2.0, 1.0, 0.5))));
    assert_eq!(
        (walk.sample(Channel::Visible, 1.0), fade.sample(Channel::Alpha, 1.0)),
        (Some(Sample::Bool(false)), Some(Sample::Float(1.0)))
    );
}

const CORNERS: [f32; 8] = [0.0, 0.25, 0.5, 0.75, -1.0, -2.0, 3.0, 4.0];

fn atlas() -> Vec<u8> {
    let details = chunk(b"RINF", &[Word(0), Word(2), Word(NONE), Word(NONE), Word(8), Word(0), Part(b"door\0")]);
    file(b"ATLS", &[chunk(b"HEAD", &[Word(VERSION), Word(64), Word(32)]), list(b"RECT", 1, &bits(CORNERS)), details])
}

fn font() -> Vec<u8> {
    let head = raw(
        b"HEAD",
        &words(&[&[VERSION][..], &bits([1.0, 20.0, 15.0, 14.0, 4.0, 0.5, 2.0, 6.0, 9.0, 0.0, 0.0])].concat()),
    );
    let glyph = [&[65][..], &bits(CORNERS), &bits([10.0, 20.0])].concat();
    file(b"FONT", &[head, list(b"GLPH", 1, &glyph), list(b"KERN", 1, &[65, 65, (-2_f32).to_bits()])])
}

#[test]
fn atlases_and_fonts_have_their_rectangles() {
    let areas = (Area::new([0.0, 0.25, 0.5, 0.75]), Area::new([-1.0, -2.0, 3.0, 4.0]));
    let atlas = faultless::<Atlas>(atlas());
    let door = &atlas.rectangles()[atlas.index_of("door").unwrap()];
    assert_eq!(((door.tex_coords, door.coords), door.material_slot, door.texture_slot), (areas, Some(2), None));
    assert_eq!((atlas.texture_size().to_array(), door.texture_size.to_array()), ([64, 32], [8, 0]));

    let Font::Bitmap(font) = &*faultless::<Font>(font()) else { panic!("it is no bitmap font") };
    assert_eq!(((font.glyphs[&'A'].tex_coords, font.glyphs[&'A'].coords), font.metrics.line_height), (areas, 20.0));
    assert_eq!(font.width_of("AA A"), 3.0 * 10.0 + 6.0 + 3.0 * 0.5 - 2.0);
}

#[test]
fn every_cut_is_an_error_and_damage_causes_no_panic() {
    for whole in [whole_package(), graph(2), animation(), atlas(), font()] {
        (4..whole.len()).for_each(|length| assert_eq!(only_fault(&whole[..length]).code(), Code::CORRUPT_FILE));
        survives_damage(&whole);
    }
    let later = file(b"ATLS", &[chunk(b"HEAD", &[Word(u32::from_le_bytes(*b"2.00"))])]);
    assert!(only_fault(later).message().contains("`2.00`"));
}
