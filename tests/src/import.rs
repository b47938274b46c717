//! Loads one model and reports the time as assimp does, for `kulisse-suite import`.
//!
//! Like assimp's command line it holds all the importers and no renderer, since a program's code counts as its memory.

#![forbid(unsafe_code)]
#![allow(clippy::print_stdout, reason = "the time is its output")]

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use kulisse_resource::vfs::{Folder, Vfs, VirtualPath};
use kulisse_resource::{LoadContext, Loaders, Model, ModelOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::path::absolute(PathBuf::from(std::env::args_os().nth(1).ok_or("usage: kulisse-import FILE")?))?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or("that is no file")?;
    let (mut loaders, mut vfs, mut options) = (Loaders::new(), Vfs::new(), ModelOptions::default());
    kulisse_formats::register(&mut loaders);
    vfs.mount("input", Folder::new(folder));
    options.reads_textures = false;
    let path = VirtualPath::new("input", &name.to_string_lossy())?;

    let start = Instant::now();
    let resource = LoadContext::new(&loaders, &vfs).with_model_options(options).load_path(&path)?;
    let time = start.elapsed();
    resource.get::<Model>().ok_or("that is no model")?;
    println!("import took approx. {} seconds", time.as_secs_f64());
    Ok(())
}
