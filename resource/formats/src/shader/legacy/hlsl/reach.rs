//! One file holds many programs, of which the others need not compile.

use foldhash::{HashMap, HashSet};

use crate::shader::legacy::syntax::{Function, Outline};
use crate::shader::legacy::token::{Token, Tokens};

fn is_profile(word: &str) -> bool {
    let is_numbered =
        |stem| word.strip_prefix(stem).is_some_and(|it: &str| it.starts_with(|c: char| c.is_ascii_digit()));
    matches!(word, "vs" | "ps" | "glslv" | "glslf" | "hlslv" | "hlslf")
        || ["vs_", "ps_", "vp", "fp", "gp", "arbvp", "arbfp"].into_iter().any(is_numbered)
}

/// Of Cg's versions of a function for several profiles, the general one stays, or else the first.
pub(super) fn drop_profile_overloads(tokens: &mut [Token], outline: &mut Outline) {
    let has_profile = |function: &Function| function.result.qualifiers.iter().any(|word| is_profile(word));
    let general = outline.functions.iter().filter(|function| function.body.is_some() && !has_profile(function));
    let mut kept: HashSet<_> = general.map(|function| function.result.name.clone()).collect();
    outline.functions.retain(|function| {
        let stays = !has_profile(function) || (function.body.is_some() && kept.insert(function.result.name.clone()));
        if stays {
            let head = tokens[function.result.head.clone()].iter_mut().take(function.result.qualifiers.len());
            head.filter(|token| is_profile(&token.text)).for_each(|token| token.text.clear());
        } else {
            tokens.erase(function.whole.clone());
        }
        stays
    });
}

/// Erases the functions that the entry does not reach, and gives the words that the others use.
pub(super) fn keep_reached(tokens: &mut [Token], outline: &Outline, entry: &Function) -> HashSet<String> {
    let mut unreached = HashMap::<&str, Vec<&Function>>::default();
    for function in &outline.functions {
        unreached.entry(&function.result.name).or_default().push(function);
    }
    let values = outline.globals.iter().filter_map(|global| global.initializer.clone());
    let structures = outline.structures.iter().map(|structure| structure.body.clone());
    let values = values.filter(|value| tokens.text(value.start) != "sampler_state");
    let mut pending: Vec<_> =
        values.chain(structures).chain(std::iter::once(entry.result.at..entry.result.at + 1)).collect();
    let mut used = HashSet::default();
    while let Some(range) = pending.pop() {
        for token in tokens[range].iter().filter(|token| token.is_word()) {
            used.insert(token.text.clone());
            pending.extend(unreached.remove(token.text.as_str()).iter().flatten().map(|it| it.whole.clone()));
        }
    }
    unreached.values().flatten().for_each(|function| tokens.erase(function.whole.clone()));
    used
}
