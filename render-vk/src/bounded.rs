//! Numbers of a frame, made fit for a shader.

/// From 0 to `most`. Unlike `clamp`, it makes 0 of what is not a number, which would spread through the picture.
pub(crate) fn bounded(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}
