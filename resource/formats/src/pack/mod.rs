//! Makes a `.kpkg` of a package.
//!
//! Every file keeps its path, and `package.xml` its text, except for the entries of models, and of images that are
//! converted or gain a variant. So the loader knows nothing of packing: it chooses by the same conditions.

mod entry;
mod muted;
mod writer;

use std::collections::HashSet;
use std::io::{Seek, Write};

use kulisse_resource::shader::ShaderCache;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Diagnostic, Diagnostics, File, LoadContext};

use self::entry::Packed;
use self::writer::Writer;
use crate::archive::{self, PACKAGE, ROOT};
use crate::format::Format;
use crate::package::listing::{Kind, Listing};
use crate::package::{self, workers};
use crate::shader::cache::FOLDER as SHADERS;
use crate::xml::{self, Edits, Element};

/// The entries that are converted side by side, and held in memory until they are written.
const BATCH: usize = 64;

/// What [`pack`] adds to a package.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// Gives each uncompressed image a variant with mipmaps in BC1, or in BC3 if it has alpha.
    pub bc_variants: bool,
}

/// Writes the package in the file `package` as a `.kpkg`, with every conditional variant, and returns the warnings.
///
/// The same input gives the same bytes. `context` lends its loaders, mounts, limits and progress; each entry is a
/// step. After an error, which holds every fault that was found, what was written is of no use.
///
/// ```
/// # use kulisse_formats::{PackOptions, pack};
/// # use kulisse_resource::{*, vfs::*};
/// let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
/// kulisse_formats::register(&mut loaders);
/// vfs.mount("ui", EmbeddedFiles::from_iter([("package.xml", "<Package id='ui'><Text id='title'/></Package>")]));
/// let mut context = LoadContext::new(&loaders, &vfs);
///
/// let mut archive = std::io::Cursor::new(Vec::new());
/// pack(&"ui:/package.xml".parse()?, &PackOptions::default(), &context, &mut archive)?;
/// let loaded = context.load(&File::new("ui.kpkg", archive.into_inner()))?;
/// assert_eq!(loaded.get::<Package>().unwrap().entries()[0].id, "title");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pack(
    package: &VirtualPath,
    options: &PackOptions,
    context: &LoadContext<'_>,
    writer: impl Write + Seek,
) -> Result<Diagnostics, Diagnostics> {
    // Under a mount of its own, the package's files are told from those that it names by another.
    let mut vfs = context.vfs().clone();
    vfs.link(ROOT, package.folder()).map_err(|cycle| Diagnostic::error(Code::CYCLE, cycle.to_string()))?;
    // Blocks stay blocks, whatever this machine could sample.
    let context = context.fork_with_mounts(&vfs).with_capabilities(context.capabilities().clone().with_all(true));
    // An empty cache ends up with the shaders of this package, and no others.
    let mut context = context.with_shader_cache(ShaderCache::new());

    let mut packer = Packer { options, writer: Writer::new(writer), packages: HashSet::new(), entries: 0 };
    let outcome = archive::path(package.file_name()).and_then(|path| context.read(&path)).and_then(|file| {
        if Format::of(&file) != Some(Format::Package) {
            let error = Diagnostic::error(Code::WRONG_KIND, "only a folder with a `package.xml` can be packed");
            return Err(error.at(file.location()));
        }
        packer.package(&file, PACKAGE, &mut context)?;
        let mut shaders = context.shader_cache().entries().into_iter();
        shaders.try_for_each(|(name, bytes)| packer.writer.add(&format!("{SHADERS}/{name}"), &bytes, true))
    });
    let mut diagnostics = context.take_diagnostics();
    diagnostics.extend(outcome.and_then(|()| packer.writer.finish()).err());
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(diagnostics) }
}

struct Packer<'a, W: Write + Seek> {
    options: &'a PackOptions,
    writer: Writer<W>,
    packages: HashSet<String>,
    /// Numbers the entries, for the names of converted files.
    entries: usize,
}

impl<W: Write + Seek> Packer<'_, W> {
    fn package(&mut self, file: &File, name: &str, context: &mut LoadContext<'_>) -> Result<(), Diagnostic> {
        context.enter(file.path(), file.location(), |context| {
            if !self.packages.insert(name.to_owned()) {
                return Ok(());
            }
            let mut edits = Edits::default();
            xml::read(file, context, |root, context| {
                package::begin(root, file, context);
                self.contents(root, file, &mut edits, context)
            })??;
            self.writer.add(name, edits.apply(file.source().text()).as_bytes(), true)
        })
    }

    fn contents(
        &mut self,
        package: Element<'_>,
        file: &File,
        edits: &mut Edits,
        context: &mut LoadContext<'_>,
    ) -> Result<(), Diagnostic> {
        let entries = Listing::read(package, context).entries.into_iter().filter(|entry| entry.kind != Kind::Text);
        let (inline, filed): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.kind == Kind::Package && entry.element.attribute("fileName").is_none());
        context.progress().expect(filed.len());

        for batch in filed.chunks(BATCH) {
            let jobs = (self.entries..).zip(batch).map(|job| (job, context.fork())).collect();
            self.entries += batch.len();
            let options = self.options;
            let packed = workers::run(jobs, context, |(number, &listed), context| {
                entry::pack(listed, number, file, options, context)
            })?;
            for (listed, packed) in batch.iter().zip(packed) {
                self.store(listed.element, packed, edits, context)?;
            }
        }
        for entry in inline {
            context
                .enter(None, entry.element.location(), |context| self.contents(entry.element, file, edits, context))?;
        }
        Ok(())
    }

    fn store(
        &mut self,
        element: Element<'_>,
        packed: Packed,
        edits: &mut Edits,
        context: &mut LoadContext<'_>,
    ) -> Result<(), Diagnostic> {
        packed.copies.iter().try_for_each(|path| self.writer.copy(path, context))?;
        for made in &packed.made {
            let name = self.writer.name_of(&made.path);
            self.writer.add(&name, &made.bytes, made.may_deflate)?;
        }
        packed.xml.into_iter().for_each(|xml| edits.replace(element.range(), xml));
        if let Some((file, path)) = packed.package.as_ref().and_then(|file| Some((file, file.path()?))) {
            let name = self.writer.name_of(path);
            self.package(file, &name, context)?;
        }
        Ok(())
    }
}
