//! Settings as a tree of named values.
//!
//! A program declares its tree with defaults and hints, fills it from a loaded one, and listens for changes. Names may
//! hold any character, so a node is addressed by a list of them.
//!
//! ```
//! # use kulisse_resource::config::{Config, ConfigNode, Hint};
//! let size = ConfigNode::new("Brush Size", 12).with_hint(Hint::whole_number(1.0..=64.0));
//! let mut config = Config::new(ConfigNode::group("Editor", "0.01 ").with_child(size));
//!
//! let (sender, changes) = std::sync::mpsc::channel();
//! config.listen(&[], move |path, node| sender.send(format!("{} is {}", path.join(" > "), node.value())).unwrap());
//! config.set(&["Brush Size"], 20)?;
//! assert!(config.set(&["Brush Size"], 65).is_err());
//!
//! assert_eq!(config.get::<u32>(&["Brush Size"])?, 20);
//! assert_eq!(changes.try_iter().collect::<Vec<_>>(), ["Brush Size is 20"]);
//! # Ok::<(), kulisse_resource::config::ConfigError>(())
//! ```

mod fill;
mod hint;
mod node;
mod value;

use std::fmt;

pub use hint::Hint;
pub use node::{ConfigNode, Kept};
pub use value::ConfigValue;

use crate::value::ValueError;
use crate::{Code, Diagnostic, Diagnostics, ResourceType, Source, suggest};

type Callback = Box<dyn FnMut(&[&str], &ConfigNode) + Send + Sync>;

/// A tree of settings, and those who listen to it. A clone has no listeners.
pub struct Config {
    root: ConfigNode,
    source: Option<Source>,
    listeners: Vec<(ListenerId, Vec<String>, Callback)>,
    next_listener: u64,
}

/// Names a listener of one [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(u64);

/// Why a node cannot be read or set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// There is no such node.
    #[error("there is no setting `{path}`{}", did_you_mean(.suggestion))]
    #[non_exhaustive]
    Missing {
        /// The names, joined by ` > `.
        path: String,
        /// A name that is there and is like the first one that is not.
        suggestion: Option<String>,
    },
    /// The value does not suit the type that was asked for, or the node's hint.
    #[error("bad value for `{path}`: {cause}{}", .cause.help().map(|help| format!("; {help}")).unwrap_or_default())]
    #[non_exhaustive]
    Invalid {
        /// The names, joined by ` > `.
        path: String,
        /// What is wrong with it.
        cause: ValueError,
    },
}

impl Config {
    /// The tree below `root`, whose name is the config's.
    pub fn new(root: ConfigNode) -> Self {
        Self { root, source: None, listeners: Vec::new(), next_listener: 0 }
    }

    /// For loaders: the text that it was read from, which saving changes no more than it must.
    #[must_use]
    pub fn with_source(self, source: Source) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The text that it was last loaded or filled from.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// The top of the tree.
    pub fn root(&self) -> &ConfigNode {
        &self.root
    }

    /// The node at the end of these names. Of siblings with one name, the first counts.
    pub fn node(&self, path: &[&str]) -> Result<&ConfigNode, ConfigError> {
        path.iter().try_fold(&self.root, |node, name| {
            node.child(name).ok_or_else(|| ConfigError::Missing {
                path: joined(path),
                suggestion: suggest(name, node.children().iter().map(ConfigNode::name)).map(Into::into),
            })
        })
    }

    /// The value of a node as a `T`.
    pub fn get<T: ConfigValue>(&self, path: &[&str]) -> Result<T, ConfigError> {
        T::from_text(self.node(path)?.value()).map_err(|cause| invalid(path, cause))
    }

    /// The position of a node's value among the labels of its hint. Without labels, the value must be that number.
    pub fn choice(&self, path: &[&str]) -> Result<usize, ConfigError> {
        let node = self.node(path)?;
        node.hint().position_of(node.value()).map_err(|cause| invalid(path, cause))
    }

    /// Sets a value that suits the node's hint, and tells the listeners if that is a change.
    pub fn set(&mut self, path: &[&str], value: impl ConfigValue) -> Result<(), ConfigError> {
        self.set_text(path, &value.to_text())
    }

    /// [`Config::set`] for a value that is text already, such as a label or what a user typed.
    pub fn set_text(&mut self, path: &[&str], text: &str) -> Result<(), ConfigError> {
        let text = self.node(path)?.hint().admit(text).map_err(|cause| invalid(path, cause))?;
        if self.root.descend(path).is_some_and(|node| node.set(text)) {
            self.announce(path);
        }
        Ok(())
    }

    /// Sets a node back to its declared default.
    pub fn reset(&mut self, path: &[&str]) -> Result<(), ConfigError> {
        self.set(path, self.node(path)?.default_value().to_owned())
    }

    /// Adds a node as the last child of another.
    pub fn add(&mut self, parent: &[&str], node: ConfigNode) -> Result<(), ConfigError> {
        self.node(parent)?;
        if let Some(parent) = self.root.descend(parent) {
            parent.children.push(node);
        }
        Ok(())
    }

    /// Takes the values of a loaded tree into this declared one, tells the listeners, and returns warnings.
    ///
    /// What is not declared is passed over, and stays in the file when it is saved. What is absent stays as it is.
    /// A tree with another name is refused.
    pub fn fill_from(&mut self, loaded: &Self) -> Result<Diagnostics, Diagnostic> {
        if loaded.root.name() != self.root.name() {
            let message = format!("this is the config `{}`, not `{}`", loaded.root.name(), self.root.name());
            return Err(Diagnostic::error(Code::WRONG_KIND, message).at(loaded.root.location.clone()));
        }
        let mut filling = fill::Filling::default();
        filling.fill(&mut self.root, &loaded.root);
        self.source.clone_from(&loaded.source);
        filling.changed.iter().for_each(|path| self.announce(path));
        Ok(filling.warnings)
    }

    /// Calls `listener` with the path and the node after each change at or below `path`.
    pub fn listen(
        &mut self,
        path: &[&str],
        listener: impl FnMut(&[&str], &ConfigNode) + Send + Sync + 'static,
    ) -> ListenerId {
        self.next_listener += 1;
        let id = ListenerId(self.next_listener);
        self.listeners.push((id, path.iter().map(|&name| name.to_owned()).collect(), Box::new(listener)));
        id
    }

    /// Removes a listener.
    pub fn stop_listening(&mut self, listener: ListenerId) {
        self.listeners.retain(|(id, ..)| *id != listener);
    }

    fn announce(&mut self, path: &[&str]) {
        let Some(node) = self.root.descend(path) else { return };
        for (_, watched, listener) in &mut self.listeners {
            if path.get(..watched.len()).is_some_and(|start| watched == start) {
                listener(path, node);
            }
        }
    }
}

fn did_you_mean(suggestion: &Option<String>) -> String {
    suggestion.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

fn joined(path: &[&str]) -> String {
    path.join(" > ")
}

fn invalid(path: &[&str], cause: ValueError) -> ConfigError {
    ConfigError::Invalid { path: joined(path), cause }
}

impl Clone for Config {
    fn clone(&self) -> Self {
        Self { source: self.source.clone(), ..Self::new(self.root.clone()) }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Config").field(&self.root).finish()
    }
}

impl ResourceType for Config {
    const KIND: &'static str = "config";
}
