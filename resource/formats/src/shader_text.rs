//! The little of a shader's source that is read without a compiler.

use kulisse_resource::File;

use crate::format::text_of;

/// So much of a file is tried, to see whether it is text.
const SAMPLE_BYTES: usize = 1 << 10;
const SEMANTICS: [&str; 5] = ["POSITION", "COLOR", "TEXCOORD", "SV_POSITION", "SV_TARGET"];

/// What a file of source code turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShaderText {
    Wgsl,
    Glsl,
    /// Or HLSL.
    Cg,
}

impl ShaderText {
    /// Each is told by what its entry points look like.
    pub(crate) fn of(file: &File) -> Option<Self> {
        if text_of(file).iter().take(SAMPLE_BYTES).any(|&byte| byte == 0) {
            return None;
        }
        let (mut before, mut has_main, mut has_cg_types, mut has_semantics) = (["", ""], false, false, false);
        for (_, token) in tokens(file.source().text(), Comments::Flat) {
            let stem = token.trim_end_matches(|c: char| c.is_ascii_digit());
            match (before, token) {
                ([_, "@"], "vertex" | "fragment") => return Some(Self::Wgsl),
                (["void", "main"], "(") | (["#", "pragma"], "shader_stage") => has_main = true,
                (_, "float4" | "half4" | "fixed4") => has_cg_types = true,
                ([_, ":"], _) => has_semantics |= SEMANTICS.iter().any(|it| it.eq_ignore_ascii_case(stem)),
                _ => {}
            }
            before = [before[1], token];
        }
        if has_cg_types && has_semantics { Some(Self::Cg) } else { has_main.then_some(Self::Glsl) }
    }
}

/// What `/*` does inside a comment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comments {
    /// Nothing, as in C.
    Flat,
    /// It begins another, as in WGSL.
    Nested,
}

/// Each word and each mark outside of comments, with its offset.
pub(crate) fn tokens(text: &str, comments: Comments) -> impl Iterator<Item = (usize, &str)> {
    let (mut at, mut open) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            if rest.starts_with("/*") && (open == 0 || comments == Comments::Nested) {
                (at, open) = (at + 2, open + 1);
            } else if open > 0 && rest.starts_with("*/") {
                (at, open) = (at + 2, open - 1);
            } else if open > 0 || first.is_whitespace() {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest.find(is_line_break).unwrap_or(rest.len());
            } else {
                let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                at += word.max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
