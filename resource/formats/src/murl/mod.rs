//! The vendor's binary files: `.murlpkg`, and the `.murl` resources that it holds or that stand alone.

mod animation;
mod chunks;
mod graph;
mod package;
mod sprites;

use kulisse_resource::{Diagnostic, File, LoadContext, Resource};

use self::chunks::Chunks;
use crate::fault::unsupported;

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
    let refuse = |what: &str| {
        let help = "its layout is not published; use the file that it was made from".to_owned();
        Err(unsupported(format_args!("a binary Murl {what} (.murl)")).with_help(help))
    };
    let chunks = || Chunks::of_file(file);
    match file.bytes().get(8..12) {
        Some(b"RPKG") | None => package::read(&chunks()?, file, context).map(Resource::new),
        Some(b"GRPH") => graph::read(&chunks()?, file, context.limits()).map(Resource::new),
        Some(b"ANIM") => animation::read(&chunks()?).map(Resource::new),
        Some(b"ATLS") => sprites::atlas(&chunks()?).map(Resource::new),
        Some(b"FONT") => sprites::font(&chunks()?).map(Resource::new),
        Some(b"IMGS") => refuse("image"),
        Some(b"MESH") => refuse("mesh"),
        Some(b"SHDR") => refuse("shader"),
        Some(other) => refuse(&format!("resource of the kind `{}`", other.escape_ascii())),
    }
}
