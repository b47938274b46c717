//! The folder of outputs, which has the shape of the inputs'.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::failed;
use super::tree::{self, Entry};
use crate::cli::failure::{Failure, Result};
use crate::cli::record::Record;
use crate::resource::Code;

pub(in crate::cli) struct Mirror {
    folder: PathBuf,
    real_folder: PathBuf,
    ending: &'static str,
    /// Where the worker writes, so that it leaves no half file behind if it dies.
    drafts: TempDir,
}

impl Mirror {
    /// Makes the folder if need be.
    pub(in crate::cli) fn new(folder: &Path, ending: &'static str, inputs: &[PathBuf]) -> Result<Self> {
        let shown = folder.display();
        let cannot_write = |cause| Failure::Fault(format!("cannot write into the folder `{shown}`: {cause}"));
        let real_folder = fs::create_dir_all(folder).and_then(|()| folder.canonicalize()).map_err(cannot_write)?;
        if inputs.iter().any(|path| tree::is_tree(path) && path.canonicalize().is_ok_and(|real| real == real_folder)) {
            let help = "name a folder of its own for the pictures, which may lie inside that one";
            return Err(Failure::Usage(format!("cannot write into `{shown}`: it is also an input\n  help: {help}")));
        }
        let drafts = TempDir::with_prefix_in(".kulisse-", &real_folder).map_err(cannot_write)?;
        Ok(Self { folder: folder.to_owned(), real_folder, ending, drafts })
    }

    pub(super) fn real_folder(&self) -> &Path {
        &self.real_folder
    }

    pub(super) fn output(&self, name: &Path) -> PathBuf {
        self.folder.join(mirrored(name, self.ending))
    }

    pub(super) fn draft(&self, number: usize) -> PathBuf {
        self.drafts.path().join(format!("{number}.{}", self.ending))
    }

    /// Fails the entries whose output would replace an input, as it can where the inputs lie in this folder.
    pub(super) fn protect(&self, entries: &mut [Entry]) {
        let inputs: HashSet<_> = entries.iter().map(|entry| entry.real.clone()).collect();
        for entry in entries {
            if inputs.contains(&self.real_folder.join(mirrored(&entry.name, self.ending))) {
                let message = format!("cannot write `{}`: it is also an input", self.output(&entry.name).display());
                entry.verdict = Some(Record::new(&[failed(Code::UNWRITABLE_FILE, &entry.path, message)], false));
            }
        }
    }

    /// Puts a draft in its place.
    pub(super) fn keep(&self, number: usize, name: &Path) -> std::result::Result<(), String> {
        let output = self.output(name);
        let kept =
            output.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(self.draft(number), &output));
        kept.map_err(|cause| format!("cannot write `{}`: {cause}", output.display()))
    }
}

/// A file keeps its own ending before the new one, and a folder that ends like an output gains a `_`. So no two meet.
fn mirrored(name: &Path, ending: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in name.components().filter(|part| matches!(part, Component::Normal(_))) {
        if path.to_string_lossy().to_lowercase().trim_end_matches('_').ends_with(&format!(".{ending}")) {
            path.as_mut_os_string().push("_");
        }
        path.push(part);
    }
    path.with_added_extension(ending)
}
