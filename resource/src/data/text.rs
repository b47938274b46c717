//! Resources that Kulisse holds for the application without looking inside.

use std::sync::Arc;

use crate::ResourceType;
use crate::vfs::Bytes;

/// A string, such as a `<Text>` of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(Arc<str>);

impl Text {
    /// Wraps a string.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        Self(text.into())
    }

    /// The string.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A share in the string.
    pub fn share(&self) -> Arc<str> {
        self.0.clone()
    }
}

impl ResourceType for Text {
    const KIND: &'static str = "text";
}

/// A file, byte for byte.
#[derive(Clone, Debug)]
pub struct Binary(Bytes);

impl Binary {
    /// Wraps the contents of a file.
    pub fn new(bytes: Bytes) -> Self {
        Self(bytes)
    }

    /// The contents.
    pub fn bytes(&self) -> &Bytes {
        &self.0
    }
}

impl ResourceType for Binary {
    const KIND: &'static str = "binary";
}
