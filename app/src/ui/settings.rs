//! A config that is kept in a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::SystemTime;
use std::{fs, io};

use kulisse_resource::config::Config;
use kulisse_resource::{Code, Diagnostic, Diagnostics, Location};

use crate::{Files, save_config};

/// A declared config, and the XML file that it is kept in. A file with a fault is only written when that is asked for.
#[derive(Debug)]
pub struct Settings {
    config: Config,
    /// `None` if the user has no config folder.
    file: Option<PathBuf>,
    warnings: Diagnostics,
    changes: Receiver<Vec<String>>,
    unsaved: BTreeSet<Vec<String>>,
    /// That of the file when `save` last read it.
    seen: Option<Stamp>,
}

/// What a repair of a file changes.
type Stamp = (u64, Option<SystemTime>, fs::Permissions);

impl Settings {
    /// Fills `declared` from a file. What is absent or cannot be read keeps its default.
    pub fn open(declared: Config, file: impl Into<PathBuf>) -> Self {
        Self::new(declared, Some(file.into()))
    }

    /// [`Settings::open`] for a path within the user's config folder. Without such a folder nothing is kept.
    pub fn of_user(declared: Config, file: impl AsRef<Path>) -> Self {
        Self::new(declared, dirs::config_dir().map(|folder| folder.join(file)))
    }

    fn new(mut config: Config, file: Option<PathBuf>) -> Self {
        let warnings = file.as_deref().map(|file| fill(&mut config, file)).unwrap_or_default();
        let (sender, changes) = mpsc::channel();
        config.listen(&[], move |path, node| {
            if node.is_persistent() {
                _ = sender.send(path.iter().map(|&name| name.to_owned()).collect());
            }
        });
        Self { config, file, warnings, changes, unsaved: BTreeSet::new(), seen: None }
    }

    /// The values.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The values, to change them.
    pub fn config_mut(&mut self) -> &mut Config {
        &mut self.config
    }

    /// What is wrong with the file. While there is anything, [`Settings::save`] leaves it alone.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Writes the values that have changed. It costs nothing if none has, or one look at a file that is yet to be mended.
    ///
    /// The file is read again first, so what others have written to it meanwhile stays.
    pub fn save(&mut self) -> io::Result<()> {
        let changes: Vec<_> = self.changes.try_iter().collect();
        let awaits_repair = !self.unsaved.is_empty() && !self.warnings.is_empty();
        let Some(file) = self.file.as_deref().filter(|_| !changes.is_empty() || awaits_repair) else { return Ok(()) };
        let stamp = fs::metadata(file).ok().map(|it| (it.len(), it.modified().ok(), it.permissions()));
        if changes.is_empty() && stamp == self.seen {
            return Ok(());
        }
        self.seen = stamp;
        self.unsaved.extend(changes);
        let mut merged = self.config.clone();
        self.warnings = fill(&mut merged, file);
        if self.warnings.is_empty() {
            for path in &self.unsaved {
                let path: Vec<_> = path.iter().map(String::as_str).collect();
                let copied = self.config.node(&path).and_then(|node| merged.set_text(&path, node.value()));
                copied.map_err(io::Error::other)?;
            }
            write(&merged, file)?;
            self.unsaved.clear();
        }
        Ok(())
    }

    /// Replaces the file with the current values, whatever it holds. The old one is copied to its name with `.old`.
    pub fn overwrite(&mut self) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        if file.is_file() {
            let failed = |error| io::Error::other(format!("cannot keep a copy of `{}`: {error}", file.display()));
            fs::copy(file, file.with_added_extension("old")).map_err(failed)?;
        }
        write(&Config::new(self.config.root().clone()), file)?;
        (self.warnings, self.unsaved) = Default::default();
        Ok(())
    }
}

fn fill(config: &mut Config, file: &Path) -> Diagnostics {
    let mut warnings = Diagnostics::new();
    if file.try_exists().is_ok_and(|exists| !exists) {
        return warnings;
    }
    let content = Files::new().read(file);
    let mut faults = content.diagnostics().clone();
    match content.get() {
        _ if faults.has_errors() => {}
        Some(stored) => faults.extend(config.fill_from(stored).unwrap_or_else(Diagnostics::from)),
        None => faults.push(
            Diagnostic::error(Code::WRONG_KIND, "this is no config").at(Location::file(file.display().to_string())),
        ),
    }
    warnings.extend(faults.into_iter().map(Diagnostic::into_warning));
    warnings
}

fn write(config: &Config, file: &Path) -> io::Result<()> {
    // If this fails, so does saving, and says why.
    _ = file.parent().map(fs::create_dir_all);
    save_config(config, file)
}
