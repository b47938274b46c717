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
    /// Bytes of all buffers and images when it was submitted.
    pub allocated_bytes: u64,
    /// Bytes of the blocks of device memory in which those lay.
    pub reserved_bytes: u64,
}

/// One of a frame's passes, or a step that the renderer takes around them, such as `uploads` or `tone mapping`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassStatistics {
    /// A pass's own [label](kulisse_resource::render::Pass::label), or the name of the step.
    pub label: &'static str,
    /// Its share of [`Statistics::draws`].
    pub draws: u32,
    /// Its share of [`Statistics::triangles`].
    pub triangles: u64,
    /// From when the device finished the one before until it finished this; `None` if the queue has no clock.
    pub gpu_time: Option<Duration>,
}
