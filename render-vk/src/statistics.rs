//! What a frame cost.

use std::time::Duration;

/// Counts and times of one drawn frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Draw calls. A draw without instances, faces or area makes none.
    pub draws: u32,
    /// Instances in all draw calls.
    pub instances: u64,
    /// Triangles in all instances, before faces are culled.
    pub triangles: u64,
    /// Bytes of rows, order, meshes and textures that went to the device.
    pub uploaded_bytes: u64,
    /// Time spent checking, uploading and recording; not compiling pipelines, submitting or waiting.
    pub record_time: Duration,
}
