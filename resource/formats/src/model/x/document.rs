//! The objects of a file, with their references still open.

use foldhash::HashMap;
use kulisse_resource::glam::Affine3A;
use kulisse_resource::{Limit, LoadContext};

use super::Result;
use super::animation::AnimationSet;
use super::material::Material;
use super::mesh::Mesh;
use super::parser::{Item, Name, Object, Parser};
use super::tokens::Tokens;

#[derive(Clone)]
pub(super) enum Child {
    Frame(usize),
    Mesh(usize),
    Reference(Name),
}

pub(super) struct Frame {
    pub(super) name: Name,
    pub(super) matrix: Affine3A,
    pub(super) children: Vec<Child>,
}

/// Objects of one kind, which references find by name or by GUID.
pub(super) struct Named<T> {
    pub(super) all: Vec<T>,
    by_name: HashMap<Vec<u8>, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { all: Vec::new(), by_name: HashMap::default() }
    }
}

impl<T> Named<T> {
    /// Of two with one name the first counts, unless the second stands at the top of the file.
    pub(super) fn add(&mut self, value: T, object: &Object, is_at_top: bool) -> usize {
        let names =
            [object.name.bytes.clone()].into_iter().chain(object.guid.as_deref().map(<[u8]>::to_ascii_lowercase));
        for name in names.filter(|name| !name.is_empty()) {
            let index = self.by_name.entry(name).or_insert(self.all.len());
            *index = if is_at_top { self.all.len() } else { *index };
        }
        self.all.push(value);
        self.all.len() - 1
    }

    pub(super) fn find(&self, name: &Name) -> Option<usize> {
        self.by_name.get(&name.bytes).copied()
    }
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) top: Vec<Child>,
    pub(super) frames: Named<Frame>,
    pub(super) meshes: Named<Mesh>,
    pub(super) materials: Named<Material>,
    pub(super) sets: Vec<AnimationSet>,
    /// The last that was declared.
    pub(super) ticks_per_second: Option<u32>,
}

pub(super) fn read<'a>(tokens: impl Tokens<'a>, context: &mut LoadContext<'_>) -> Result<Document> {
    let mut parser = Parser::new(tokens, context);
    // A decimal comma shifts all values after it, so the fault shows elsewhere.
    objects(&mut parser).map_err(|error| parser.tokens.decimal_comma().unwrap_or(error))
}

fn objects<'a>(parser: &mut Parser<'_, '_, impl Tokens<'a>>) -> Result<Document> {
    let (deepest, mut document, mut open) = (parser.context.limits().nesting, Document::default(), Vec::<usize>::new());
    loop {
        let parent = open.last().copied();
        let child = match parser.child(parent.map(|frame| document.frames.all[frame].name.at))? {
            None if open.pop().is_none() => return Ok(document),
            None => continue,
            Some(Item::Reference(name)) => Some(Child::Reference(name)),
            Some(Item::Object(object)) => document.add(&object, parent, parser)?,
        };
        if let Some(Child::Frame(frame)) = child {
            open.push(frame);
            if open.len() > deepest as usize {
                let message = format!("frames are nested more than {deepest} levels deep");
                return Err(Limit::Nesting.refusal(message).at(parser.here()));
            }
        }
        parent.map_or(&mut document.top, |frame| &mut document.frames.all[frame].children).extend(child);
    }
}

impl Document {
    /// Reads an object to its end, unless it is a frame.
    fn add<'a>(
        &mut self,
        object: &Object,
        parent: Option<usize>,
        parser: &mut Parser<'_, '_, impl Tokens<'a>>,
    ) -> Result<Option<Child>> {
        match (&*object.kind, parent) {
            (b"frame", _) => {
                let frame = Frame { name: object.name.clone(), matrix: Affine3A::IDENTITY, children: Vec::new() };
                return Ok(Some(Child::Frame(self.frames.add(frame, object, false))));
            }
            (b"mesh", _) => {
                let mesh = parser.mesh(object, &mut self.materials)?;
                return Ok(Some(Child::Mesh(self.meshes.add(mesh, object, parent.is_none()))));
            }
            (b"material", _) => _ = self.materials.add(parser.material(object)?, object, parent.is_none()),
            (b"frametransformmatrix", Some(frame)) => {
                self.frames.all[frame].matrix = parser.matrix()?;
                parser.close(object)?;
            }
            (b"animtickspersecond", _) => {
                match parser.tokens.integer()? {
                    0 => parser.warn_once("a rate of 0 ticks a second is ignored"),
                    rate => self.ticks_per_second = Some(rate),
                }
                parser.close(object)?;
            }
            (b"animationset", _) => self.sets.push(parser.animation_set(object, self.ticks_per_second)?),
            (b"animation", _) => {
                let animation = parser.animation(object)?;
                match self.sets.last_mut().filter(|set| set.name.bytes.is_empty()) {
                    Some(set) => set.animations.push(animation),
                    None => self.sets.push(AnimationSet { animations: vec![animation], ..AnimationSet::default() }),
                }
            }
            _ => parser.skip(object)?,
        }
        Ok(None)
    }
}
