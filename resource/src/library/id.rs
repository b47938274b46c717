//! The spellings of a resource id.

/// The one spelling under which the library files `written`, when it stands in `package`: `package:id`.
///
/// `ui:logo` and `/ui/logo` are absolute; `logo`, `inner/logo` and `../logo` are relative to `package`.
pub(super) fn canonical(written: &str, package: &str) -> String {
    let written = written.trim();
    let is_absolute = written.starts_with('/') || written.contains(':');
    let base = if is_absolute { "" } else { package };
    let mut segments = Vec::new();
    for segment in base.split(':').chain(written.split([':', '/'])) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => _ = segments.pop(),
            name => segments.push(name),
        }
    }
    segments.join(":")
}

/// Whether a canonical id lies in a package or in one of its sub-packages.
pub(super) fn lies_in(id: &str, package: &str) -> bool {
    id.strip_prefix(package).is_some_and(|rest| rest.starts_with(':'))
}

/// The package part of a canonical id.
pub(super) fn package_of(id: &str) -> &str {
    id.rsplit_once(':').map_or("", |(package, _)| package)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_resource() {
        for written in ["ui:logo", "/ui/logo", "logo", " logo ", "./logo", "../ui/logo"] {
            assert_eq!(canonical(written, "ui"), "ui:logo", "{written}");
        }
        for written in ["ui:inner:logo", "/ui/inner/logo", "inner/logo"] {
            assert_eq!(canonical(written, "ui"), "ui:inner:logo", "{written}");
        }
        assert_eq!(canonical("../logo", "ui:inner"), "ui:logo");
        assert_eq!(canonical("logo", ""), "logo");
        assert_ne!(canonical("../../ui/logo", "ui"), "ui:logo");
    }
}
