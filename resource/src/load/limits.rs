//! Bounds on what content may ask for.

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
    /// Pixels along one side of an image. Default: 16,384.
    pub image_side: u32,
    /// Levels of elements within elements, and of nodes within nodes. Default: 2,048.
    pub nesting: u32,
    /// Nodes in a scene, after instances and references are expanded. Default: 8,000,000.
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
            image_side: 16_384,
            nesting: 2_048,
            nodes: 8_000_000,
            shader_bytes: 1 << 20,
            shader_nesting: 128,
        }
    }
}
