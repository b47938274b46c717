//! Which key tag drives what. All keys of one tag make one track, wherever they stand among the others.

use kulisse_animation::Axis::{X, Y, Z};
use kulisse_animation::{ClipBuilder, TrackError};
use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::keys::Keys;
use super::rotation;
use crate::xml::Element;

type AddTrack = fn(ClipBuilder, Keys<'_, '_>) -> Result<ClipBuilder, TrackError>;

const TAGS: &[(&str, AddTrack)] = &[
    ("ActiveKey", |clip, keys| Ok(clip.active(keys.booleans()?))),
    ("VisibleKey", |clip, keys| Ok(clip.visible(keys.booleans()?))),
    ("IndexKey", |clip, keys| Ok(clip.index(keys.integers()?))),
    ("DepthOrderKey", |clip, keys| Ok(clip.depth_order(keys.integers()?))),
    ("AlphaKey", |clip, keys| Ok(clip.alpha(keys.reals()?))),
    ("VolumeKey", |clip, keys| Ok(clip.volume(keys.reals()?))),
    ("TimeKey", |clip, keys| Ok(clip.time(keys.reals()?))),
    ("AmbientColorKey", |clip, keys| Ok(clip.ambient_color(keys.colors()?))),
    ("DiffuseColorKey", |clip, keys| Ok(clip.diffuse_color(keys.colors()?))),
    ("SpecularColorKey", |clip, keys| Ok(clip.specular_color(keys.colors()?))),
    ("EmissiveColorKey", |clip, keys| Ok(clip.emissive_color(keys.colors()?))),
    ("MetallicKey", |clip, keys| Ok(clip.metallic(keys.reals()?))),
    ("RoughnessKey", |clip, keys| Ok(clip.roughness(keys.reals()?))),
    ("PositionKey", |clip, keys| Ok(clip.position(keys.vectors(["posX", "posY", "posZ"], 0.0)?))),
    ("PositionXKey", |clip, keys| Ok(clip.position_component(X, keys.reals()?))),
    ("PositionYKey", |clip, keys| Ok(clip.position_component(Y, keys.reals()?))),
    ("PositionZKey", |clip, keys| Ok(clip.position_component(Z, keys.reals()?))),
    ("RotationKey", |clip, keys| Ok(clip.rotation(rotation::track(keys)?))),
    ("RotationXKey", |clip, keys| rotation::add_angles(clip, X, keys)),
    ("RotationYKey", |clip, keys| rotation::add_angles(clip, Y, keys)),
    ("RotationZKey", |clip, keys| rotation::add_angles(clip, Z, keys)),
    ("ScalingKey", |clip, keys| Ok(clip.scale(keys.vectors(["scaleX", "scaleY", "scaleZ"], 1.0)?))),
    ("ScalingXKey", |clip, keys| Ok(clip.scale_component(X, keys.reals()?))),
    ("ScalingYKey", |clip, keys| Ok(clip.scale_component(Y, keys.reals()?))),
    ("ScalingZKey", |clip, keys| Ok(clip.scale_component(Z, keys.reals()?))),
    ("BlendFactorKey", |clip, keys| keys.add_blend_factors(clip)),
];

/// Names that the dialect uses elsewhere, and the tags that they stand for.
const MISNOMERS: [(&str, &str); 5] = [
    ("ScaleKey", "ScalingKey"),
    ("ColorKey", "DiffuseColorKey"),
    ("EulerAngleKey", "RotationKey"),
    ("AxisAngleKey", "RotationKey"),
    ("QuaternionKey", "RotationKey"),
];

pub(crate) fn key_tags() -> impl Iterator<Item = &'static str> {
    TAGS.iter().map(|(name, _)| *name)
}

/// Adds the tracks that `children` of `parent` make.
pub(super) fn add<'a>(
    clip: ClipBuilder,
    parent: Element<'a>,
    children: impl Iterator<Item = Element<'a>>,
    context: &mut LoadContext<'_>,
) -> Result<ClipBuilder, Diagnostic> {
    let mut tracks: Vec<(&str, AddTrack, Vec<_>)> = Vec::new();
    for child in children {
        let tag = child.tag();
        if let Some((_, _, elements)) = tracks.iter_mut().find(|(name, ..)| *name == tag) {
            elements.push(child);
        } else if let Some(&(_, add_track)) = TAGS.iter().find(|(name, _)| *name == tag) {
            tracks.push((tag, add_track, vec![child]));
        } else {
            let meant =
                MISNOMERS.iter().find(|(name, _)| *name == tag).map(|(_, meant)| format!("did you mean `{meant}`?"));
            let known = key_tags().chain(["Clip"]);
            context.report(child.misplaced_in(parent).suggesting(tag, known).with_help(meant));
        }
    }
    tracks.into_iter().try_fold(clip, |clip, (_, add_track, elements)| {
        add_track(clip, Keys { elements: &elements, context })
            .map_err(|error| Diagnostic::error(Code::BAD_VALUE, error.to_string()).at(elements[0].location()))
    })
}
