//! Bounds on what content may ask for.

use std::fmt::Display;

use crate::value::Keyword;
use crate::{Code, Diagnostic};

/// How large content may be. The defaults lie far above real content; past a limit, loading is refused at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one file. Default: 1 GiB.
    pub file_bytes: u64,
    /// Files that one load may draw in, as often as each is named. Default: 100,000.
    pub files: u32,
    /// Bytes that one file may decode to, and of attribute text that one spawn may copy. Default: 1 GiB.
    pub decoded_bytes: u64,
    /// Bytes that the files of one load may have and decode to in all, as often as each is loaded. Default: 64 GiB.
    pub loaded_bytes: u64,
    /// Bytes that one load may take out of an archive, beyond 100 times the archive's own size. Default: 128 MiB.
    pub unpacked_bytes: u64,
    /// Pixels along one side of an image. Default: 16,384.
    pub image_side: u32,
    /// Levels of elements within elements, and of nodes within nodes in a model or a scene. Default: 2,048.
    pub nesting: u32,
    /// Elements in a file, and nodes in a model or a scene after instances and references are expanded.
    /// Default: 8,000,000.
    pub nodes: u32,
    /// Bytes in the source of one shader, with its includes and after its macros are expanded. Default: 1 MiB.
    pub shader_bytes: u32,
    /// Levels of brackets, operators and statements within each other in a shader. Default: 128.
    pub shader_nesting: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 1 << 30,
            files: 100_000,
            decoded_bytes: 1 << 30,
            loaded_bytes: 64 << 30,
            unpacked_bytes: 128 << 20,
            image_side: 16_384,
            nesting: 2_048,
            nodes: 8_000_000,
            shader_bytes: 1 << 20,
            shader_nesting: 128,
        }
    }
}

crate::keywords! {
    /// A field of [`Limits`].
    #[non_exhaustive]
    pub enum Limit {
        /// [`Limits::file_bytes`].
        FileBytes = "file_bytes",
        /// [`Limits::files`].
        Files = "files",
        /// [`Limits::decoded_bytes`].
        DecodedBytes = "decoded_bytes",
        /// [`Limits::loaded_bytes`].
        LoadedBytes = "loaded_bytes",
        /// [`Limits::unpacked_bytes`].
        UnpackedBytes = "unpacked_bytes",
        /// [`Limits::image_side`].
        ImageSide = "image_side",
        /// [`Limits::nesting`].
        Nesting = "nesting",
        /// [`Limits::nodes`].
        Nodes = "nodes",
        /// [`Limits::shader_bytes`].
        ShaderBytes = "shader_bytes",
        /// [`Limits::shader_nesting`].
        ShaderNesting = "shader_nesting",
    }
}

impl Limit {
    /// The error for content that goes past this limit, still without a location. It names the field to raise.
    ///
    /// ```
    /// let error = kulisse_resource::Limit::Nodes.refusal("the maze has 9 rooms");
    /// assert_eq!(error.message(), "the maze has 9 rooms (`Limits::nodes`)");
    /// ```
    pub fn refusal(self, cause: impl Display) -> Diagnostic {
        Diagnostic::error(Code::LIMIT, format!("{cause} (`Limits::{}`)", self.keyword()))
    }
}
