//! The files of a texture unit.

use crate::script::syntax::Word;

const FACES: [&str; 6] = ["fr", "bk", "lf", "rt", "up", "dn"];

/// Names are only spelt out as they are loaded, since one line may stand for 256 of them in each of 2,048 units.
pub(in crate::script) enum Pictures {
    /// With none, the graph gives the texture.
    Frames(Vec<Word>),
    /// So many, whose names have numbers.
    FramesOf(Word, usize),
    /// Front, back, left, right, up and down.
    Faces(Vec<Word>),
    /// The same, whose names have suffixes.
    FacesOf(Word),
}

impl Pictures {
    pub(in crate::script) fn are_faces(&self) -> bool {
        matches!(self, Self::Faces(_) | Self::FacesOf(_))
    }

    pub(in crate::script) fn count(&self) -> usize {
        match self {
            Self::Frames(words) | Self::Faces(words) => words.len(),
            Self::FramesOf(_, count) => *count,
            Self::FacesOf(_) => FACES.len(),
        }
    }

    /// Each with the word that stands for it.
    pub(in crate::script) fn names(&self) -> impl Iterator<Item = (String, &Word)> {
        (0..self.count()).map(move |index| match self {
            Self::Frames(words) | Self::Faces(words) => (words[index].to_string(), &words[index]),
            Self::FramesOf(base, _) => (with_suffix(base, index), base),
            Self::FacesOf(base) => (with_suffix(base, FACES[index]), base),
        })
    }

    /// The six files that a name stands for.
    pub(in crate::script) fn faces_of<'a>(name: &str, at: &'a Word) -> [(String, &'a Word); 6] {
        FACES.map(|suffix| (with_suffix(name, suffix), at))
    }

    /// Replaces them with what one name stands for.
    pub(super) fn show(&mut self, file: Word) {
        *self = match self.count() {
            _ if self.are_faces() => Self::FacesOf(file),
            count @ 2.. => Self::FramesOf(file, count),
            _ => Self::Frames(vec![file]),
        };
    }
}

/// `a.png` becomes `a_0.png`.
fn with_suffix(name: &str, suffix: impl std::fmt::Display) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}_{suffix}{ending}")
}
