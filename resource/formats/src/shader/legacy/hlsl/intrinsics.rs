//! The functions of Cg and Direct3D 9 that glslang lacks or gets wrong.

use foldhash::HashMap;
use kulisse_resource::shader::Stage;
use kulisse_resource::{Code, Diagnostic};

use crate::shader::legacy::Program;
use crate::shader::legacy::names::Substitute;
use crate::shader::legacy::syntax::Outline;
use crate::shader::legacy::token::{Token, Tokens};

/// A factor of 1 that follows each `mul`, by which its code is told from that of `*`.
pub(in crate::shader::legacy) const AFTER_MUL: &str = "kulisse_after_mul";

/// glslang's multiplies by the exponent.
const LIT: &str = "float4 @(float diffuse, float specular, float exponent) { \
    return float4(1, max(diffuse, 0), diffuse > 0 && specular > 0 ? pow(specular, exponent) : 0, 1); } \
    float4 @(float diffuse, float specular, float4 exponent) { return @(diffuse, specular, exponent.x); }";

/// glslang's give invalid code, or abort at an output that cannot be written. `$` stands for the type.
const BY_PARTS: [(&str, &str); 4] = [
    ("frexp", "$ @($ x, out $ e) { e = x == 0 ? 0 : floor(log2(abs(x))) + 1; return x * exp2(-e); }"),
    ("ldexp", "$ @($ x, $ e) { return x * exp2(e); }"),
    ("modf", "$ @($ x, out $ whole) { whole = trunc(x); return x - whole; }"),
    ("sincos", "void @($ x, out $ s, out $ c) { s = sin(x); c = cos(x); }"),
];
const OF_FRAGMENTS: [&str; 5] = ["clip", "ddx", "ddy", "discard", "fwidth"];

pub(super) fn find(name: &str, stage: Stage) -> Option<Substitute> {
    if let Some((_, text)) = BY_PARTS.iter().find(|it| it.0 == name) {
        return Some(Substitute::Defined(
            ["float", "float2", "float3", "float4"].map(|it| text.replace('$', it)).concat(),
        ));
    }
    match name {
        "lit" => Some(Substitute::Defined(LIT.to_owned())),
        "mix" => Some(Substitute::Renamed("lerp")),
        "fract" => Some(Substitute::Renamed("frac")),
        _ => lookup(name, stage).map(Substitute::Defined),
    }
}

/// The overloads of a lookup such as `tex1D`, `tex2Dproj` or `h3texCUBE`.
fn lookup(name: &str, stage: Stage) -> Option<String> {
    let (result, rest) = name.split_once("tex")?;
    let width = match result.as_bytes() {
        [] => 4,
        [b'f' | b'h' | b'x', digit @ b'1'..=b'4'] => usize::from(digit - b'0'),
        _ => return None,
    };
    let shapes = [("1D", "2D", 1), ("2D", "2D", 2), ("3D", "3D", 3), ("CUBE", "CUBE", 3)];
    let (form, shape, sides) = shapes.iter().find_map(|it| Some((rest.strip_prefix(it.0)?, it.1, it.2)))?;
    // A 1D texture is a picture of one row.
    let widened = |at: &str, rest: &str| match sides {
        1 => format!("float2(({at}).x, {rest})"),
        _ => format!("({at}).{}", &"xyz"[..sides]),
    };
    let padded =
        |at: &str, last: &str| format!("float4({}, {}{last})", widened(at, "0.5"), if sides < 3 { "0, " } else { "" });
    let level = |at: &str, level: &str| format!("tex{shape}lod(s, {})", padded(at, level));
    // Vertices have no derivatives to choose a level by.
    let plain = |at: &str| match stage {
        Stage::Vertex => level(at, "0"),
        _ => format!("tex{shape}(s, {})", widened(at, "0.5")),
    };
    let vector = |width: usize| if width == 1 { "float".to_owned() } else { format!("float{width}") };
    let overload = |given: usize, more: &str, value: String| {
        let (result, given, components) = (vector(width), vector(given), &"xyzw"[..width]);
        format!("{result} @(sampler{shape} s, {given} at{more}) {{ return {value}.{components}; }}")
    };
    let with_gradients = || match stage {
        Stage::Vertex => String::new(),
        _ => {
            let value =
                format!("tex{shape}grad(s, {}, {}, {})", widened("at", "0.5"), widened("x", "0"), widened("y", "0"));
            overload(sides, &format!(", {0} x, {0} y", vector(sides)), value)
        }
    };
    Some(match form {
        "" => {
            let spread = (sides > 1).then(|| overload(1, "", plain("at.xxxx")));
            (sides..=4).map(|given| overload(given, "", plain("at"))).chain(spread).chain([with_gradients()]).collect()
        }
        "proj" => (sides + 1..=4).map(|it| overload(it, "", plain(&format!("at / at[{}]", it - 1)))).collect(),
        "bias" if stage == Stage::Fragment => overload(4, "", format!("tex{shape}bias(s, {})", padded("at", "at.w"))),
        "lod" | "bias" => overload(4, "", level("at", "at.w")),
        "grad" => with_gradients(),
        _ => return None,
    })
}

/// The type that a plain `sampler` has, for each name, by what is done with it.
pub(super) fn sampler_types(tokens: &[Token]) -> HashMap<String, &'static str> {
    let calls = (0..tokens.len()).filter(|&at| tokens.text(at + 1) == "(");
    let kinds =
        [("texCUBE", "samplerCUBE"), ("tex3D", "sampler3D"), ("Sample", "SamplerState"), ("Gather", "SamplerState")];
    let kind = |at: usize| kinds.iter().find(|kind| tokens.text(at).contains(kind.0)).map(|kind| kind.1);
    calls.filter_map(|at| Some((tokens.text(at + 2).to_owned(), kind(at)?))).collect()
}

/// Gives each plain `sampler` among the parameters its type.
pub(super) fn settle_samplers(tokens: &mut [Token]) {
    let types = sampler_types(tokens);
    for at in 0..tokens.len() {
        if tokens.text(at) == "sampler" && tokens.word_at(at + 1) {
            tokens[at].text = types.get(tokens.text(at + 1)).unwrap_or(&"sampler2D").to_string();
        }
    }
}

/// Refuses what Vulkan or the stage lacks, of which glslang says nothing.
pub(super) fn refuse_missing(tokens: &[Token], outline: &Outline, stage: Stage) -> Result<(), Diagnostic> {
    let is_own = |name: &str| outline.functions.iter().any(|function| function.result.name == name);
    let calls = (0..tokens.len()).filter(|&at| tokens.text(at + 1) == "(" || tokens.text(at) == "discard");
    for call in calls.map(|at| &tokens[at]) {
        match call.text.as_str() {
            name if name.contains("texRECT") && !is_own(name) => {
                let fault = call.fault(Code::UNSUPPORTED, "rectangle textures are not supported");
                return Err(fault.with_help("use `sampler2D`, with coordinates from 0 to 1".to_owned()));
            }
            "noise" if !is_own("noise") => return Err(call.fault(Code::UNSUPPORTED, "`noise` is not supported")),
            name if stage == Stage::Vertex && OF_FRAGMENTS.contains(&name) && !is_own(name) => {
                return Err(call.error(format!("`{name}` is only for fragment programs")));
            }
            _ => {}
        }
    }
    super::spreads::refuse_by_parts(tokens, is_own)
}

/// Marks each `mul`. And three functions abort glslang at a misspelt name or a sampler, which in a product is an error.
pub(super) fn enclose_calls(program: &mut Program, outline: &Outline) {
    let (tokens, mut names) = (&mut program.tokens, vec!["mul", "clip", "rcp", "saturate"]);
    names.retain(|&name| outline.functions.iter().all(|function| function.result.name != name));
    let is_chosen = |at: usize| tokens.text(at) == "(" && names.contains(&tokens.text_before(at));
    let calls: Vec<_> = (0..tokens.len()).filter(|&at| is_chosen(at)).map(|at| (at, tokens.after(at) - 1)).collect();
    for (open, close) in calls {
        if tokens.text(open - 1) == "mul" {
            tokens[open - 1].text.insert(0, '(');
            tokens[close].text += &format!(" * {AFTER_MUL})");
        } else {
            tokens[open].text += "1 * (";
            tokens[close].text.insert(0, ')');
        }
    }
    program.head += &format!("static int {AFTER_MUL} = 1;");
}
