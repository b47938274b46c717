//! Paths that name a mount and cannot lead out of it.

use std::fmt;

/// A file or folder in a mount, written `mount:/folder/file`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
        match written.split_once(":/") {
            // One letter would be a drive.
            Some((mount, path)) if mount.len() > 1 && !mount.contains(['/', '\\']) => Self::new(mount, path),
            _ => self.folder().join(written),
        }
    }
}

impl fmt::Display for VirtualPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:/{}", self.mount, self.path)
    }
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
        assert_eq!(sibling("media:/x/y.png").unwrap(), "media:/x/y.png");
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
