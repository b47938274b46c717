//! Cameras that see none of their geometry.

use foldhash::HashMap;
use glam::Vec3;
use kulisse_resource::{Code, Diagnostic};

use super::Finding;
use crate::draw::shots::Shot;
use crate::tables::OccurrenceId;
use crate::{NodeId, Scene};

impl Scene {
    /// Some geometry is always out of sight. All of a camera's is a mistake, unless keys may yet bring it in.
    pub(super) fn cameras_that_see_nothing(&self) -> Vec<Finding> {
        let shots = self.definitions.cameras().filter_map(|camera| Some((camera, (Shot::new(camera, self)?, None))));
        let mut blind: HashMap<_, (Shot, Option<(OccurrenceId, usize)>)> = shots.collect();
        let is_keyed = |at| {
            let mut path = self.tree.ancestors(at).chain([at]);
            path.any(|at| self.tree.node(self.tree.home(at)).controller.is_some())
        };
        blind.retain(|&camera, _| !self.definitions.placers(camera).any(|placer| is_keyed(placer.home)));
        for (drawable, bounds) in self.world_boxes() {
            let Some(camera) = self.drawables.binding(drawable).map(|binding| binding.camera) else { continue };
            let Some((shot, first)) = blind.get_mut(&camera) else { continue };
            let reach = |normal: Vec3| normal.dot(bounds.center()) + normal.abs().dot(bounds.half_size());
            let plane = shot.planes.iter().rposition(|plane| reach(plane.truncate()) + plane.w < 0.0);
            let at = self.drawables.rows[drawable as usize].occurrence;
            match plane.filter(|_| !is_keyed(at)) {
                Some(plane) => _ = first.get_or_insert((self.tree.home(at), plane)),
                None if blind.remove(&camera).is_some() && blind.is_empty() => break,
                None => {}
            }
        }
        let finding = |(camera, (_, first)): (NodeId, (Shot, Option<(OccurrenceId, usize)>))| {
            let (home, plane) = first?;
            let (place, help) = match plane {
                4 => (
                    "nearer than its near plane",
                    "a camera looks along -Z: move it back with a <CameraTransform posZ=\"…\">",
                ),
                5 => ("beyond its far plane", "raise the camera's `farPlane`"),
                _ => ("beside its view", "aim the camera at it, with `lookAtId` on its <CameraTransform>"),
            };
            let message =
                format!("the camera sees none of its geometry: this <{}> is {place}", self.type_of(home).tag());
            let warning = Diagnostic::warning(Code::NOT_DRAWN, message).with_help(help.to_owned());
            Some((home, warning.with_note(self.location(camera.home), "this is the camera")))
        };
        blind.into_iter().filter_map(finding).collect()
    }
}
