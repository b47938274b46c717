//! "Did you mean".

/// In bytes. Comparing two names takes the product of their lengths, and content chooses both.
const LONGEST_NAME: usize = 128;

/// The candidate that `written` is most likely a slip for, if any is close.
///
/// ```
/// # use kulisse_resource::suggest;
/// assert_eq!(suggest("posx", ["posY", "posX"]), Some("posX"));
/// assert_eq!(suggest("Tranfsorm", ["Transform", "Timeline"]), Some("Transform"));
/// assert_eq!(suggest("weight", ["posX", "angle"]), None);
/// ```
pub fn suggest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if written.len() > LONGEST_NAME {
        return None;
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_longer_than_anybody_types_gets_no_suggestion() {
        for (length, is_suggested) in [(127, true), (128, false)] {
            let [written, known] = ["x", "y"].map(|last| "a".repeat(length) + last);
            assert_eq!(suggest(&written, [known.as_str()]).is_some(), is_suggested);
        }
    }
}
