//! From a skeleton's file to nodes, a skin and clips.

use foldhash::HashMap;
use kulisse_animation::{JointId, JointTracks, KeyValue, Keys, Transform};
use kulisse_resource::glam::Affine3A;
use kulisse_resource::{Bone, Code, Diagnostic, File, LoadContext, Location};

use super::files::{Clip, Link, SkeletonFile, Track};
use super::{Result, binary, corrupt, xml};
use crate::format::Format;
use crate::model::draft::{Draft, own_bone, parents_first};

#[derive(Default)]
pub(super) struct Added {
    pub(super) skin: Vec<Bone>,
    /// The place of each handle in the skin.
    pub(super) bones: HashMap<usize, u16>,
    /// They are not in the draft yet, since a mesh may have tracks to add.
    clips: Vec<Clip<JointTracks>>,
    /// The place of the first clip of each name.
    clips_by_name: HashMap<String, usize>,
}

/// The skeleton that `from` names; `None` after a warning. Either form will do, but that of `from` is tried first.
pub(super) fn find(link: &Link, from: &File, context: &mut LoadContext<'_>) -> Option<File> {
    let mut names = [link.name.clone(), format!("{}.xml", link.name)];
    let is_xml = crate::xml::is_xml(from);
    names.rotate_left(is_xml.into());
    let [first, second] = names;
    let found = context
        .search(from, &first)
        .or_else(|error| context.search(from, &second).map_err(|other| if is_xml { other } else { error }));
    found.map_err(|error| context.report(error.into_warning().at(link.at.clone()))).ok()
}

fn read(file: &File, context: &mut LoadContext<'_>) -> Result<SkeletonFile> {
    match Format::of(file) {
        Some(Format::OgreSkeleton) if crate::xml::is_xml(file) => xml::skeleton(file, context),
        Some(Format::OgreSkeleton) => binary::skeleton::read(file),
        _ => Err(Diagnostic::error(Code::WRONG_KIND, "the file is no Ogre skeleton").at(file.location())),
    }
}

pub(super) fn add(file: &File, draft: &mut Draft, context: &mut LoadContext<'_>) -> Result<Added> {
    let SkeletonFile { bones, parents: pairs, clips, links } = read(file, context)?;
    let places = (0..own_bone(bones.len())?).zip(&bones).map(|(place, bone)| (bone.handle, place));
    let (mut added, mut parents) = (Added { bones: places.collect(), ..Added::default() }, vec![None; bones.len()]);
    for ([child, parent], at) in &pairs {
        parents[added.place(*child, at)?] = Some(added.place(*parent, at)?);
    }
    let order = parents_first(&parents).map_err(|bone| {
        let message = format!("the bone `{}` is its own ancestor", bones[bone].name);
        Diagnostic::error(Code::CYCLE, message).at(bones[bone].at.clone())
    })?;
    added.skin = vec![Bone { joint: JointId(0), inverse_bind: Affine3A::IDENTITY }; bones.len()];
    for place in order {
        let (bone, parent) = (&bones[place], parents[place].map(|parent| added.skin[parent].joint));
        let joint = draft.add_node(&bone.name, parent, bone.bind).map_err(|error| error.at(bone.at.clone()))?;
        let inverse = Some(draft.rest_matrices[joint.index()].inverse()).filter(Affine3A::is_finite);
        added.skin[place] = Bone { joint, inverse_bind: inverse.unwrap_or(Affine3A::IDENTITY) };
    }
    draft.contents.skins.push(added.skin.clone());

    added.add_clips(clips, 1.0, draft)?;
    for (link, scale) in links {
        if let Some(linked) = find(&link, file, context) {
            // Each link is read anew, and a skeleton may link itself any number of times.
            draft.budget.spend(linked.bytes().len(), 16).map_err(|error| error.at(link.at))?;
            added.add_clips(read(&linked, context)?.clips, scale, draft)?;
        }
    }
    Ok(added)
}

impl Added {
    /// Adds tracks of the mesh to the clip of this name. Ogre plays it as one with the skeleton's.
    pub(super) fn join(&mut self, name: &str, length: f32, tracks: JointTracks) {
        let place = *self.clips_by_name.entry(name.to_owned()).or_insert(self.clips.len());
        if place == self.clips.len() {
            self.clips.push(Clip { name: name.to_owned(), length: 0.0, tracks: Vec::new() });
        }
        let clip = &mut self.clips[place];
        clip.length = clip.length.max(length);
        clip.tracks.push(tracks);
    }

    /// Ogre keeps them by name, so only the XML form has an order of its own.
    pub(super) fn give_clips_to(mut self, draft: &mut Draft) {
        self.clips.sort_by(|a, b| a.name.cmp(&b.name));
        self.clips.into_iter().for_each(|clip| draft.add_clip(&clip.name, clip.tracks, Some(clip.length)));
    }

    fn place(&self, handle: usize, at: &Location) -> Result<usize> {
        let lack = || Diagnostic::error(Code::MISSING_JOINT, format!("no bone has the handle {handle}")).at(at.clone());
        self.bones.get(&handle).map(|&place| place.into()).ok_or_else(lack)
    }

    fn add_clips(&mut self, clips: Vec<Clip<Track<Transform>>>, scale: f32, draft: &mut Draft) -> Result<()> {
        for Clip { name, length, tracks } in clips {
            let absolute = |track: &Track<Transform>| {
                draft.budget.spend(track.keys.len() + 8, 64)?;
                let joint = self.skin[self.place(track.target, &track.at)?].joint;
                let (mut made, bind) = (draft.tracks(joint)?, draft.joints[joint.index()].rest);
                made.translation = keys(track, length, |key| bind.translation + key.translation * scale)?;
                made.rotation = keys(track, length, |key| bind.rotation * key.rotation)?;
                made.scale = keys(track, length, |key| bind.scale * key.scale)?;
                Ok(made)
            };
            let tracks = tracks.iter().map(absolute).collect::<Result<_>>()?;
            self.clips_by_name.entry(name.clone()).or_insert(self.clips.len());
            self.clips.push(Clip { name, length, tracks });
        }
        Ok(())
    }
}

/// After the last key, Ogre goes back to the first by the end of the clip.
pub(super) fn keys<K, T: KeyValue>(track: &Track<K>, length: f32, value: impl Fn(&K) -> T) -> Result<Option<Keys<T>>> {
    let Some(((_, first), (end, _))) = track.keys.first().zip(track.keys.last()) else { return Ok(None) };
    let closing = (length - end > 1e-3 * length).then_some((length, first));
    let all = track.keys.iter().map(|(time, key)| (*time, key)).chain(closing);
    let (times, values): (Vec<_>, Vec<_>) = all.map(|(time, key)| (time, value(key))).unzip();
    Keys::linear(&times, &values).map(Some).map_err(|error| corrupt(error).at(track.at.clone()))
}
