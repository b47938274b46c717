//! One setting, with those below it.

use super::{ConfigValue, Hint};
use crate::Location;

/// A name, a value as text, and children in the order in which they are shown.
#[derive(Clone, Debug)]
pub struct ConfigNode {
    name: String,
    value: String,
    default: String,
    hint: Hint,
    version: Option<String>,
    /// Earlier versions, each with the children that count in it.
    pub(super) earlier: Vec<(String, Vec<String>)>,
    is_persistent: bool,
    pub(super) children: Vec<ConfigNode>,
    pub(super) location: Option<Location>,
    pub(super) kept: Kept,
}

/// What a file had for a node that the program could not use, and that saving must therefore leave in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// A value that does not suit the hint. It goes when the node is set.
    pub value: bool,
    /// Children of a version that is not declared.
    pub children: bool,
}

impl ConfigNode {
    /// A persistent setting with its default. The type gives it a hint.
    pub fn new<T: ConfigValue>(name: impl Into<String>, default: T) -> Self {
        Self {
            name: name.into(),
            value: default.to_text(),
            default: default.to_text(),
            hint: T::hint(),
            version: None,
            earlier: Vec::new(),
            is_persistent: true,
            children: Vec::new(),
            location: None,
            kept: Kept::default(),
        }
    }

    /// A persistent setting whose default is text, such as a label.
    pub fn text(name: impl Into<String>, default: &str) -> Self {
        Self::new(name, default.to_owned())
    }

    /// A node that only holds others. `version`, such as `"0.01 "`, names this list of children.
    pub fn group(name: impl Into<String>, version: impl Into<String>) -> Self {
        Self::text(name, "").with_hint(Hint::None).with_version(version)
    }

    /// Sets the control that edits it, and so the values that it takes.
    #[must_use]
    pub fn with_hint(self, hint: Hint) -> Self {
        let default = hint.admit(&self.default).unwrap_or(self.default);
        Self { hint, value: default.clone(), default, ..self }
    }

    /// Names the current list of children. A file's children only count under a version that is declared.
    #[must_use]
    pub fn with_version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Also reads files of an earlier version, and of their children only these.
    #[must_use]
    pub fn with_earlier_version(mut self, version: impl Into<String>, children: &[&str]) -> Self {
        self.earlier.push((version.into(), children.iter().map(|&name| name.to_owned()).collect()));
        self
    }

    /// Adds a last child.
    #[must_use]
    pub fn with_child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Keeps it, and all below it, from being saved.
    #[must_use]
    pub fn transient(self) -> Self {
        Self { is_persistent: false, ..self }
    }

    /// For loaders: says where it stands.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The value that it was declared or loaded with.
    pub fn default_value(&self) -> &str {
        &self.default
    }

    /// The control that edits it.
    pub fn hint(&self) -> &Hint {
        &self.hint
    }

    /// The version of its list of children, verbatim.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// Whether it is saved.
    pub fn is_persistent(&self) -> bool {
        self.is_persistent
    }

    /// What saving must leave in the file.
    pub fn kept(&self) -> Kept {
        self.kept
    }

    /// The children, in order.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// The first child of this name.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn descend(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, name| node.children.iter_mut().find(|child| child.name == *name))
    }

    /// Says whether that is a change.
    pub(super) fn set(&mut self, value: String) -> bool {
        self.kept.value = false;
        std::mem::replace(&mut self.value, value) != self.value
    }
}
