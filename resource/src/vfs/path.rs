//! Paths that name a mount and cannot lead out of it.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

/// A file or folder in a mount, written `mount:/folder/file`. The slash after the colon may be left out.
///
/// ```
/// # use kulisse_resource::vfs::VirtualPath;
/// let parse = |text: &str| text.parse::<VirtualPath>().map(|path| path.to_string());
/// assert_eq!(parse("media:gfx\\logo.png")?, "media:/gfx/logo.png");
/// assert_eq!(parse("notes.txt")?, "cwd:/notes.txt");
/// assert!(parse("media:/../secret").is_err() && parse("C:/boot.ini").is_err());
/// # Ok::<(), kulisse_resource::vfs::PathError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VirtualPath {
    mount: String,
    path: String,
}

/// Why a text is not an acceptable path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// It has more `..` than folders.
    #[error("`{0}` leads out of the folder that may be read")]
    Escapes(String),
    /// It starts at the root of a disk.
    #[error("`{0}` is an absolute path, where a relative one is needed")]
    Absolute(String),
}

impl VirtualPath {
    /// `path` is relative to the mount's root. Backslashes count as slashes.
    pub fn new(mount: impl Into<String>, path: &str) -> Result<Self, PathError> {
        Self { mount: mount.into(), path: String::new() }.join(path)
    }

    /// The name of the mount.
    pub fn mount(&self) -> &str {
        &self.mount
    }

    /// The path within the mount, without a leading slash.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The last segment.
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The folder that holds this file. The root is its own folder.
    pub fn folder(&self) -> Self {
        Self { mount: self.mount.clone(), path: self.path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned() }
    }

    /// What `relative` means inside this folder.
    pub fn join(&self, relative: &str) -> Result<Self, PathError> {
        let has_drive = matches!(relative.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        if has_drive || relative.starts_with(['/', '\\']) {
            return Err(PathError::Absolute(relative.to_owned()));
        }
        let mut segments = Vec::new();
        for segment in self.path.split('/').chain(relative.split(['/', '\\'])) {
            match segment {
                "" | "." => {}
                ".." => _ = segments.pop().ok_or_else(|| PathError::Escapes(relative.to_owned()))?,
                name => segments.push(name),
            }
        }
        Ok(Self { mount: self.mount.clone(), path: segments.join("/") })
    }

    /// What `written` means in this file: `mount:/path`, or else a path relative to the file's folder.
    pub fn sibling(&self, written: &str) -> Result<Self, PathError> {
        Self::with_mount(written).unwrap_or_else(|| self.folder().join(written))
    }

    /// The path that `written` is, if it begins with the name of a mount.
    pub fn with_mount(written: &str) -> Option<Result<Self, PathError>> {
        let (mount, path) = written.split_once(':').filter(|(mount, _)| Self::is_mount_name(mount))?;
        Some(Self::new(mount, path.strip_prefix(['/', '\\']).unwrap_or(path)).map_err(|error| match error {
            PathError::Escapes(_) => PathError::Escapes(written.to_owned()),
            PathError::Absolute(_) => PathError::Absolute(written.to_owned()),
        }))
    }

    /// Whether a path can name such a mount. One letter would be a drive.
    pub fn is_mount_name(name: &str) -> bool {
        name.len() > 1 && !name.contains(['/', '\\', ':'])
    }

    /// The part of this path below `folder`, if it lies there.
    pub fn relative_to(&self, folder: &Self) -> Option<&str> {
        let rest = self.path.strip_prefix(&folder.path).filter(|_| self.mount == folder.mount)?;
        if folder.path.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    /// This path's place in a mount that stands for the folder `root`.
    pub(super) fn moved_to(&self, root: &Self) -> Self {
        let parts = [root.path.as_str(), &self.path].into_iter().filter(|part| !part.is_empty());
        Self { mount: root.mount.clone(), path: parts.collect::<Vec<_>>().join("/") }
    }
}

/// A path without a mount lies in `cwd:/`.
impl FromStr for VirtualPath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        Self::with_mount(text).unwrap_or_else(|| Self::new("cwd", text))
    }
}

impl fmt::Display for VirtualPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:/{}", self.mount, self.path)
    }
}

/// What names share that differ only in case, or in how their accents are encoded: macOS stores `ü` as `u` and a mark.
#[doc(hidden)]
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sibling(written: &str) -> Result<String, PathError> {
        VirtualPath::new("ui", "a/package.xml")?.sibling(written).map(|path| path.to_string())
    }

    #[test]
    fn paths_are_normalised() {
        assert_eq!(sibling("./b//c/../d.png").unwrap(), "ui:/a/b/d.png");
        assert_eq!(sibling("..\\e.png").unwrap(), "ui:/e.png");
        for written in ["media:/x/y.png", "media:x/y.png", "media:\\x\\y.png"] {
            assert_eq!(sibling(written).unwrap(), "media:/x/y.png");
        }
    }

    #[test]
    fn paths_stay_in_their_mount() {
        for written in ["../../x", "b/../../../x", "media:/../x"] {
            assert!(matches!(sibling(written), Err(PathError::Escapes(_))), "{written}");
        }
        for written in ["/x", "\\x", "C:/x", "C:\\x", "media://x"] {
            assert!(matches!(sibling(written), Err(PathError::Absolute(_))), "{written}");
        }
    }
}
