//! Compiles the programs that scripts declare, each once.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::shader::{Shader, Stage};
use kulisse_resource::value::{Keyword, keyword};
use kulisse_resource::{Code, Diagnostic, File, LoadContext};

use super::read::{each_property, pass_over};
use super::syntax::{Files, Object, Place, Word, is_program};
use crate::shader::{ShaderLanguage, ShaderSource, compile_shader};

/// All but the first six choose among old hardware, or give hints that nothing here needs.
const PROPERTIES: &str = "source entry_point preprocessor_defines compile_arguments attach delegate profiles target \
    syntax column_major_matrices optimisation_level enable_backwards_compatibility use_optimiser has_sampler_binding \
    includes_skeletal_animation includes_morph_animation includes_pose_animation includes_instancing \
    uses_vertex_texture_fetch uses_adjacency_information manual_named_constants input_operation_type \
    output_operation_type max_output_vertices";
/// Unified programs within each other.
const DEEPEST: usize = 16;
/// Each is read anew for each program.
const MOST_ATTACHED: usize = 64;

/// A program that has compiled.
#[derive(Clone)]
pub(super) struct Program {
    pub(super) shader: Arc<Shader>,
    pub(super) source: ShaderSource,
    /// Its `default_params`. Later ones win.
    pub(super) defaults: Vec<Arc<Object>>,
}

impl Program {
    fn bytes(&self) -> usize {
        let ShaderSource { file, attached, defines, .. } = &self.source;
        let texts = attached.iter().chain([file]).map(|file| file.bytes().len());
        let defined = defines.iter().map(|it| size_of_val(it) + it.0.len() + it.1.len());
        texts.chain(defined).sum::<usize>() + size_of_val(&*self.shader.spirv) + size_of_val(&*self.defaults)
    }
}

/// Why a program cannot be used.
#[derive(Clone)]
pub(super) struct Failure {
    pub(super) reason: String,
    /// What its author can mend. A language that is not supported is no fault.
    pub(super) faults: Vec<Diagnostic>,
    /// It is GLSL without `main`, which is there to be attached to others.
    pub(super) is_library: bool,
}

impl Failure {
    pub(super) fn new(reason: String) -> Self {
        Self { reason, faults: Vec::new(), is_library: false }
    }

    /// `what` has failed for a cause that lies elsewhere, or else `at` its own name.
    pub(super) fn of(what: &str, at: &Word, cause: Diagnostic) -> Self {
        let cause = cause.or_at(at.location());
        let place = cause.location().map(|place| format!("{place}: ")).unwrap_or_default();
        let reason = format!("{what}: {place}{}", cause.message());
        Self { faults: vec![cause.into_warning()], ..Self::new(reason) }
    }
}

/// Which of a program's delegates and languages may be taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    pub(super) stage: Stage,
    /// Whether it must be GLSL, or must not.
    pub(super) is_glsl: Option<bool>,
}

type Outcome = Result<Arc<Program>, Failure>;

#[derive(Default)]
struct Declaration {
    source: Option<Word>,
    entry: Option<String>,
    /// From `preprocessor_defines` and from `compile_arguments`.
    defines: [Vec<(String, String)>; 2],
    attached: Vec<Word>,
    delegates: Vec<Word>,
}

#[derive(Default)]
pub(super) struct Programs {
    /// `None` while a program is being compiled.
    known: HashMap<(Place, Wanted), Option<Outcome>>,
    depth: usize,
}

impl Programs {
    /// The program that a word names.
    pub(super) fn named(
        &mut self,
        name: &Word,
        wanted: Wanted,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Outcome {
        let class = format!("{}_program", wanted.stage.keyword());
        let cause = match files.find(name, Some(name), |it| it == class, context) {
            Some(place) if self.depth < DEEPEST && !matches!(self.known.get(&(place, wanted)), Some(None)) => {
                return self.at(place, wanted, files, context);
            }
            Some(_) => name.error(Code::CYCLE, format!("`{name}` delegates to itself, or through too many others")),
            None => match files.find(name, Some(name), is_program, context) {
                Some(other) => {
                    let message = format!("`{name}` is a `{}`, not a `{class}`", files.object(other).class);
                    name.error(Code::WRONG_KIND, message)
                }
                None => files.missing(&class.replace('_', " "), name, |it| it == class, context),
            },
        };
        let failure = Failure::new(cause.message().to_owned());
        Err(Failure { faults: vec![cause.into_warning()], ..failure })
    }

    pub(super) fn at(
        &mut self,
        place: Place,
        wanted: Wanted,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Outcome {
        if let Some(Some(known)) = self.known.get(&(place, wanted)) {
            return known.clone();
        }
        self.known.insert((place, wanted), None);
        self.depth += 1;
        let outcome = match files.resolve(place, context) {
            Some(object) => self.make(&object, wanted, files, context),
            None => Err(Failure::new(format!("the program `{}` is too large", files.object(place).name))),
        };
        self.depth -= 1;
        self.known.insert((place, wanted), Some(outcome.clone()));
        outcome
    }

    fn make(&mut self, object: &Object, wanted: Wanted, files: &mut Files, context: &mut LoadContext<'_>) -> Outcome {
        let declared = Declaration::read(object, context);
        let mut program = match object.header.get(1) {
            Some(language) if &**language == "unified" => self.delegate(object, &declared, wanted, files, context)?,
            _ => declared.compile(object, wanted, files, context)?,
        };
        for child in &object.children {
            match &*child.class {
                "default_params" => program.defaults.push(Arc::new(child.clone())),
                _ => pass_over(child, &["default_params"], context),
            }
        }
        files.count_bytes(program.bytes());
        Ok(Arc::new(program))
    }

    fn delegate(
        &mut self,
        object: &Object,
        declared: &Declaration,
        wanted: Wanted,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Result<Program, Failure> {
        let (mut reasons, mut faults) = (Vec::new(), Vec::new());
        for name in &declared.delegates {
            match self.named(name, wanted, files, context) {
                Ok(program) => {
                    // Scripts list delegates for platforms whose files they do not ship.
                    let mistakes = faults.into_iter().filter(|fault: &Diagnostic| fault.code() == Code::BAD_SHADER);
                    mistakes.for_each(|fault| context.report(fault));
                    return Ok(Program::clone(&program));
                }
                // Delegates may share delegates, so that a full account could double with each level.
                Err(failure) if reasons.len() < 4 => {
                    reasons.push(failure.reason[..failure.reason.floor_char_boundary(400)].to_owned());
                    faults.extend(failure.faults.into_iter().take(4));
                }
                Err(_) => {}
            }
        }
        let causes = if reasons.is_empty() { "it has none".to_owned() } else { reasons.join("; ") };
        Err(Failure { faults, ..Failure::new(format!("no delegate of `{}` is supported: {causes}", object.name)) })
    }
}

impl Declaration {
    fn read(object: &Object, context: &mut LoadContext<'_>) -> Self {
        let mut declared = Self::default();
        each_property(object, PROPERTIES, context, |name, values| {
            match name {
                "source" => declared.source = Some(values.word()?.clone()),
                "entry_point" => declared.entry = Some(values.word()?.to_string()),
                "preprocessor_defines" => {
                    let items = values.skip().iter().flat_map(|word| word.split([',', ';']));
                    declared.defines[0] = items.filter_map(define).collect();
                }
                "compile_arguments" => {
                    let mut arguments = values.skip().iter().flat_map(|word| word.split_whitespace());
                    declared.defines[1].clear();
                    while let Some(argument) = arguments.next() {
                        let item = if argument == "-D" { arguments.next() } else { argument.strip_prefix("-D") };
                        declared.defines[1].extend(item.and_then(define));
                    }
                }
                "attach" => declared.attached.extend_from_slice(values.skip()),
                "delegate" => declared.delegates.push(values.word()?.clone()),
                _ => drop(values.skip()),
            }
            Ok(())
        });
        declared
    }

    /// In the first of its languages that works.
    fn compile(
        &self,
        object: &Object,
        wanted: Wanted,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Result<Program, Failure> {
        let stage = wanted.stage;
        let (what, label) = (format!("the {} program `{}`", stage.keyword(), object.name), object.label());
        let unreadable = |cause| Failure::of(&format!("{what} cannot be read"), label, cause);
        let written = object.header.get(1..).unwrap_or_default();
        let mut languages = Vec::new();
        for word in written {
            let language = keyword(if &**word == "glslang" { "glsl" } else { word }).ok();
            languages.extend(language.filter(|language| !languages.contains(language)));
        }
        if languages.is_empty() {
            return Err(match written.first() {
                Some(word) if ["asm", "metal", "spirv"].contains(&&**word) => {
                    Failure::new(format!("{what} is in the language `{word}`, which is not supported"))
                }
                word => {
                    let help = format!("the languages are {} and unified", ShaderLanguage::NAMES.join(", "));
                    let message = format!("`{}` names no known language", object.name);
                    unreadable(word.unwrap_or(label).error(Code::BAD_VALUE, message).with_help(help))
                }
            });
        }

        languages.retain(|&language| wanted.is_glsl.is_none_or(|wanted| wanted == is_glsl(language)));
        let file = self.read_source(object, context).map_err(unreadable)?;
        if let Some(surplus) = self.attached.get(MOST_ATTACHED) {
            return Err(unreadable(
                surplus.error(Code::LIMIT, format!("more than {MOST_ATTACHED} programs are attached")),
            ));
        }
        let attached = self.attached.iter().map(|name| attachment(name, files, context));
        let attached = attached.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        let is_library = languages.iter().all(|&it| is_glsl(it)) && !file.source().text().contains("main");
        let mut first = None;
        for language in languages {
            let mut source = ShaderSource::new(language, stage, file.clone());
            source.defines = [predefined(language, stage), self.defines.concat()].concat();
            source.attached.clone_from(&attached);
            // GLSL has only `main`, and a program in several languages names the function for the others.
            source.entry = self.entry.clone().filter(|_| !is_glsl(language));
            match compile_shader(&source, context) {
                Ok(shader) => return Ok(Program { shader, source, defaults: Vec::new() }),
                Err(error) => drop(first.get_or_insert(error)),
            }
        }
        let cause =
            first.unwrap_or_else(|| Diagnostic::error(Code::UNSUPPORTED, "it is not in the language of its partner"));
        Err(Failure { is_library, ..Failure::of(&format!("{what} does not compile"), label, cause) })
    }

    fn read_source(&self, object: &Object, context: &mut LoadContext<'_>) -> Result<File, Diagnostic> {
        let lacking = || object.label().error(Code::MISSING_ATTRIBUTE, format!("`{}` has no `source`", object.name));
        let name = self.source.as_ref().ok_or_else(lacking)?;
        context.search(name.file(), name).map_err(|error| error.at(name.location()))
    }
}

pub(super) fn is_glsl(language: ShaderLanguage) -> bool {
    matches!(language, ShaderLanguage::Glsl | ShaderLanguage::GlslEs)
}

fn attachment(name: &Word, files: &mut Files, context: &mut LoadContext<'_>) -> Result<File, Diagnostic> {
    let place = files.find(name, Some(name), is_program, context);
    match place.and_then(|place| files.resolve(place, context)) {
        Some(object) => Declaration::read(&object, context).read_source(&object, context),
        None => Err(files.missing("program", name, is_program, context)),
    }
}

fn define(item: &str) -> Option<(String, String)> {
    let (name, value) = item.split_once('=').unwrap_or((item, "1"));
    (!name.trim().is_empty()).then(|| (name.trim().to_owned(), value.trim().to_owned()))
}

/// The macros that Ogre sets, and that `OgreUnifiedShader.h` goes by.
fn predefined(language: ShaderLanguage, stage: Stage) -> Vec<(String, String)> {
    let own = match language {
        ShaderLanguage::Wgsl => return Vec::new(),
        ShaderLanguage::Glsl => "OGRE_GLSL=120",
        ShaderLanguage::GlslEs => "OGRE_GLSLES=100",
        ShaderLanguage::Cg => "OGRE_CG",
        ShaderLanguage::Hlsl => "OGRE_HLSL=3",
    };
    let stage = if stage == Stage::Vertex { "OGRE_VERTEX_SHADER" } else { "OGRE_FRAGMENT_SHADER" };
    [own, stage, "OGRE_NATIVE_GLSL_VERSION_DIRECTIVE="].into_iter().filter_map(define).collect()
}
