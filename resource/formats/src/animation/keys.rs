//! Reads the keys of one tag. A bad value is reported and stands as its default, so that reading goes on.

use std::collections::BTreeMap;

use kulisse_animation::glam::{Vec3, Vec4};
use kulisse_animation::{Bezier, ClipBuilder, Interpolate, Interpolation, Key, Track, TrackError};
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Color, Diagnostic, LoadContext};

use crate::xml::Element;

const COMMON: &[&str] = &["time", "interpolation"];
const BEZIER: [&str; 4] = ["startWeight", "startDelta", "endWeight", "endDelta"];

/// How the values of a track can get from key to key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Curves {
    /// In steps.
    Constant,
    /// Along any curve but a Bézier.
    Eased,
    /// Along any curve.
    Any,
}

/// The elements of one tag; never none.
pub(super) struct Keys<'a, 'context> {
    pub(super) elements: &'a [Element<'a>],
    pub(super) context: &'a mut LoadContext<'context>,
}

impl Keys<'_, '_> {
    pub(super) fn booleans(self) -> Result<Track<bool>, TrackError> {
        self.track(&["value"], Curves::Constant, |key, context| required(key, "value", value::boolean, context))
    }

    pub(super) fn integers(self) -> Result<Track<i32>, TrackError> {
        self.track(&["value"], Curves::Eased, |key, context| required(key, "value", value::integer, context))
    }

    pub(super) fn reals(self) -> Result<Track<f32>, TrackError> {
        self.track(&["value"], Curves::Any, |key, context| required(key, "value", value::real, context))
    }

    pub(super) fn colors(self) -> Result<Track<Vec4>, TrackError> {
        let color = |text: &str| value::color(text).map(|Color { r, g, b, a }| Vec4::new(r, g, b, a));
        self.track(&["color"], Curves::Eased, |key, context| required(key, "color", color, context))
    }

    pub(super) fn vectors(self, names: [&str; 3], default: f32) -> Result<Track<Vec3>, TrackError> {
        self.track(&names, Curves::Eased, |key, context| {
            names.map(|name| key.value(name, value::real, context).unwrap_or(default)).into()
        })
    }

    /// Adds one track for each `index`.
    pub(super) fn add_blend_factors(self, clip: ClipBuilder) -> Result<ClipBuilder, TrackError> {
        let mut by_index = BTreeMap::<u32, Vec<_>>::new();
        for &key in self.elements {
            by_index.entry(key.value("index", value::unsigned, self.context).unwrap_or(0)).or_default().push(key);
        }
        by_index.iter().try_fold(clip, |clip, (&index, elements)| {
            let keys = Keys { elements, context: self.context };
            let read = |key: Element<'_>, context: &mut LoadContext<'_>| required(key, "value", value::real, context);
            Ok(clip.blend_factor(index, keys.track(&["value", "index"], Curves::Any, read)?))
        })
    }

    /// `read` gives the value of a key from the attributes called `names`.
    pub(super) fn track<T: Interpolate>(
        self,
        names: &[&str],
        curves: Curves,
        mut read: impl FnMut(Element<'_>, &mut LoadContext<'_>) -> T,
    ) -> Result<Track<T>, TrackError> {
        let context = self.context;
        Track::new(self.elements.iter().map(|&key| {
            key.expect_attributes(&[COMMON, names, &BEZIER], context);
            key.expect_no_children(context);
            let time = key.value("time", value::real, context).unwrap_or(0.0);
            Key::new(time, read(key, context), interpolation(key, curves, context))
        }))
    }
}

pub(super) fn required<T: Default>(
    key: Element<'_>,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, ValueError>,
    context: &mut LoadContext<'_>,
) -> T {
    key.required_value(name, parse, context).unwrap_or_default()
}

fn interpolation(key: Element<'_>, curves: Curves, context: &mut LoadContext<'_>) -> Interpolation {
    let default = if curves == Curves::Constant { Interpolation::Constant } else { Interpolation::Linear };
    let named = key.value("interpolation", interpolation_named, context).unwrap_or(default);
    let handles = BEZIER.map(|name| key.value(name, value::real, context));
    let mut warn = |message: &str, name| {
        context
            .report(Diagnostic::warning(Code::BAD_VALUE, message).at(key.attribute(name).map(|at| at.name_location())));
    };
    match (named, handles.iter().position(Option::is_some)) {
        (Interpolation::CubicBezier(_), _) if curves != Curves::Any => {
            warn(
                &format!("CUBIC_BEZIER is for keys of one real number; this one is {}", default.name()),
                "interpolation",
            );
            default
        }
        (Interpolation::CubicBezier(_), None) => Interpolation::Linear,
        (Interpolation::CubicBezier(_), Some(_)) => {
            let [start_weight, start_delta, end_weight, end_delta] = handles.map(Option::unwrap_or_default);
            Interpolation::CubicBezier(Bezier::new(start_weight, start_delta, end_weight, end_delta))
        }
        (other, Some(first)) => {
            warn(
                &format!(r#"`{}` has no effect without `interpolation="CUBIC_BEZIER"`"#, BEZIER[first]),
                BEZIER[first],
            );
            other
        }
        (other, None) => other,
    }
}

fn interpolation_named(text: &str) -> Result<Interpolation, ValueError> {
    Interpolation::from_name(text.trim()).ok_or_else(|| {
        let choices = value::one_of(text, Interpolation::names()).err();
        ValueError::new("an interpolation", text).with_help(choices.and_then(|error| error.help().map(str::to_owned)))
    })
}
