//! Stamps the shader compilers with a hash of their source, so that a cache never serves what other ones made.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const FRONT_ENDS: [&str; 2] = ["src/shader/legacy", "src/shader/wgsl"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in FRONT_ENDS {
        println!("cargo::rerun-if-changed={folder}");
        hash(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=KULISSE_SHADER_STAMP={} {:x}", env!("CARGO_PKG_VERSION"), hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash(child, hasher))
}
