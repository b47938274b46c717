//! Stable names for kinds of fault.

use std::fmt;

/// The kind of a fault, under a name that never changes, such as `unknown-attribute`.
///
/// Loaders and node types from other crates make their own with [`Code::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code(&'static str);

macro_rules! codes {
    ($($(#[$doc:meta])* $constant:ident = $name:literal,)*) => {
        impl Code {
            $($(#[$doc])* pub const $constant: Self = Self($name);)*

            /// Every code that Kulisse itself reports.
            pub const BUILT_IN: &'static [Self] = &[$(Self::$constant),*];
        }
    };
}

codes! {
    /// A file does not exist or cannot be read.
    UNREADABLE_FILE = "unreadable-file",
    /// An output cannot be written.
    UNWRITABLE_FILE = "unwritable-file",
    /// A path is malformed or leads out of its mount.
    BAD_PATH = "bad-path",
    /// No loader recognises a file.
    UNKNOWN_FORMAT = "unknown-format",
    /// A binary file or a model breaks the rules of its format.
    CORRUPT_FILE = "corrupt-file",
    /// XML is not well-formed.
    BAD_XML = "bad-xml",
    /// A material script breaks the rules of its syntax.
    BAD_SCRIPT = "bad-script",
    /// A shader does not compile, or two do not fit each other.
    BAD_SHADER = "bad-shader",
    /// Content uses something that Kulisse does not implement, or whose cargo feature is off.
    UNSUPPORTED = "unsupported",
    /// Content is larger than the [`Limits`](crate::Limits) allow.
    LIMIT = "limit",
    /// Loading was [cancelled](crate::Progress::cancel).
    CANCELLED = "cancelled",
    /// A tag is not known.
    UNKNOWN_TAG = "unknown-tag",
    /// An attribute is not known.
    UNKNOWN_ATTRIBUTE = "unknown-attribute",
    /// A required attribute is absent.
    MISSING_ATTRIBUTE = "missing-attribute",
    /// A value does not parse or is out of range.
    BAD_VALUE = "bad-value",
    /// Two things have one id.
    DUPLICATE_ID = "duplicate-id",
    /// A resource id names nothing.
    MISSING_RESOURCE = "missing-resource",
    /// A node path names nothing.
    MISSING_NODE = "missing-node",
    /// A node path was only found by looking in enclosing namespaces.
    OUTER_NAMESPACE = "outer-namespace",
    /// An id names the wrong kind of node or resource.
    WRONG_KIND = "wrong-kind",
    /// Something contains itself.
    CYCLE = "cycle",
    /// No camera draws some geometry: it has no camera or no material, or lies out of sight.
    NOT_DRAWN = "not-drawn",
    /// A controller has no timeline to follow.
    NO_TIMELINE = "no-timeline",
    /// No program reads a texture that is current for some geometry.
    IGNORED_TEXTURE = "ignored-texture",
    /// The keys of a controller change nothing that is seen.
    IGNORED_KEYS = "ignored-keys",
    /// A node has an anchor, but lies in no overlay.
    IGNORED_ANCHOR = "ignored-anchor",
    /// A length or an angle in radians was probably meant as degrees.
    LOOKS_LIKE_DEGREES = "looks-like-degrees",
    /// A font lacks a character of a text.
    MISSING_GLYPH = "missing-glyph",
    /// The texture of a model cannot be read, so a placeholder is drawn.
    MISSING_TEXTURE = "missing-texture",
    /// A model has no node of a name that a skin, a clip or a graph uses.
    MISSING_JOINT = "missing-joint",
    /// A model has no clip of this name.
    MISSING_CLIP = "missing-clip",
    /// The rotation keys of a .x file are no quaternions.
    LOOKS_LIKE_AXIS_ANGLE = "looks-like-axis-angle",
    /// A model needs a light, and none is current.
    NO_LIGHT = "no-light",
}

impl Code {
    /// A code of your own. Use lower case and hyphens.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The name, as `kulisse check --allow` takes it.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
