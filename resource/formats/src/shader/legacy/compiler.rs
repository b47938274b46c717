//! Runs glslang, and traces its errors back to the source.

use glslang::error::GlslangError;
use glslang::{
    Compiler, CompilerOptions, Shader, ShaderInput, ShaderMessage, ShaderOptions, ShaderSource, ShaderStage,
    SourceLanguage,
};
use kulisse_resource::shader::Stage;
use kulisse_resource::{Code, Diagnostic};

use super::token::{Kind, Token};
use super::{Family, Program, hlsl, names};

const BASE_STACK: usize = 8 << 20;
const STACK_FOR_A_LEVEL: usize = 256 << 10;
/// The version and the head.
const LINES_BEFORE: usize = 2;

/// glslang gets a line for each token, so that the line of an error names one token of the source.
pub(super) fn run(program: &Program, family: Family, stage: Stage, levels: u32) -> Result<Vec<u32>, Diagnostic> {
    let tokens: Vec<_> = program.tokens.iter().filter(|token| !token.text.is_empty()).collect();
    if let Some(quoted) = tokens.iter().find(|token| token.kind == Kind::Quoted) {
        return Err(quoted.error("a shader has no use for text in quotes"));
    }
    let version = if family == Family::Glsl { "#version 450" } else { "" };
    let lines = [version, &program.head].into_iter().chain(tokens.iter().map(|token| token.text.as_str()));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();

    // Its own thread has the stack that the deepest source needs, whoever calls.
    let stack = BASE_STACK.saturating_add(STACK_FOR_A_LEVEL.saturating_mul(levels as usize));
    let thread = std::thread::Builder::new().name("glslang".to_owned()).stack_size(stack);
    let failure = |cause: String| Diagnostic::error(Code::LIMIT, format!("the shader compiler cannot run: {cause}"));
    let running = thread.spawn(move || translate(text, family, stage)).map_err(|cause| failure(cause.to_string()))?;
    running
        .join()
        .map_err(|_| failure("it panicked".to_owned()))?
        .map_err(|log| explain_link(&log, program).unwrap_or_else(|| explain(&log, &tokens)))
}

fn translate(text: String, family: Family, stage: Stage) -> Result<Vec<u32>, String> {
    let log = |error| match error {
        GlslangError::ParseError(log) | GlslangError::LinkError(log) => log.log,
        other => other.to_string(),
    };
    let compiler = Compiler::acquire().ok_or("glslang cannot start")?;
    let messages = ShaderMessage::SPV_RULES | ShaderMessage::VULKAN_RULES | ShaderMessage::SUPPRESS_WARNINGS;
    let mut options = CompilerOptions { messages, ..CompilerOptions::default() };
    if family == Family::Hlsl {
        options.source_language = SourceLanguage::HLSL;
        options.messages |= ShaderMessage::READ_HLSL | ShaderMessage::HLSL_DX9_COMPATIBLE;
    }
    let stage = if stage == Stage::Vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    let source = ShaderSource::from(text);
    let input = ShaderInput::new(&source, stage, &options, None::<&[(&str, Option<&str>)]>, None).map_err(log)?;
    let mut shader = Shader::new(compiler, input);
    if family == Family::Hlsl {
        shader.entry_point("main");
        shader.source_entry_point(hlsl::WRAPPER);
    } else {
        shader.options(ShaderOptions::VULKAN_RULES_RELAXED);
        shader.default_uniform_block_set_and_binding(0, 0);
    }
    shader.parse().and_then(|shader| shader.compile()).map_err(log)
}

/// The linker names no line, but on the next one of its own a function.
fn explain_link(log: &str, program: &Program) -> Option<Diagnostic> {
    let causes = [("Recursion detected", "calls itself"), ("No function definition", "is declared, but never defined")];
    let (rest, cause) = causes.into_iter().find_map(|(sign, cause)| Some((log.split_once(sign)?.1, cause)))?;
    let function = rest.lines().nth(1)?.split_once('(')?.0.trim();
    let message = format!("the function `{}` {cause}", names::restore(function));
    Some(Diagnostic::error(Code::BAD_SHADER, message).at(program.place_of(function)))
}

/// The first error of a log, whose lines are `ERROR: 0:LINE: 'TOKEN' : MESSAGE`, or from HLSL `(LINE): error at ...`.
fn explain(log: &str, tokens: &[&Token]) -> Diagnostic {
    let first = log.lines().find_map(|line| line.strip_prefix("ERROR: ")).unwrap_or(log).trim();
    let numbered = first.strip_prefix("0:").and_then(|rest| rest.split_once(": "));
    let (line, text) = numbered.map_or((None, first), |(line, text)| (line.parse::<usize>().ok(), text));
    let quoted = text.strip_prefix('\'').and_then(|rest| rest.split_once("' : "));
    let (subject, cause) = quoted.unwrap_or(("", text));
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    let message = match (subject, cause.as_str()) {
        ("", _) => cause.clone(),
        (_, "Expected") => {
            format!("expected {}", if subject.len() == 1 { format!("`{subject}`") } else { subject.to_owned() })
        }
        _ => format!("`{subject}`: {cause}"),
    };
    // Where the error has no line, the parser says how far it came.
    let stop = || log.split_once("): error at column")?.0.rsplit_once('(')?.1.parse().ok();
    let reached = line
        .filter(|&line| line > 0)
        .or_else(stop)
        .and_then(|line| line.checked_sub(LINES_BEFORE))
        .map_or(0, |count| count.min(tokens.len()));
    // glslang notices a fault at the end of a call or an assignment, whose name is the better place.
    let statement = tokens[..reached].iter().rev().enumerate().take_while(|(back, it)| *back == 0 || it.text != ";");
    let named = statement.map(|(_, token)| token).find(|token| token.text == subject && token.is_word());
    let location = named.or(tokens[..reached].last()).and_then(|token| token.location());
    Diagnostic::error(Code::BAD_SHADER, names::restore(&message)).at(location)
}
