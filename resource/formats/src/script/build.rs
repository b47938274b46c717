//! From the plan of a material to its techniques: compiles and links their programs, and loads their pictures.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::shader::{Shader, ShaderProgram, Stage, TextureSlot, UniformValue};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Material, MaterialPass, Setting, TextureUnit};

use super::parameters::Parameters;
use super::programs::{Failure, Program, Wanted};
use super::read::{Pass, Plan};
use super::syntax::{Files, Word};
use super::{Scripts, fixed};
use crate::shader::{ShaderLanguage, ShaderSource, compile_shader};

const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];
const TOO_LARGE: &str = "the scripts are too large";

/// What passes share.
#[derive(Default)]
pub(super) struct Shared {
    /// By their text.
    fixed: HashMap<String, Result<Arc<Shader>, Diagnostic>>,
    /// By the addresses of the stages, which their caches keep alive, and the units of their textures.
    linked: HashMap<([usize; 2], Vec<u8>), Arc<ShaderProgram>>,
}

/// Those of a pass's own, for each stage.
type Own = [Option<Arc<Program>>; 2];

impl Scripts {
    pub(super) fn build(&mut self, plan: &Plan, context: &mut LoadContext<'_>) -> Material {
        let mut material = plan.material.clone();
        for (technique, passes) in &plan.techniques {
            // One that its rules exclude is compiled too, since an archive must serve every GPU.
            let technique = material.techniques.push_mut(technique.clone());
            match self.passes(passes, &plan.label, context) {
                Ok(passes) => technique.passes = passes,
                Err(Failure { reason, faults, .. }) => {
                    faults.into_iter().for_each(|fault| context.report(fault));
                    self.files.count_bytes(technique.unsupported.get_or_insert(reason).len());
                }
            }
        }
        if !material.is_supported() {
            let reason = material.techniques.first().and_then(|technique| technique.unsupported.clone());
            let how_many = if reason.is_some() { "no supported technique" } else { "no technique" };
            let message = format!("`{}` has {how_many}, so it is drawn white", material.name);
            context.report(plan.label.warning(Code::UNSUPPORTED, message).with_help(reason));
        }
        material
    }

    /// No picture is loaded for a technique that has a program that fails.
    fn passes(
        &mut self,
        passes: &[Pass],
        at: &Word,
        context: &mut LoadContext<'_>,
    ) -> Result<Vec<MaterialPass>, Failure> {
        if let Some(obstacle) = passes.iter().find_map(|pass| pass.obstacle.clone()) {
            return Err(Failure::new(obstacle));
        }
        let own = passes.iter().map(|pass| self.own_programs(pass, context)).collect::<Result<Vec<_>, _>>()?;
        passes.iter().zip(&own).map(|(pass, own)| self.pass(pass, own, at, context)).collect()
    }

    /// Old GLSL hands on varyings by name, and all else by location. So the first choices may not fit each other.
    fn own_programs(&mut self, pass: &Pass, context: &mut LoadContext<'_>) -> Result<Own, Failure> {
        let first = self.choose(pass, None, context)?;
        let Some(unmet) = unmet_varying(&first) else { return Ok(first) };
        let mut others = [false, true].into_iter().filter_map(|is_glsl| self.choose(pass, Some(is_glsl), context).ok());
        if let Some(better) = others.find(|own| unmet_varying(own).is_none()) {
            return Ok(better);
        }
        let message = format!("the vertex stage does not write {unmet}, so that reads as 0");
        let at = pass.programs[1].as_ref().map(|reference| reference.label().location());
        context.report(Diagnostic::warning(Code::BAD_SHADER, message).at(at));
        Ok(first)
    }

    /// Both are tried, so that the faults of both are told at once.
    fn choose(&mut self, pass: &Pass, is_glsl: Option<bool>, context: &mut LoadContext<'_>) -> Result<Own, Failure> {
        let found = [0, 1].map(|place| {
            let wanted = Wanted { stage: STAGES[place], is_glsl };
            let name = pass.programs[place].as_ref().map(|reference| reference.label());
            name.map(|name| self.programs.named(name, wanted, &mut self.files, context)).transpose()
        });
        match found {
            [Err(mut first), Err(second)] => {
                first.faults.extend(second.faults);
                Err(first)
            }
            [vertex, fragment] => Ok([vertex?, fragment?]),
        }
    }

    fn pass(
        &mut self,
        pass: &Pass,
        own: &Own,
        at: &Word,
        context: &mut LoadContext<'_>,
    ) -> Result<MaterialPass, Failure> {
        let room = self.files.check_room(context.limits());
        room.map_err(|cause| Failure { faults: vec![cause.at(at.location())], ..Failure::new(TOO_LARGE.to_owned()) })?;
        let (mut settings, mut moved) = (Vec::new(), HashMap::default());
        for (program, reference) in own.iter().zip(&pass.programs) {
            let Some(program) = program else { continue };
            let parameters = Parameters::read(program, reference.as_ref(), pass.fog.as_ref(), &mut self.files, context);
            settings.extend(parameters.settings());
            moved.extend(parameters.units);
        }
        let unit_of = |slot: &TextureSlot| moved.get(&slot.name).copied().unwrap_or(slot.unit);
        let slots = || own.iter().flatten().flat_map(|program| &program.shader.textures);
        let kind_of = |number| slots().find(|slot| usize::from(unit_of(slot)) == number).map(|slot| slot.kind);
        let units =
            pass.units.iter().enumerate().map(|(number, unit)| self.textures.load(unit, kind_of(number), context));
        let units: Vec<_> = units.collect();

        let [vertex, fragment] = own.each_ref().map(|program| program.as_ref().map(|program| &program.shader));
        let mut stage = |stage, own: Option<&Arc<Shader>>, write: &dyn Fn() -> String| match own {
            Some(shader) => Ok(shader.clone()),
            None => {
                let text = write();
                self.files.count_bytes(text.len());
                self.shared.fixed_stage(stage, text, at, context)
            }
        };
        let stages = [
            stage(Stage::Vertex, vertex, &|| fixed::vertex(pass, &units, fragment.map(|it| &it.inputs[..])))?,
            stage(Stage::Fragment, fragment, &|| fixed::fragment(pass, &units, vertex.map(|it| &it.outputs[..])))?,
        ];
        let at = pass.programs.iter().flatten().last().map_or(at, |reference| reference.label());
        let mut made = MaterialPass::new(self.shared.link(&stages, unit_of, at, &mut self.files)?);
        (made.state, made.colors, made.settings, made.units) = (pass.state, pass.colors, settings, units);
        (made.iteration, made.depth_bias_a_round) = (pass.iteration, pass.depth_bias_a_round);
        made.sorts_by_depth = pass.sorts_by_depth;
        self.files.count_bytes(bytes_of(&made));
        Ok(made)
    }
}

/// Without its program and its pictures, which it shares.
fn bytes_of(pass: &MaterialPass) -> usize {
    let of_setting = |setting: &Setting| match &setting.value {
        UniformValue::Numbers(numbers) => size_of_val(setting) + setting.name.len() + size_of_val(&**numbers),
        _ => size_of_val(setting) + setting.name.len(),
    };
    let of_unit = |unit: &TextureUnit| size_of_val(unit) + unit.name.len() + size_of_val(&*unit.frames);
    size_of_val(pass) + pass.settings.iter().map(of_setting).chain(pass.units.iter().map(of_unit)).sum::<usize>()
}

/// One that the fragment program reads in a way in which the vertex stage does not write it.
fn unmet_varying([vertex, fragment]: &Own) -> Option<String> {
    let outputs = vertex.as_ref().map(|program| &program.shader.outputs);
    fragment.as_ref()?.shader.inputs.iter().find_map(|input| {
        let is_met = match (outputs, &input.name) {
            (None, name) => name.is_none(),
            (Some(outputs), None) if outputs.is_empty() => true,
            (Some(outputs), name) => outputs.iter().any(|output| output.name == *name),
        };
        let by_location = || format!("the varying at location {}", input.location);
        (!is_met).then(|| input.name.as_ref().map_or_else(by_location, |name| format!("the varying `{name}`")))
    })
}

impl Shared {
    fn fixed_stage(
        &mut self,
        stage: Stage,
        text: String,
        at: &Word,
        context: &mut LoadContext<'_>,
    ) -> Result<Arc<Shader>, Failure> {
        let compiled = self.fixed.entry(text).or_insert_with_key(|text| {
            let file = File::new(format!("the fixed {} stage", stage.keyword()), text.clone());
            compile_shader(&ShaderSource::new(ShaderLanguage::Wgsl, stage, file), context)
        });
        let what = || format!("the fixed {} stage does not compile", stage.keyword());
        compiled.clone().map_err(|cause| Failure::of(&what(), at, cause.at(at.location())))
    }

    fn link(
        &mut self,
        stages: &[Arc<Shader>; 2],
        unit_of: impl Fn(&TextureSlot) -> u8,
        at: &Word,
        files: &mut Files,
    ) -> Result<Arc<ShaderProgram>, Failure> {
        let units = stages.iter().flat_map(|shader| &shader.textures).map(&unit_of).collect();
        let key = (stages.each_ref().map(|shader| Arc::as_ptr(shader).addr()), units);
        if let Some(known) = self.linked.get(&key) {
            return Ok(known.clone());
        }
        let program = ShaderProgram::link(&stages[0], &stages[1], unit_of).map_err(|error| {
            let cause = Diagnostic::error(Code::BAD_SHADER, error.to_string());
            Failure::of("the programs of a pass do not fit each other", at, cause)
        })?;
        files.count_bytes(STAGES.map(|stage| size_of_val(program.spirv(stage))).iter().sum());
        Ok(self.linked.entry(key).or_insert(Arc::new(program)).clone())
    }
}
