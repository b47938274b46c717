//! The properties of a texture unit.

use kulisse_resource::glam::{Mat4, Vec2, Vec4};
use kulisse_resource::render::{Border, Comparison, Filter, Mipmaps, TextureKind, Wrap};
use kulisse_resource::{Code, Diagnostic, LoadContext, TextureUnit, Wave};

use super::state::COMPARISONS;
use super::values::{Result, Values, each_property, number, pass_over};
use super::{Pictures, no_effect};
use crate::script::syntax::{Files, Object, Word};

const SAMPLER: &str = "tex_address_mode tex_border_colour filtering max_anisotropy mipmap_bias compare_test comp_func";
const PROPERTIES: &str = "texture anim_texture cubic_texture texture_alias content_type binding_type tex_coord_set \
    sampler_ref colour_op colour_op_ex alpha_op_ex colour_op_multipass_fallback env_map scroll scale rotate \
    scroll_anim rotate_anim wave_xform transform";
const MOST_FRAMES: u16 = 256;
const KINDS: [(&str, TextureKind); 5] = [
    ("1d", TextureKind::Flat),
    ("2d", TextureKind::Flat),
    ("3d", TextureKind::Volume),
    ("cubic", TextureKind::Cube),
    ("2darray", TextureKind::Array),
];
const WRAPS: [(&str, Wrap); 4] = [
    ("wrap", Wrap::Repeat),
    ("clamp", Wrap::ClampToEdge),
    ("mirror", Wrap::MirroredRepeat),
    ("border", Wrap::ClampToBorder),
];
const BORDERS: [(Border, Vec4); 3] =
    [(Border::Black, Vec4::W), (Border::White, Vec4::ONE), (Border::Transparent, Vec4::ZERO)];
/// For shrinking, for enlarging and between levels.
const FILTERINGS: [(&str, [Filtering; 3]); 4] = [
    ("none", [Filtering::Point, Filtering::Point, Filtering::None]),
    ("bilinear", [Filtering::Linear, Filtering::Linear, Filtering::Point]),
    ("trilinear", [Filtering::Linear; 3]),
    ("anisotropic", [Filtering::Anisotropic, Filtering::Anisotropic, Filtering::Linear]),
];
const SHORT_OPERATIONS: [(&str, Operation); 4] = [
    ("replace", Operation::First),
    ("add", Operation::Add),
    ("modulate", Operation::Modulate),
    ("alpha_blend", Operation::ByTextureAlpha),
];

kulisse_resource::keywords! {
    enum Filtering {
        None = "none",
        Point = "point",
        Linear = "linear",
        Anisotropic = "anisotropic",
    }

    /// Coordinates that are generated.
    pub(in crate::script) enum Environment {
        Off = "off",
        Spherical = "spherical",
        Planar = "planar",
        Reflection = "cubic_reflection",
        Normal = "cubic_normal",
    }

    pub(in crate::script) enum Operation {
        First = "source1",
        Second = "source2",
        Modulate = "modulate",
        ModulateTwice = "modulate_x2",
        ModulateFourTimes = "modulate_x4",
        Add = "add",
        AddSigned = "add_signed",
        AddSmooth = "add_smooth",
        Subtract = "subtract",
        DotProduct = "dotproduct",
        ByDiffuseAlpha = "blend_diffuse_alpha",
        ByTextureAlpha = "blend_texture_alpha",
        ByCurrentAlpha = "blend_current_alpha",
        ByDiffuseColor = "blend_diffuse_colour",
        ByFactor = "blend_manual",
    }

    pub(in crate::script) enum Operand {
        Current = "src_current",
        Texture = "src_texture",
        Diffuse = "src_diffuse",
        Specular = "src_specular",
        Manual = "src_manual",
    }
}

/// What a unit makes of the colour, or of the alpha.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::script) struct Combine {
    pub(in crate::script) operation: Operation,
    /// Each with its manual value.
    pub(in crate::script) operands: [(Operand, Vec4); 2],
    pub(in crate::script) factor: f32,
}

impl Combine {
    pub(in crate::script) const MODULATE: Self = Self {
        operation: Operation::Modulate,
        operands: [(Operand::Texture, Vec4::ONE), (Operand::Current, Vec4::ONE)],
        factor: 0.0,
    };

    fn read(values: &mut Values<'_>, is_alpha: bool) -> Result<Self> {
        let (operation, operands) = (values.keyword()?, [values.keyword()?, values.keyword()?]);
        let factor = if operation == Operation::ByFactor { values.number()? } else { 0.0 };
        let mut operands = operands.map(|operand| (operand, Vec4::ONE));
        // Only if both colours have an alpha has the first one.
        let after = if operands[1].0 == Operand::Manual { 4 } else { 0 };
        for ((operand, value), after) in operands.iter_mut().zip([after, 0]) {
            if *operand == Operand::Manual {
                *value = if is_alpha { Vec4::splat(values.number()?) } else { values.color(after)?.into() };
            }
        }
        Ok(Self { operation, operands, factor })
    }
}

pub(in crate::script) struct Unit {
    /// It has no frames yet.
    pub(in crate::script) texture: TextureUnit,
    pub(in crate::script) pictures: Pictures,
    /// A grey picture gives alpha.
    pub(in crate::script) is_alpha: bool,
    pub(in crate::script) coordinate_set: u8,
    pub(in crate::script) environment: Environment,
    pub(in crate::script) color: Combine,
    pub(in crate::script) alpha: Combine,
    pub(super) alias: String,
    filters: [Filtering; 3],
    /// Where a border colour was asked for that no device has.
    odd_border: Option<Word>,
}

impl Unit {
    pub(super) fn read(object: &Object, files: &mut Files, context: &mut LoadContext<'_>) -> Self {
        let mut unit = Self {
            texture: TextureUnit::default(),
            pictures: Pictures::Frames(Vec::new()),
            is_alpha: false,
            coordinate_set: 0,
            environment: Environment::Off,
            color: Combine::MODULATE,
            alpha: Combine::MODULATE,
            alias: object.name.clone(),
            filters: FILTERINGS[1].1,
            odd_border: None,
        };
        unit.texture.name.clone_from(&object.name);
        unit.wrap([Wrap::Repeat; 3]);
        // The unit's own properties refine those of its sampler.
        let reference = object.properties.iter().rfind(|property| &*property[0] == "sampler_ref");
        if let Some(name) = reference.and_then(|property| property.get(1)) {
            let is_sampler = |class: &str| class == "sampler";
            match files.find(name, Some(name), is_sampler, context) {
                Some(place) => files.resolve(place, context).iter().for_each(|sampler| {
                    each_property(sampler, SAMPLER, context, |name, values| unit.read_sampling(name, values));
                }),
                None => {
                    let fault = files.missing("sampler", name, is_sampler, context);
                    context.report(fault.into_warning());
                }
            }
        }
        each_property(object, &[PROPERTIES, SAMPLER].join(" "), context, |name, values| {
            unit.read_property(name, values)
        });
        object.children.iter().for_each(|child| pass_over(child, &[], context));
        unit.finish().into_iter().for_each(|warning| context.report(warning));
        unit
    }

    fn finish(&mut self) -> Option<Diagnostic> {
        let (sampling, [minify, magnify, mip]) = (&mut self.texture.sampling, self.filters);
        let sampler = &mut sampling.sampler;
        [sampler.minify, sampler.magnify, sampler.mip] = self.filters.map(|filter| match filter {
            Filtering::None | Filtering::Point => Filter::Nearest,
            _ => Filter::Linear,
        });
        if ![minify, magnify].contains(&Filtering::Anisotropic) {
            sampler.max_anisotropy = 1.0;
        }
        if mip == Filtering::None {
            sampling.mipmaps = Mipmaps::None;
        }
        if matches!(self.environment, Environment::Reflection | Environment::Normal) && self.pictures.are_faces() {
            self.texture.sampling.kind = TextureKind::Cube;
        }
        let sampler = &self.texture.sampling.sampler;
        let has_border = [sampler.wrap_x, sampler.wrap_y, sampler.wrap_z].contains(&Wrap::ClampToBorder);
        let message = "a border is black, white or transparent black, so the nearest of those is used";
        self.odd_border.take().filter(|_| has_border).map(|word| word.warning(Code::UNSUPPORTED, message))
    }

    fn wrap(&mut self, modes: [Wrap; 3]) {
        let sampler = &mut self.texture.sampling.sampler;
        [sampler.wrap_x, sampler.wrap_y, sampler.wrap_z] = modes;
    }

    fn read_property(&mut self, name: &str, values: &mut Values<'_>) -> Result<()> {
        let motion = &mut self.texture.motion;
        match name {
            "texture" => self.read_texture(values)?,
            "anim_texture" => self.read_frames(values)?,
            "cubic_texture" => {
                let count = if values.left() > 6 { 6 } else { 1 };
                let files = (0..count).map(|_| values.word().cloned()).collect::<Result<Vec<_>>>()?;
                let kind = values.choice(&[("combinedUVW", TextureKind::Cube), ("separateUV", TextureKind::Flat)])?;
                self.pictures = match (&files[..], kind) {
                    ([file], TextureKind::Cube) => Pictures::Frames(vec![file.clone()]),
                    ([file], _) => Pictures::FacesOf(file.clone()),
                    _ => Pictures::Faces(files),
                };
                (self.texture.sampling.kind, self.texture.duration) = (kind, 0.0);
            }
            "texture_alias" => self.alias = values.text()?,
            "content_type" => {
                if !values.choice(&[("named", true), ("shadow", false), ("compositor", false)])? {
                    self.pictures = Pictures::Frames(Vec::new());
                    values.skip();
                }
            }
            "binding_type" => values.choice(&[("fragment", ()), ("vertex", ())])?,
            "tex_coord_set" => self.coordinate_set = values.whole(7_u8)?,
            "sampler_ref" => drop(values.word()?),
            "colour_op" => self.color = Combine { operation: values.choice(&SHORT_OPERATIONS)?, ..Combine::MODULATE },
            "colour_op_ex" => self.color = Combine::read(values, false)?,
            "alpha_op_ex" => self.alpha = Combine::read(values, true)?,
            "colour_op_multipass_fallback" => drop(values.skip()),
            "env_map" => self.environment = values.keyword()?,
            "scroll" => motion.scroll = values.array()?.into(),
            "scale" => match Vec2::from(values.array()?) {
                scale if scale.recip().is_finite() => motion.scale = scale,
                _ => return Err(values.name.warning(Code::BAD_VALUE, "a scale cannot be 0")),
            },
            "rotate" => motion.angle = values.number()?.to_radians(),
            // The picture moves with these, so the coordinates move against them.
            "scroll_anim" => motion.scroll_speed = -Vec2::from(values.array()?),
            "rotate_anim" => motion.turn_speed = -values.number()?,
            "wave_xform" => {
                let (target, shape, [base, frequency, phase, amplitude]) =
                    (values.keyword()?, values.keyword()?, values.array()?);
                motion.waves.retain(|wave| wave.target != target);
                motion.waves.push(Wave { target, shape, base, frequency, phase, amplitude });
            }
            "transform" => motion.matrix = Some(Mat4::from_cols_array(&values.array()?).transpose()),
            _ => self.read_sampling(name, values)?,
        }
        Ok(())
    }

    fn read_texture(&mut self, values: &mut Values<'_>) -> Result<()> {
        self.pictures = Pictures::Frames(vec![values.word()?.clone()]);
        let (sampling, plain) = (&mut self.texture.sampling, kulisse_resource::render::Texture::default());
        (sampling.kind, sampling.mipmaps, sampling.decodes_srgb) = (plain.kind, plain.mipmaps, false);
        (self.is_alpha, self.texture.duration) = (false, 0.0);
        while values.left() > 0 {
            if let Some(kind) = values.optional(&KINDS) {
                sampling.kind = kind;
                continue;
            }
            let is_option = |word: &&Word| {
                ["alpha", "gamma", "unlimited"].contains(&&***word) || word.starts_with("PF_") || number(word).is_some()
            };
            let help = || "a name with spaces needs quotes".to_owned();
            let option = values.take(|word| Some(word).filter(is_option));
            match &**option.ok_or_else(|| values.expected("a type, a count of levels or a format").with_help(help()))? {
                "alpha" => self.is_alpha = true,
                "gamma" => sampling.decodes_srgb = true,
                "0" => sampling.mipmaps = Mipmaps::None,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_frames(&mut self, values: &mut Values<'_>) -> Result<()> {
        let first = values.word()?;
        let is_short = values.left() == 2;
        let count = values.take(|word| number(word).filter(|_| is_short).map(|_| word));
        let frames = match count {
            Some(count) => match count.parse() {
                Ok(count @ 1..=MOST_FRAMES) => Pictures::FramesOf(first.clone(), count.into()),
                _ => return Err(count.warning(Code::BAD_VALUE, format!("there are 1 to {MOST_FRAMES} frames"))),
            },
            None => {
                let others = (1..values.left().min(MOST_FRAMES.into())).map(|_| values.word().cloned());
                Pictures::Frames([Ok(first.clone())].into_iter().chain(others).collect::<Result<_>>()?)
            }
        };
        (self.texture.duration, self.pictures) = (values.number()?, frames);
        Ok(())
    }

    fn read_sampling(&mut self, name: &str, values: &mut Values<'_>) -> Result<()> {
        let sampler = &mut self.texture.sampling.sampler;
        match name {
            "tex_address_mode" => {
                let u = values.choice(&WRAPS)?;
                let v = (values.left() > 0).then(|| values.choice(&WRAPS)).transpose()?;
                let w = (values.left() > 0).then(|| values.choice(&WRAPS)).transpose()?;
                self.wrap(v.map_or([u; 3], |v| [u, v, w.unwrap_or(Wrap::Repeat)]));
            }
            "tex_border_colour" => {
                let color = Vec4::from(values.color(0)?);
                let nearer = |a: (_, Vec4), b: (_, Vec4)| if color.distance(b.1) < color.distance(a.1) { b } else { a };
                let (border, used) = BORDERS.into_iter().fold(BORDERS[0], nearer);
                (sampler.border, self.odd_border) = (border, (used != color).then(|| values.name.clone()));
            }
            "filtering" if values.left() > 1 => {
                self.filters = [values.keyword()?, values.keyword()?, values.keyword()?]
            }
            "filtering" => self.filters = values.choice(&FILTERINGS)?,
            "max_anisotropy" => sampler.max_anisotropy = values.number()?.max(1.0),
            "mipmap_bias" => sampler.level_bias = values.number()?,
            // The type of a program's sampler says whether it compares.
            "compare_test" => drop(values.flag()?),
            _ if values.choice(&COMPARISONS)? == Comparison::LessOrEqual => {}
            _ => return Err(no_effect(values.name, "a `comp_func` other than `less_equal`")),
        }
        Ok(())
    }
}
