//! The transforms that say where a camera, a light or a listener stands.

use crate::node::{Declaration, DefinitionKind, Effects, Node, Tracking};
use crate::{NodeId, field};

macro_rules! placing_nodes {
    ($($(#[$doc:meta])* $name:ident, $link:literal, $kind:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Default)]
        pub struct $name {
            target: Option<NodeId>,
            /// What it aims at and follows.
            pub tracking: Tracking,
        }

        impl Node for $name {
            fn declare(node: &mut Declaration<Self>) {
                node.transform();
                node.attribute($link, field!(target), "What it places.").links_to(DefinitionKind::$kind).required();
                node.include(field!(tracking), Tracking::declare);
            }

            fn resolve(&self, effects: &mut Effects) {
                self.target.into_iter().for_each(|target| effects.place(target));
                effects.track(self.tracking);
            }
        }
    )*};
}

placing_nodes! {
    /// Places a camera.
    CameraTransform, "cameraId", Camera;
    /// Places a light.
    LightTransform, "lightId", Light;
    /// Places a listener.
    ListenerTransform, "listenerId", Listener;
}
