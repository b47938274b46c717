//! Animations, each of which becomes a clip.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use kulisse_animation::{JointId, KeyCurve, KeyValue, Keys};
use kulisse_resource::glam::{Quat, Vec3};

use super::{Importer, Json, Result};

const CURVES: [(&str, KeyCurve); 3] =
    [("STEP", KeyCurve::Step), ("LINEAR", KeyCurve::Linear), ("CUBICSPLINE", KeyCurve::Cubic)];

impl Importer<'_, '_> {
    pub(super) fn add_clip(&mut self, animation: Json<'_>, nodes: &[JointId]) -> Result<()> {
        let mut all = BTreeMap::new();
        for channel in animation.list("channels")? {
            // A channel without a node is one of an extension's.
            let target = channel.need("target")?;
            let Some(node) = target.get("node") else { continue };
            let (node, sampler) =
                (nodes[node.among("nodes")?.0], channel.need("sampler")?.within(animation, "samplers")?.1);
            let (times, output) = (self.scalars(sampler.need("input")?)?, sampler.need("output")?);
            let tracks = match all.entry(node) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(free) => free.insert(self.draft.tracks(node)?),
            };
            match target.need("path")?.text()? {
                "translation" => tracks.translation = keys(sampler, &times, &self.reals::<3, Vec3>(output)?)?,
                "scale" => tracks.scale = keys(sampler, &times, &self.reals::<3, Vec3>(output)?)?,
                "rotation" => {
                    let rotations: Vec<_> = self.reals(output)?.into_iter().map(Quat::from_array).collect();
                    tracks.rotation = keys(sampler, &times, &rotations)?;
                }
                "weights" => {
                    let (weights, targets) =
                        (self.scalars(output)?, self.draft.joints[node.index()].morph_weights.len());
                    self.draft.budget.spend(targets, size_of::<Keys<f32>>())?;
                    let of = |target| weights.iter().copied().skip(target).step_by(targets).collect::<Vec<_>>();
                    tracks.morph_weights =
                        (0..targets).map(|target| keys(sampler, &times, &of(target))).collect::<Result<_>>()?;
                }
                _ => {}
            }
        }
        self.draft.add_clip(animation.name(), all.into_values().collect(), None);
        Ok(())
    }
}

fn keys<T: KeyValue>(sampler: Json<'_>, times: &[f32], values: &[T]) -> Result<Option<Keys<T>>> {
    let curve = sampler.or("interpolation", KeyCurve::Linear, |curve| curve.one_of(&CURVES))?;
    (!times.is_empty()).then(|| Keys::new(curve, times, values).map_err(|error| sampler.fault(error))).transpose()
}
