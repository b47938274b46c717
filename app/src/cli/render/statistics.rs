//! What `kulisse render --statistics` prints.

use crate::Files;
use crate::cli::failure::Result;
use crate::cli::terminal::print;
use crate::render_vk::{PassStatistics, Statistics, VulkanRenderer};

/// Those of the last picture.
pub(super) struct Costs {
    frame: Statistics,
    passes: Vec<PassStatistics>,
}

impl Costs {
    pub(super) fn of(renderer: &VulkanRenderer) -> Self {
        Self { frame: renderer.statistics(), passes: renderer.pass_statistics().to_vec() }
    }

    pub(super) fn print(&self, files: &Files) -> Result {
        let Statistics { draws, instances, triangles, uploaded_bytes, allocated_bytes, reserved_bytes, .. } =
            self.frame;
        print(format_args!("shaders compiled: {}", files.shaders.compiled()))?;
        print(format_args!("shaders reused: {}", files.shaders.reused()))?;
        print(format_args!("draws: {draws}\ninstances: {instances}\ntriangles: {triangles}"))?;
        print(format_args!("uploaded: {uploaded_bytes} bytes"))?;
        print(format_args!("memory: {allocated_bytes} bytes, in blocks of {reserved_bytes}"))?;
        print(format_args!("\n{:<16}{:>8}{:>12}{:>10}", "pass", "draws", "triangles", "GPU ms"))?;
        self.passes.iter().try_for_each(|PassStatistics { label, draws, triangles, gpu_time, .. }| {
            let time = gpu_time.map_or("-".to_owned(), |time| format!("{:.3}", time.as_secs_f64() * 1e3));
            print(format_args!("{label:<16}{draws:>8}{triangles:>12}{time:>10}"))
        })
    }
}
