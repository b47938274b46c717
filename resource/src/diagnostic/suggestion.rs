//! "Did you mean".

/// The candidate that `written` is most likely a slip for, if any is close.
///
/// ```
/// # use kulisse_resource::suggest;
/// assert_eq!(suggest("posx", ["posY", "posX"]), Some("posX"));
/// assert_eq!(suggest("Tranfsorm", ["Transform", "Timeline"]), Some("Transform"));
/// assert_eq!(suggest("weight", ["posX", "angle"]), None);
/// ```
pub fn suggest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = written.to_lowercase();
    let tolerance = (lower.chars().count() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != written && candidate.len().abs_diff(written.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
