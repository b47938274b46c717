//! Sets the uniforms of one stage from `default_params` and from a reference to its program.

use std::collections::BTreeMap;

use kulisse_resource::glam::Vec4;
use kulisse_resource::shader::{Automatic, Uniform, UniformValue};
use kulisse_resource::{Code, Diagnostic, LoadContext, Setting};

use super::programs::{Program, is_glsl};
use super::read::{Fog, Values, each_property, pass_over};
use super::syntax::{Files, Object, Word};
use crate::shader::ShaderLanguage;

const PROPERTIES: &str = "param_named param_named_auto param_indexed param_indexed_auto shared_params_ref";
const SHARED: &str = "shared_param_named param_named";
/// As many as the uniforms of a stage can hold.
const MOST_NUMBERS: usize = 16 << 10;

type Result<T> = std::result::Result<T, Diagnostic>;

pub(super) struct Parameters<'a> {
    program: &'a Program,
    fog: Option<&'a Fog>,
    /// By the place of the uniform.
    values: BTreeMap<usize, UniformValue>,
    /// The units that samplers are told to read.
    pub(super) units: BTreeMap<String, u8>,
}

impl<'a> Parameters<'a> {
    pub(super) fn read(
        program: &'a Program,
        reference: Option<&Object>,
        fog: Option<&'a Fog>,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Self {
        let mut parameters = Self { program, fog, values: BTreeMap::new(), units: BTreeMap::new() };
        // A compiler knows no fog, so `fog_colour` and `gl_Fog.end` come to it as automatic values that are empty.
        for (place, uniform) in program.shader.uniforms.iter().enumerate() {
            let name = uniform.name.to_ascii_lowercase();
            if name.contains("fog") && uniform.default == Some(UniformValue::Numbers(Vec::new())) {
                let value = parameters.of_fog(if name.contains("colo") { "fog_colour" } else { "fog_params" });
                parameters.values.extend(value.map(|value| (place, value)));
            }
        }
        for block in program.defaults.iter().map(|block| &**block).chain(reference) {
            files.count_words(block.words());
            let shared = block.properties.iter().filter(|property| &*property[0] == "shared_params_ref");
            shared.filter_map(|property| property.get(1)).for_each(|name| parameters.share(name, files, context));
            each_property(block, PROPERTIES, context, |name, values| parameters.read_property(name, values));
            block.children.iter().for_each(|child| pass_over(child, &[], context));
        }
        parameters
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        self.values.iter().map(|(&place, value)| {
            let mut setting = Setting::new(&self.uniforms()[place].name, value.clone());
            setting.stage = Some(self.program.shader.stage);
            setting
        })
    }

    fn uniforms(&self) -> &'a [Uniform] {
        &self.program.shader.uniforms
    }

    fn share(&mut self, name: &Word, files: &mut Files, context: &mut LoadContext<'_>) {
        let is_shared = |class: &str| class == "shared_params";
        let place = files.find(name, Some(name), is_shared, context);
        let Some(block) = place.and_then(|place| files.resolve(place, context)) else {
            let fault = files.missing("shared parameters", name, is_shared, context);
            return context.report(fault.into_warning());
        };
        each_property(&block, SHARED, context, |_, values| {
            let (name, numbers) = (values.word()?, Numbers::read(values)?);
            // Each program takes what it needs of them.
            self.set_named(name, &numbers);
            Ok(())
        });
    }

    fn read_property(&mut self, property: &str, values: &mut Values<'_>) -> Result<()> {
        match property {
            "param_named" => {
                let (name, numbers) = (values.word()?, Numbers::read(values)?);
                if !self.set_named(name, &numbers) {
                    self.excuse(name)?;
                }
            }
            "param_named_auto" => {
                let (name, value) = (values.word()?, self.automatic(values)?);
                match self.find(name) {
                    Some((place, 0)) => drop(self.values.insert(place, value)),
                    Some((place, element)) => self.set_light(place, element, value, name)?,
                    None => self.excuse(name)?,
                }
            }
            "param_indexed" => {
                let (first, numbers) = (u32::from(values.whole(u16::MAX)?), Numbers::read(values)?);
                for (register, line) in (first..).zip(numbers.all.chunks(4)) {
                    match self.in_register(register) {
                        Some((place, number)) => self.write_line(place, number, line),
                        None if register == first => return Err(no_register(values.name, first)),
                        None => {}
                    }
                }
            }
            "param_indexed_auto" => {
                let (register, value) = (u32::from(values.whole(u16::MAX)?), self.automatic(values)?);
                let found = self.in_register(register).filter(|&(_, line)| line == 0);
                self.values.insert(found.ok_or_else(|| no_register(values.name, register))?.0, value);
            }
            _ => drop(values.word()?),
        }
        Ok(())
    }

    fn automatic(&self, values: &mut Values<'_>) -> Result<UniformValue> {
        let (name, argument) = (values.word()?, values.numbers(0..=1)?.first().copied());
        let value = self.of_fog(name).or_else(|| UniformValue::automatic(name, argument));
        value.ok_or_else(|| name.warning(Code::BAD_VALUE, format!("there is no automatic value `{name}`")))
    }

    /// An array of lights takes one after the other, so a later element can only say where they begin.
    fn set_light(&mut self, place: usize, element: usize, value: UniformValue, at: &Word) -> Result<()> {
        if let UniformValue::Automatic(Automatic::Light(property, space, light)) = value
            && let Some(first) = u8::try_from(element).ok().and_then(|element| light.checked_sub(element))
        {
            let whole = UniformValue::Automatic(Automatic::Light(property, space, first));
            if *self.values.entry(place).or_insert(whole.clone()) == whole {
                return Ok(());
            }
        }
        Err(at.warning(Code::UNSUPPORTED, "the elements of an array can only take one value of consecutive lights"))
    }

    fn of_fog(&self, name: &str) -> Option<UniformValue> {
        match name {
            "fog_colour" => Some(UniformValue::Numbers(Vec4::from(self.fog?.color).to_array().into())),
            "fog_params" => Some(UniformValue::Numbers(self.fog?.numbers.into())),
            _ => None,
        }
    }

    /// The place of a uniform, and the element that a name such as `weights[2]` means.
    fn find(&self, name: &str) -> Option<(usize, usize)> {
        let place = |name: &str| self.uniforms().iter().position(|uniform| uniform.name == name);
        place(name).map(|place| (place, 0)).or_else(|| {
            let (array, index) = name.strip_suffix(']')?.rsplit_once('[')?;
            Some((place(array)?, index.parse::<u16>().ok()?.into()))
        })
    }

    /// The place of a uniform, and which of its rows a register holds.
    fn in_register(&self, register: u32) -> Option<(usize, usize)> {
        self.uniforms().iter().enumerate().find_map(|(place, uniform)| {
            let line = register.checked_sub(uniform.register?)?;
            (line < uniform.counts[0] * uniform.counts[1]).then_some((place, line as usize))
        })
    }

    /// Says whether the program has that name.
    fn set_named(&mut self, name: &str, numbers: &Numbers) -> bool {
        if let Some((place, element)) = self.find(name) {
            let [_, rows, columns] = self.uniforms()[place].counts.map(|count| count as usize);
            if element == 0 && !name.ends_with(']') {
                self.values.insert(place, UniformValue::Numbers(Vec::new()));
            }
            // A matrix is cut by rows and columns, and anything else just runs on.
            let width = numbers.columns.filter(|_| rows > 1).unwrap_or(columns).max(1);
            (element * rows..).zip(numbers.all.chunks(width)).for_each(|(line, it)| self.write_line(place, line, it));
            return true;
        }
        let (language, mut textures) = (self.program.source.language, self.program.shader.textures.iter());
        let is_texture = textures.any(|texture| texture.name == name);
        // In Cg and HLSL the source alone says where a sampler is.
        if let (true, Some(&unit)) = (is_glsl(language) || language == ShaderLanguage::Wgsl, numbers.all.first()) {
            self.units.extend(is_texture.then(|| (name.to_owned(), unit as u8)));
        }
        is_texture
    }

    /// Lines are the rows of all elements, one after the other.
    fn write_line(&mut self, place: usize, line: usize, numbers: &[f32]) {
        let uniform = &self.uniforms()[place];
        let [elements, rows, columns] = uniform.counts.map(|count| count as usize);
        let start = || uniform.default.clone().unwrap_or(UniformValue::Numbers(Vec::new()));
        let value = self.values.entry(place).or_insert_with(start);
        if !matches!(value, UniformValue::Numbers(_)) {
            *value = UniformValue::Numbers(Vec::new());
        }
        if let UniformValue::Numbers(all) = value
            && line < elements * rows
        {
            all.resize(all.len().max((line + 1) * columns), 0.0);
            (0..columns).for_each(|at| all[line * columns + at] = numbers.get(at).copied().unwrap_or(0.0));
        }
    }

    /// A name that the source has, but that a macro or the compiler has dropped, is no mistake.
    fn excuse(&self, name: &Word) -> Result<()> {
        let is_part = |sign: char| sign.is_alphanumeric() || sign == '_';
        let (source, stem) = (&self.program.source, name.split(['[', '.']).next());
        if source.file.source().text().split(|sign| !is_part(sign)).any(|word| Some(word) == stem) {
            return Ok(());
        }
        let file = source.file.path().map_or(source.file.name(), |path| path.file_name());
        let warning = name.warning(Code::UNKNOWN_ATTRIBUTE, format!("`{file}` has no uniform `{name}`"));
        let textures = self.program.shader.textures.iter().map(|texture| &*texture.name);
        Err(warning.suggesting(name, self.uniforms().iter().map(|uniform| &*uniform.name).chain(textures)))
    }
}

fn no_register(at: &Word, register: u32) -> Diagnostic {
    at.warning(Code::UNKNOWN_ATTRIBUTE, format!("no uniform of the program is in register {register}"))
}

/// A type and its values.
struct Numbers {
    all: Vec<f32>,
    /// For a matrix.
    columns: Option<usize>,
}

impl Numbers {
    fn read(values: &mut Values<'_>) -> Result<Self> {
        let shape = values.take(|word| {
            let stems = ["float", "double", "half", "int", "uint", "bool", "matrix"];
            let size = stems.into_iter().find_map(|stem| word.strip_prefix(stem))?;
            match size.split_once('x') {
                Some((rows, columns)) => rows.parse::<u8>().and(columns.parse::<u8>()).ok().map(|it| Some(it.into())),
                None => (size.is_empty() || size.parse::<u16>().is_ok()).then_some(None),
            }
        });
        let columns = shape.ok_or_else(|| values.expected("a type such as `float4`"))?;
        // The length of a shared array.
        values.take(|word| word.starts_with('[').then_some(()));
        let mut all = Vec::new();
        while values.left() > 0 && all.len() < MOST_NUMBERS {
            all.push(values.optional(&[("true", 1.0), ("false", 0.0)]).map_or_else(|| values.number(), Ok)?);
        }
        Ok(Self { all, columns })
    }
}
