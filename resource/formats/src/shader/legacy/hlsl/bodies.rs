//! Mends a function where glslang is stricter than the old compilers.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use kulisse_resource::Diagnostic;

use crate::shader::legacy::syntax::{Function, Outline, Shape};
use crate::shader::legacy::token::{Token, Tokens};

pub(super) fn mend(
    tokens: &mut [Token],
    outline: &Outline,
    function: &Function,
    is_entry: bool,
) -> Result<(), Diagnostic> {
    let parameters = outline.parameters(tokens, function)?;
    if let Some(body) = &function.body {
        let known = parameters.iter().chain(&outline.globals).map(|variable| variable.name.as_str());
        widen_loop_variables(tokens, body.clone(), known);
        for at in body.clone() {
            let bracket = tokens.text(at + 2) == "[";
            if bracket && tokens.word_at(at + 1) && Shape::of(tokens.text(at)).is_some() {
                let (type_name, equals) = (tokens.text(at).to_owned(), tokens.after(at + 2));
                let length = outline.constants.number(&tokens[at + 3..equals - 1]).map(|length| length as usize);
                if tokens.text(equals) == "=" {
                    group_initializer(tokens, outline, &type_name, length, equals + 1);
                }
            }
        }
    }
    for parameter in &parameters {
        tokens[parameter.head.clone()].iter_mut().filter(|it| it.text == "uniform").for_each(|it| it.text.clear());
        tokens.erase(parameter.remarks.clone());
        if is_entry {
            parameter.remove_initializer(tokens);
        }
    }
    tokens.erase(function.result.remarks.clone());
    Ok(())
}

/// `float2 a[2] = {1, 2, 3, 4}` becomes `{float2(1, 2), float2(3, 4)}`.
pub(super) fn group_initializer(
    tokens: &mut [Token],
    outline: &Outline,
    type_name: &str,
    length: Option<usize>,
    brace: usize,
) {
    let Some(each) = outline.shape(type_name).map(Shape::numbers).filter(|&each| each > 1) else { return };
    if tokens.text(brace) != "{" {
        return;
    }
    let items = tokens.items(brace + 1..tokens.after(brace) - 1);
    let is_number = |item: &Range<usize>| outline.constants.number(&tokens[item.clone()]).is_some();
    let is_flat = length.map_or_else(|| items.iter().all(is_number), |it| items.len() == it.saturating_mul(each));
    for group in items.chunks_exact(each).filter(|_| is_flat) {
        let (before, after) = (group[0].start - 1, group[each - 1].end);
        tokens[before].text += &format!(" {type_name}(");
        tokens[after].text.insert_str(0, ") ");
    }
}

/// The variable of a `for` used to live on after its loop. One that is used there moves to the top of the function.
fn widen_loop_variables<'a>(tokens: &mut [Token], body: Range<usize>, known: impl Iterator<Item = &'a str>) {
    // For each name where its loops declare it, and where the last of them ends.
    let mut loops = HashMap::<&str, (Vec<usize>, usize)>::default();
    let (mut declared, mut leaking) = (HashSet::default(), Vec::new());
    for at in body.clone().filter(|&at| tokens.word_at(at) && tokens.text_before(at) != ".") {
        let name = tokens.text(at);
        if Shape::of(tokens.text_before(at)).is_none() {
            let has_ended = loops.get(name).is_some_and(|(_, end)| at >= *end);
            leaking.extend((has_ended && declared.insert(name)).then_some(name));
        } else if at >= 3 && tokens.text(at - 3) == "for" {
            let (places, end) = loops.entry(name).or_default();
            places.push(at - 1);
            *end = statement_end(tokens, at - 3, body.end).max(*end);
        } else {
            declared.insert(name);
        }
    }
    if leaking.is_empty() {
        return;
    }
    let known: HashSet<_> = known.collect();
    let widened: Vec<_> =
        leaking.into_iter().filter(|name| !known.contains(name)).map(|it| loops[it].0.clone()).collect();
    for places in widened {
        let declaration = format!(" {} {};", tokens.text(places[0]), tokens.text(places[0] + 1));
        tokens[body.start].text += &declaration;
        places.into_iter().for_each(|at| tokens[at].text.clear());
    }
}

fn statement_end(tokens: &[Token], mut at: usize, limit: usize) -> usize {
    loop {
        at = tokens.after(tokens.find_sign(at..limit, &[";", "{"]));
        if at >= limit || tokens.text(at) != "else" {
            return at;
        }
    }
}
