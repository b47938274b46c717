//! `Mesh` objects and their children, as they are listed: most attributes by position, normals by corner.

use half::f16;
use kulisse_resource::Color;
use kulisse_resource::glam::{Affine3A, Vec2, Vec3};

use super::Result;
use super::document::Named;
use super::material::Material;
use super::parser::{Item, Name, Object, Parser, mirrored};
use super::tokens::Tokens;

/// Polygons, as fans of anticlockwise triangles.
#[derive(Default)]
pub(super) struct Faces {
    pub(super) corners: Vec<u32>,
    pub(super) count: usize,
    /// Each face that is no triangle, with its number of triangles.
    pub(super) others: Vec<(u32, u32)>,
}

pub(super) struct SkinWeights {
    pub(super) frame: Name,
    pub(super) inverse_bind: Affine3A,
}

pub(super) enum MaterialUse {
    Own(usize),
    Reference(Name),
}

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) name: Name,
    pub(super) positions: Vec<Vec3>,
    pub(super) faces: Faces,
    pub(super) normals: Option<Vec<Vec3>>,
    /// The normal of each corner, unless that has the number of its position.
    pub(super) normal_corners: Option<Vec<u32>>,
    pub(super) coordinates: [Option<Vec<Vec2>>; 2],
    pub(super) colors: Option<Vec<Color>>,
    pub(super) materials: Vec<MaterialUse>,
    /// The last one also serves the faces after it.
    pub(super) face_materials: Vec<u32>,
    pub(super) bones: Vec<SkinWeights>,
    /// Position, bone and weight.
    pub(super) weights: Vec<(u32, u16, f32)>,
}

/// One attribute among the words of a vertex: Direct3D's type and usage, and which of that usage it is.
type Element = [u32; 3];

const COLOR_TYPE: u32 = 4;
const NORMAL: u32 = 3;
const COORDINATES: u32 = 5;
const COLOR: u32 = 10;

impl<'a, T: Tokens<'a>> Parser<'_, '_, T> {
    pub(super) fn mesh(&mut self, object: &Object, materials: &mut Named<Material>) -> Result<Mesh> {
        let positions = self.list("vertices", 3, Self::vector)?;
        let faces = self.faces("vertices", positions.len())?;
        let mut mesh = Mesh { name: object.name.clone(), positions, faces, ..Mesh::default() };
        self.children(object, |parser, child| {
            match &*child.kind {
                b"meshnormals" => parser.normals(&mut mesh)?,
                b"meshtexturecoords" => parser.coordinates(&mut mesh)?,
                b"meshvertexcolors" => parser.colors(&mut mesh)?,
                b"skinweights" => parser.skin_weights(&mut mesh)?,
                b"decldata" => parser.declared_data(&mut mesh)?,
                b"fvfdata" => parser.flexible_data(&mut mesh)?,
                b"meshmateriallist" => return parser.material_list(child, &mut mesh, materials).map(|()| true),
                _ => return Ok(false),
            }
            parser.close(child).map(|()| true)
        })?;
        Ok(mesh)
    }

    fn faces(&mut self, what: &str, vertices: usize) -> Result<Faces> {
        let count = self.count("faces", 1)?;
        let mut faces = Faces { corners: Vec::with_capacity(3 * count), count, others: Vec::new() };
        for face in 0..count as u32 {
            let (corners, mut fan) = (self.tokens.integer()?, [0; 2]);
            if corners == 3 {
                let [a, b, c] = [self.index(what, vertices)?, self.index(what, vertices)?, self.index(what, vertices)?];
                faces.corners.extend([a, c, b]);
                continue;
            }
            for corner in 0..corners as usize {
                let index = self.index(what, vertices)?;
                if corner >= 2 {
                    faces.corners.extend([fan[0], index, fan[1]]);
                }
                fan[corner.min(1)] = index;
            }
            faces.others.push((face, corners.saturating_sub(2)));
        }
        Ok(faces)
    }

    fn normals(&mut self, mesh: &mut Mesh) -> Result<()> {
        let normals = self.list("normals", 3, |parser| parser.vector().map(Vec3::normalize_or_zero))?;
        let faces = self.faces("normals", normals.len())?;
        let is_by_position =
            normals.len() == mesh.positions.len() && (faces.count == 0 || faces.corners == mesh.faces.corners);
        if is_by_position || (faces.count, &faces.others) == (mesh.faces.count, &mesh.faces.others) {
            (mesh.normals, mesh.normal_corners) = (Some(normals), (!is_by_position).then_some(faces.corners));
        } else {
            self.warn_once("the normals have other faces than their mesh, so smooth ones take their place");
        }
        Ok(())
    }

    fn coordinates(&mut self, mesh: &mut Mesh) -> Result<()> {
        let mut list = self.list("texture coordinates", 2, |parser| parser.reals().map(Vec2::from))?;
        if list.len() != mesh.positions.len() {
            self.warn_once("the mesh has not as many texture coordinates as vertices");
        }
        if let Some(free) = mesh.coordinates.iter_mut().find(|set| set.is_none()) {
            list.resize(mesh.positions.len(), Vec2::ZERO);
            *free = Some(list);
        }
        Ok(())
    }

    fn colors(&mut self, mesh: &mut Mesh) -> Result<()> {
        let colors = mesh.colors.get_or_insert_with(|| vec![Color::WHITE; mesh.positions.len()]);
        for _ in 0..self.count("colours", 5)? {
            let (vertex, [r, g, b, a]) = (self.index("vertices", colors.len())?, self.reals()?);
            colors[vertex as usize] = Color::rgba(r, g, b, a);
        }
        Ok(())
    }

    fn material_list(&mut self, object: &Object, mesh: &mut Mesh, all: &mut Named<Material>) -> Result<()> {
        let count = self.count("materials", 1)?;
        mesh.face_materials = self.list("faces", 1, |parser| parser.index("materials", count.max(1)))?;
        mesh.materials.clear();
        while let Some(item) = self.child(Some(object.name.at))? {
            match item {
                Item::Reference(name) => mesh.materials.push(MaterialUse::Reference(name)),
                Item::Object(child) if child.kind == b"material" => {
                    mesh.materials.push(MaterialUse::Own(all.add(self.material(&child)?, &child, false)));
                }
                Item::Object(other) => self.skip(&other)?,
            }
        }
        if mesh.materials.len() < count {
            self.warn_once("the list has fewer materials than it counts, and the others are white");
        }
        Ok(())
    }

    fn skin_weights(&mut self, mesh: &mut Mesh) -> Result<()> {
        let (frame, bone, first) = (self.string()?, mesh.bones.len() as u16, mesh.weights.len());
        for _ in 0..self.count("weights", 2)? {
            mesh.weights.push((self.index("vertices", mesh.positions.len())?, bone, 0.0));
        }
        for (_, _, weight) in &mut mesh.weights[first..] {
            [*weight] = self.reals()?;
        }
        mesh.bones.push(SkinWeights { frame, inverse_bind: self.matrix()? });
        Ok(())
    }

    fn declared_data(&mut self, mesh: &mut Mesh) -> Result<()> {
        let elements = self.list("elements", 4, |parser| {
            let mut next = || parser.tokens.integer();
            let [kind, _method, usage, number] = [next()?, next()?, next()?, next()?];
            Ok([kind, usage, number])
        })?;
        self.vertex_words(&elements, mesh)
    }

    /// The bits of a flexible vertex format come to the same as a declaration.
    fn flexible_data(&mut self, mesh: &mut Mesh) -> Result<()> {
        let format = self.tokens.integer()?;
        let flagged =
            [(0x10, [2, NORMAL, 0]), (0x20, [0, 4, 0]), (0x40, [COLOR_TYPE, COLOR, 0]), (0x80, [COLOR_TYPE, COLOR, 1])];
        let flagged = flagged.into_iter().filter(|(bit, _)| format & bit != 0).map(|(_, element)| element);
        let first = u32::from(mesh.coordinates[0].is_some());
        let set = |set: u32| [((format >> (16 + 2 * set)) + 1) & 3, COORDINATES, first + set];
        self.vertex_words(&flagged.chain((0..(format >> 8 & 15).min(8)).map(set)).collect::<Vec<_>>(), mesh)
    }

    fn vertex_words(&mut self, elements: &[Element], mesh: &mut Mesh) -> Result<()> {
        let words = self.list("words", 1, |parser| parser.tokens.integer())?;
        let stride: usize = elements.iter().map(|&[kind, ..]| words_in(kind)).sum();
        if stride == 0 || Some(words.len()) != stride.checked_mul(mesh.positions.len()) {
            self.warn_once("the vertex data does not fit its declaration, and is ignored");
            return Ok(());
        }
        let mut start = 0;
        for &[kind, usage, number] in elements {
            let values = words.chunks_exact(stride).map(|vertex| decode(kind, &vertex[start..][..words_in(kind)]));
            match (usage, number as usize) {
                (NORMAL, 0) if mesh.normals.is_none() => {
                    mesh.normals = Some(values.map(|[x, y, z, _]| mirrored([x, y, z]).normalize_or_zero()).collect());
                }
                (COORDINATES, set @ 0..2) if mesh.coordinates[set].is_none() => {
                    mesh.coordinates[set] = Some(values.map(|[u, v, ..]| Vec2::new(u, v)).collect());
                }
                (COLOR, 0) => mesh.colors = Some(values.map(|[r, g, b, a]| Color::rgba(r, g, b, a)).collect()),
                _ => {}
            }
            start += words_in(kind);
        }
        Ok(())
    }
}

fn words_in(kind: u32) -> usize {
    match kind {
        0..=3 => kind as usize + 1,
        7 | 10 | 12 | 16 => 2,
        _ => 1,
    }
}

/// A value of one of Direct3D's vertex types.
fn decode(kind: u32, words: &[u32]) -> [f32; 4] {
    let component = |index: usize| {
        let half = words.get(index / 2).map(|word| (word >> (index % 2 * 16)) as u16);
        let bytes = words[0].to_le_bytes().map(f32::from);
        Some(match kind {
            0..=3 => f32::from_bits(*words.get(index)?),
            COLOR_TYPE => bytes[[2, 1, 0, 3][index]] / 255.0,
            5 => bytes[index],
            8 => bytes[index] / 255.0,
            6 | 7 => (half? as i16).into(),
            9 | 10 => f32::from(half? as i16) / 32767.0,
            11 | 12 => f32::from(half?) / 65535.0,
            15 | 16 => f16::from_bits(half?).into(),
            _ => return None,
        })
    };
    [0, 1, 2, 3].map(|index| component(index).filter(|it| it.is_finite()).unwrap_or(if index == 3 { 1.0 } else { 0.0 }))
}
