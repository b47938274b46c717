//! What has happened in a scene.

use std::sync::Arc;

use crate::NodeId;

/// Something that has happened to a node. [`Scene::take_events`](crate::Scene::take_events) gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The pointer has come over a button.
    Entered(NodeId),
    /// It has left the button, or the button has gone from under it.
    Left(NodeId),
    /// It was pressed over a button.
    Pressed(NodeId),
    /// The press that began on this button is over, wherever the pointer is.
    Released(NodeId),
    /// The pointer was pressed and released over a button.
    Clicked(NodeId),
    /// A timeline has begun or gone on to run.
    TimelineStarted(NodeId),
    /// A timeline has jumped to the start of its loop, once or more in one tick.
    TimelineLooped(NodeId),
    /// A timeline has run to its end.
    TimelineEnded(NodeId),
    /// A model has passed the event of this name in a clip.
    Clip(NodeId, Arc<str>),
    /// A node of your own has [emitted](crate::node::Tick::emit) this name.
    Custom(NodeId, &'static str),
}
