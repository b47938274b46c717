//! Rotation keys. They have one tag and three forms, which their attributes tell apart.

use kulisse_animation::glam::{Quat, Vec3};
use kulisse_animation::{Axis, AxisAngle, ClipBuilder, EulerAngles, RotationTrack, TrackError};
use kulisse_resource::{Code, Diagnostic, LoadContext, value};

use super::keys::{Curves, Keys, required};
use crate::xml::{Attribute, Element};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Euler,
    AxisAngle,
    Quaternion,
}

const FORMS: [Form; 3] = [Form::Euler, Form::AxisAngle, Form::Quaternion];

impl Form {
    fn attributes(self) -> &'static [&'static str] {
        match self {
            Self::Euler => &["angleX", "angleY", "angleZ", "rotationOrder"],
            Self::AxisAngle => &["axisX", "axisY", "axisZ", "angle"],
            // Files have copied `quatZ` from a misprint of `quatK` in the dialect's manual.
            Self::Quaternion => &["quatR", "quatI", "quatJ", "quatK", "quatZ"],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Euler => "Euler angles",
            Self::AxisAngle => "an axis and an angle",
            Self::Quaternion => "a quaternion",
        }
    }
}

pub(super) fn track(keys: Keys<'_, '_>) -> Result<RotationTrack, TrackError> {
    let names = FORMS.map(Form::attributes).concat();
    Ok(match common_form(keys.elements, keys.context) {
        Form::Euler => keys.track(&names, Curves::Eased, euler_angles)?.into(),
        Form::AxisAngle => keys.track(&names, Curves::Eased, axis_and_angle)?.into(),
        Form::Quaternion => keys.track(&names, Curves::Eased, quaternion)?.into(),
    })
}

/// Adds the track of one Euler angle. The three share one order, which any of their keys may give.
pub(super) fn add_angles(clip: ClipBuilder, axis: Axis, keys: Keys<'_, '_>) -> Result<ClipBuilder, TrackError> {
    let mut order = None;
    let track = keys.track(&["value", "rotationOrder"], Curves::Any, |key, context| {
        order = key.value("rotationOrder", value::keyword, context).or(order);
        required(key, "value", value::angle, context)
    })?;
    Ok(order.into_iter().fold(clip, ClipBuilder::rotation_order).rotation_component(axis, track))
}

/// The form of the first attribute that has one. Each key that strays from it is reported.
fn common_form(keys: &[Element<'_>], context: &mut LoadContext<'_>) -> Form {
    let Some((common, first)) = keys.iter().copied().flat_map(forms).next() else {
        return Form::Euler;
    };
    for (form, attribute) in keys.iter().filter_map(|&key| forms(key).find(|&(form, _)| form != common)) {
        let message =
            format!("`{}` is for {}, but rotation keys must share one form", attribute.name(), form.description());
        let error = Diagnostic::error(Code::BAD_VALUE, message).at(attribute.name_location());
        context.report(error.with_note(first.name_location(), format!("this one has {}", common.description())));
    }
    common
}

fn forms(key: Element<'_>) -> impl Iterator<Item = (Form, Attribute<'_>)> {
    key.attributes().filter_map(|attribute| {
        FORMS.into_iter().find(|form| form.attributes().contains(&attribute.name())).map(|form| (form, attribute))
    })
}

fn euler_angles(key: Element<'_>, context: &mut LoadContext<'_>) -> EulerAngles {
    let angles = ["angleX", "angleY", "angleZ"].map(|name| key.value(name, value::angle, context).unwrap_or(0.0));
    EulerAngles::new(angles.into(), key.value("rotationOrder", value::keyword, context).unwrap_or_default())
}

fn axis_and_angle(key: Element<'_>, context: &mut LoadContext<'_>) -> AxisAngle {
    let axis = ["axisX", "axisY", "axisZ"].map(|name| key.value(name, value::real, context).unwrap_or(0.0));
    AxisAngle::new(Vec3::from(axis), key.value("angle", value::angle, context).unwrap_or(0.0))
}

fn quaternion(key: Element<'_>, context: &mut LoadContext<'_>) -> Quat {
    let [r, i, j, k, z] =
        ["quatR", "quatI", "quatJ", "quatK", "quatZ"].map(|name| key.value(name, value::real, context));
    let parts = [i, j, k.or(z), r].map(Option::unwrap_or_default);
    if parts == [0.0; 4] { Quat::IDENTITY } else { Quat::from_array(parts) }
}
