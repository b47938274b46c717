//! The tags of `<Animation>` files.

use std::sync::LazyLock;

use kulisse_animation::{Interpolation, RotationOrder};
use kulisse_resource::value::Keyword as _;

use super::Syntax::{Angle, Bool, Color, Integer, Keyword, Real, Text};
use super::write::{Children, Schema};
use super::{Attribute, Element};

static CURVES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let aliases = ["HERMITE_EASE_IN", "HERMITE_EASE_OUT", "HERMITE_EASE_IN_OUT", "HERMITE_EASE_OUT_IN"];
    [Interpolation::names(), &aliases].concat()
});

pub(super) fn add_to(schema: &mut Schema) {
    let range = [
        Attribute::new("startTime", Real, "Where the clip begins, in seconds; by default at its first key."),
        Attribute::new("endTime", Real, "Where it ends; by default at its last key."),
    ];
    let root = Element::new("Animation", "Either keys, which make one clip, or clips of keys.", range.clone());
    schema.root(root, Children::OfOr("keys", "clips"));
    let clip = range.into_iter().chain([Attribute::new("name", Text, "Unique in the file.")]);
    schema.member("clips", Element::new("Clip", "Keys that a timeline can choose.", clip), Children::Of("keys"));
    keys().into_iter().for_each(|key| schema.member("keys", key, Children::Nothing));
}

fn keys() -> Vec<Element> {
    let new = Attribute::new;
    let common = [
        new("time", Real, "In seconds. Default: `0`."),
        new("interpolation", Keyword(&CURVES), "The curve to the next key. Default: `LINEAR`."),
        new("startWeight", Real, "For `CUBIC_BEZIER`: the time of the first handle, from 0 to 1."),
        new("startDelta", Real, "For `CUBIC_BEZIER`: the value of the first handle, less this key's."),
        new("endWeight", Real, "For `CUBIC_BEZIER`: the time of the second handle, from -1 to 0."),
        new("endDelta", Real, "For `CUBIC_BEZIER`: the value of the second handle, less the next key's."),
    ];
    let value = |syntax| vec![new("value", syntax, "The value at that time.").required()];
    let parts = |stem: &str, syntax: super::Syntax, documentation| {
        ["X", "Y", "Z"].map(|axis| new(&format!("{stem}{axis}"), syntax.clone(), documentation)).to_vec()
    };
    let order = vec![new("rotationOrder", Keyword(RotationOrder::NAMES), "The product of the angles. Default: `ZYX`.")];
    let rotation = [
        parts("angle", Angle, "An Euler angle: radians, unless it ends in `deg`."),
        order.clone(),
        parts("axis", Real, "A part of the axis for `angle`."),
        vec![new("angle", Angle, "The rotation about the axis: radians, unless it ends in `deg`.")],
        ["quatR", "quatI", "quatJ", "quatK", "quatZ"].map(|name| new(name, Real, "A part of a quaternion.")).to_vec(),
    ];
    let index = vec![new("index", Integer, "Which factor; each has a track. Default: `0`.")];

    let mut keys = Vec::new();
    let mut add = |stem: &str, driven: &str, own: Vec<Attribute>| {
        let attributes = own.into_iter().chain(common.clone());
        keys.push(Element::new(&format!("{stem}Key"), &format!("Sets {driven} at a time."), attributes));
    };
    add("Active", "whether a node is active", value(Bool));
    add("Visible", "whether a node is visible", value(Bool));
    add("Index", "the child of a switch, or the rectangle of a sprite,", value(Integer));
    add("DepthOrder", "the `depthOrder`", value(Integer));
    for stem in ["Alpha", "Volume", "Time", "Metallic", "Roughness"] {
        add(stem, &format!("the {} value", stem.to_lowercase()), value(Real));
    }
    for stem in ["Ambient", "Diffuse", "Specular", "Emissive"] {
        let color = vec![new("color", Color, "The colour at that time.").required()];
        add(&format!("{stem}Color"), &format!("the {} colour", stem.to_lowercase()), color);
    }
    add("Position", "the position", parts("pos", Real, "A part of the position. Default: `0`."));
    add("Rotation", "the rotation: as Euler angles, as an axis and an angle, or as a quaternion,", rotation.concat());
    add("Scaling", "the scale", parts("scale", Real, "A part of the scale. Default: `1`."));
    for axis in ["X", "Y", "Z"] {
        add(&format!("Position{axis}"), &format!("the position along {axis}"), value(Real));
        add(&format!("Rotation{axis}"), &format!("the angle about {axis}"), [value(Angle), order.clone()].concat());
        add(&format!("Scaling{axis}"), &format!("the scale along {axis}"), value(Real));
    }
    add("BlendFactor", "a blend factor", [value(Real), index].concat());
    keys
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn the_keys_are_those_that_the_loader_reads() {
        let described: BTreeSet<_> = super::keys().into_iter().map(|key| key.tag).collect();
        assert_eq!(described, crate::animation::key_tags().map(str::to_owned).collect());
    }
}
