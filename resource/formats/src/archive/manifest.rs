//! The manifest of a `.kpkg`: its format version, and the size and the checksum of every other file.

use std::collections::{BTreeMap, BTreeSet};

use kulisse_resource::value::{self, ValueError};
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Diagnostic, File, LoadContext};

use super::Archive;
use crate::fault::{check_version, damaged};
use crate::xml::{self, start_tag};

pub(crate) const NAME: &str = "kulisse-manifest.xml";
const VERSION: u32 = 1;

#[derive(Default)]
pub(crate) struct Manifest {
    /// Each with its size and its CRC-32.
    pub(crate) files: BTreeMap<String, (u64, u32)>,
    pub(crate) mounts: BTreeSet<String>,
    /// Further names, each with the file that it stands for. A search must not take the two for different files.
    pub(crate) aliases: BTreeMap<String, String>,
}

impl Manifest {
    pub(super) fn read(file: &File, context: &mut LoadContext<'_>) -> Result<Self, Diagnostic> {
        xml::read(file, context, |root, context| {
            let version = root.required_value("version", value::unsigned, context).unwrap_or(VERSION);
            check_version("archive", version, VERSION)?;
            let mut manifest = Self::default();
            for child in root.children_among(&["Alias", "File", "Mount"], context) {
                if child.tag() == "Mount" {
                    manifest.mounts.extend(child.required_value("name", mount_name, context));
                    continue;
                }
                let name = child.required("name", context).map(|name| name.value().to_owned());
                if child.tag() == "Alias" {
                    manifest.aliases.extend(name.zip(child.required("of", context).map(|of| of.value().to_owned())));
                    continue;
                }
                let size = child.required_value(
                    "size",
                    |text| text.parse().map_err(|_| ValueError::new("a size", text)),
                    context,
                );
                manifest.files.extend(name.zip(size.zip(child.required_value("crc32", value::bit_mask, context))));
            }
            Ok(manifest)
        })?
    }

    /// The directory of a zip file has no checksum of its own, so it is held against this.
    pub(super) fn check(&self, archive: &Archive) -> Result<(), Diagnostic> {
        self.files.iter().try_for_each(|(name, facts)| match archive.facts(name) {
            Some(found) if found == *facts => Ok(()),
            Some(_) => {
                Err(damaged("archive", format_args!("`{name}` has another size or checksum than its manifest says")))
            }
            None => Err(damaged("archive", format_args!("`{name}` is in its manifest, but not in its directory"))),
        })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.aliases.keys())
    }

    pub(crate) fn to_xml(&self) -> String {
        let mounts = self.mounts.iter().map(|name| start_tag("Mount", [("name", name)]));
        let files = self.files.iter().map(|(name, (size, sum))| {
            start_tag("File", [("name", name.clone()), ("size", size.to_string()), ("crc32", format!("{sum:#010x}"))])
        });
        let aliases = self.aliases.iter().map(|(name, of)| start_tag("Alias", [("name", name), ("of", of)]));
        let lines: String = mounts.chain(files).chain(aliases).map(|tag| format!("  {tag}/>\n")).collect();
        format!("<Manifest version=\"{VERSION}\">\n{lines}</Manifest>\n")
    }
}

fn mount_name(text: &str) -> Result<String, ValueError> {
    VirtualPath::is_mount_name(text)
        .then(|| text.to_owned())
        .ok_or_else(|| ValueError::new("the name of a mount", text))
}
