//! The SPIR-V in an archive, for use outside it.

use std::io;

use kulisse_resource::Limits;
use kulisse_resource::shader::ShaderCache;
use kulisse_resource::vfs::FileSystem;

use super::Archive;
use crate::shader::cache::FOLDER;

impl Archive {
    /// Adds the shaders that were compiled for this archive to a cache.
    ///
    /// With that, a folder which this release has packed loads without a compiler, until one of its shaders is edited.
    pub fn lend_shaders(&self, cache: &ShaderCache, limits: &Limits) -> io::Result<()> {
        for name in self.list(FOLDER)? {
            let records = self.read(&format!("{FOLDER}/{name}"), limits.file_bytes)?;
            cache.with_entry(&name, |entry| entry.extend_from_slice(&records));
        }
        Ok(())
    }
}
