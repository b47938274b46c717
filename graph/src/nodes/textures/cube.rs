//! The attributes that name one image, or the six faces of a cube.

use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, Diagnostic, Handle, Image, Library};

use crate::field;
use crate::node::definition::Images;
use crate::node::{Declaration, Field};

const FACES: [&str; 6] = [
    "imageResourceIdPosX",
    "imageResourceIdNegX",
    "imageResourceIdPosY",
    "imageResourceIdNegY",
    "imageResourceIdPosZ",
    "imageResourceIdNegZ",
];

#[derive(Clone, Default)]
pub(in crate::nodes) struct CubeImages {
    /// It takes the place of the faces.
    pub(in crate::nodes) whole: Option<Handle<Image>>,
    faces: [Option<Handle<Image>>; 6],
}

impl CubeImages {
    pub(in crate::nodes) fn declare_faces(node: &mut Declaration<Self>) {
        let faces: [Field<Self, _>; 6] = [
            field!(faces[0]),
            field!(faces[1]),
            field!(faces[2]),
            field!(faces[3]),
            field!(faces[4]),
            field!(faces[5]),
        ];
        for (name, face) in FACES.into_iter().zip(faces) {
            node.attribute(name, face, "The face on that side.");
        }
    }

    pub(in crate::nodes) fn images(&self) -> Option<Images> {
        let faces = || {
            let [a, b, c, d, e, f] = self.faces;
            Some(Images::Faces([a?, b?, c?, d?, e?, f?]))
        };
        self.whole.map(Images::One).or_else(faces)
    }

    pub(in crate::nodes) fn check_faces(&self, tag: &str, library: &Library) -> Option<Diagnostic> {
        if self.whole.is_some() {
            return None;
        } else if let Some(lacking) = self.faces.iter().position(Option::is_none) {
            let message = || format!("<{tag}> needs `{}`, as it has other faces", FACES[lacking]);
            return self
                .faces
                .iter()
                .any(Option::is_some)
                .then(|| Diagnostic::error(Code::MISSING_ATTRIBUTE, message()));
        }
        let shape = |face: Option<Handle<Image>>| {
            library.get(face?).map(Image::layout).map(|it| (it.width, it.height, it.format))
        };
        let first = shape(self.faces[0]).map(|(width, _, format)| (width, width, format));
        let (name, odd) = FACES.into_iter().zip(self.faces.map(shape)).find(|&(_, shape)| shape != first)?;
        let (width, height, format) = odd?;
        let message = format!(
            "the faces must be squares of one size and format, but `{name}` is {width}x{height} in {}",
            format.keyword()
        );
        Some(Diagnostic::error(Code::BAD_VALUE, message))
    }
}
