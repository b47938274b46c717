//! Why a scene refuses a request.

use kulisse_animation::UnknownClip;
use kulisse_resource::{Code, Diagnostic, Diagnostics};

use crate::NodeId;

/// A refused request. The scene is as it was before, unless the method says otherwise.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The node has been removed.
    #[error("the node has been removed")]
    Stale(NodeId),
    /// The node is of a type that cannot be moved, such as a plain group.
    #[error("the node has no transform of its own")]
    NoTransform(NodeId),
    /// The node is not of the type that the request needs.
    #[error("the node is not of the type that was asked for")]
    WrongType(NodeId),
    /// The root cannot be removed or moved.
    #[error("the root cannot be removed or moved")]
    Root,
    /// A description, a path or a value is faulty. These are all the faults that were found, warnings included.
    #[error(transparent)]
    Content(#[from] Diagnostics),
}

impl From<Diagnostic> for SceneError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Content(diagnostic.into())
    }
}

impl From<UnknownClip> for SceneError {
    fn from(unknown: UnknownClip) -> Self {
        Diagnostic::error(Code::MISSING_CLIP, unknown.to_string()).into()
    }
}
