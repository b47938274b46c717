//! Takes the values of a loaded tree into a declared one.

use super::{ConfigNode, Kept};
use crate::{Code, Diagnostic, Diagnostics};

#[derive(Default)]
pub(super) struct Filling<'a> {
    path: Vec<&'a str>,
    pub(super) changed: Vec<Vec<&'a str>>,
    pub(super) warnings: Diagnostics,
}

impl<'a> Filling<'a> {
    pub(super) fn fill(&mut self, declared: &mut ConfigNode, loaded: &'a ConfigNode) {
        declared.kept = Kept::default();
        match declared.hint().admit(loaded.value()) {
            Ok(value) => self.changed.extend(declared.set(value).then(|| self.path.clone())),
            Err(cause) => {
                declared.kept.value = true;
                let message = format!("`{}` stays `{}`: {cause}", declared.name(), declared.value());
                self.warn(loaded, message, cause.help());
            }
        }

        let is_current = declared.version().is_none_or(|version| loaded.version() == Some(version));
        let earlier = declared.earlier.iter().find(|(version, _)| loaded.version() == Some(version));
        if !is_current && earlier.is_none() && !loaded.children().is_empty() {
            declared.kept.children = true;
            let version =
                loaded.version().map_or("no version".to_owned(), |version| format!("the version `{version}`"));
            let message = format!("the children of `{}` are skipped: it has {version}", declared.name());
            return self.warn(loaded, message, None);
        }
        for child in &mut declared.children {
            let counts = is_current || earlier.is_some_and(|(_, names)| names.iter().any(|name| name == child.name()));
            if let Some(stored) = loaded.child(child.name()).filter(|_| counts) {
                self.path.push(stored.name());
                self.fill(child, stored);
                self.path.pop();
            }
        }
    }

    fn warn(&mut self, loaded: &ConfigNode, message: String, help: Option<&str>) {
        let warning = Diagnostic::warning(Code::BAD_VALUE, message).with_help(help.map(str::to_owned));
        self.warnings.push(warning.at(loaded.location.clone()));
    }
}
