//! Plans the way from the floats of HDR passes to their picture: bloom, exposure and tone mapping.
//!
//! The bloom takes the light above its threshold down through ever smaller levels, and back up with an equal share from
//! each. What spreads is taken from its source, so the picture keeps its energy.

mod floats;

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use kulisse_resource::Color;
use kulisse_resource::render::{Blend, BlendFactor, Hdr, PipelineState, ToneMapping};

use self::floats::Floats;
pub(crate) use self::floats::{Attached, FORMAT};
use crate::VulkanError;
use crate::bounded::bounded;
use crate::error::Result;
use crate::gpu::{Device, Garbage, Image};
use crate::pipeline::{Attachments, Pipelines, Screen, Switches, TextureSets};

/// `Constants` in `hdr.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Constants {
    ground: Vec4,
    spread: Vec2,
    exposure: f32,
    threshold: f32,
    share: f32,
    has_ground: u32,
    is_transparent: u32,
    padding: u32,
}

/// One triangle over a whole target.
pub(crate) struct Filter {
    pub pipeline: vk::Pipeline,
    pub textures: vk::DescriptorSet,
    pub constants: Constants,
}

pub(crate) struct BloomStep {
    pub level: Attached,
    /// Whether it adds to what the level holds.
    pub goes_up: bool,
    pub filter: Filter,
}

/// All that follows the draws of a run of HDR passes.
pub(crate) struct Development {
    pub picture: Attached,
    pub multisampled: Option<Attached>,
    /// A range of [`Darkroom::bloom_steps`].
    pub bloom: Range<usize>,
    pub tone_mapping: Filter,
}

/// What a run of HDR passes asks for.
pub(crate) struct Order {
    pub hdr: Hdr,
    pub clear_color: Option<Color>,
    /// The target's.
    pub size: UVec2,
    pub format: vk::Format,
    pub samples: vk::SampleCountFlags,
    pub is_transparent: bool,
}

/// What planning the filters draws on.
pub(crate) struct Tools<'a> {
    pub device: &'a Arc<Device>,
    pub pipelines: &'a mut Pipelines,
    pub sets: &'a mut TextureSets,
    /// Bilinear and clamped.
    pub sampler: vk::Sampler,
}

/// The plans of one frame, and the images that outlast it.
#[derive(Default)]
pub(crate) struct Darkroom {
    floats: Vec<Floats>,
    /// One for each run of HDR passes.
    pub developments: Vec<Development>,
    pub bloom_steps: Vec<BloomStep>,
}

impl Darkroom {
    pub(crate) fn begin(&mut self) {
        self.developments.clear();
        self.bloom_steps.clear();
    }

    pub(crate) fn plan(&mut self, order: Order, mut tools: Tools<'_>) -> Result<()> {
        let Order { hdr, clear_color, size, format, samples, is_transparent } = order;
        let known = self.floats.iter().position(|it| (it.picture.size(), it.samples) == (size, samples));
        let floats = match known {
            Some(index) => &mut self.floats[index],
            None => self.floats.push_mut(Floats::new(tools.device, size, samples)?),
        };
        floats.is_used = true;

        let constants = Constants {
            ground: clear_color.map_or(Vec4::ZERO, Vec4::from),
            has_ground: clear_color.is_some().into(),
            is_transparent: is_transparent.into(),
            exposure: bounded(hdr.exposure, f32::MAX),
            threshold: bounded(hdr.bloom_threshold, f32::MAX),
            share: bounded(hdr.bloom, 1.0),
            ..Constants::zeroed()
        };
        let mut switches = match hdr.tone_mapping {
            ToneMapping::Neutral => Switches::NEUTRAL,
            ToneMapping::Clamp => Switches::empty(),
            other => return Err(VulkanError::unknown("tone mapping", other)),
        };
        let first_step = self.bloom_steps.len();
        if constants.share > 0.0 {
            floats.make_levels(tools.device)?;
            tools.bloom(floats, constants, &mut self.bloom_steps)?;
            switches |= Switches::BLOOM;
        }

        // The glow is read only if there is one, but its descriptor must name an image that is ready.
        let glow = floats.levels.first().filter(|_| constants.share > 0.0).unwrap_or(&floats.picture);
        let over = clear_color.is_none().then_some(BlendFactor::One);
        // Over a ground, the shader works out the alpha itself.
        let is_transparent = is_transparent && over.is_some();
        let attachments = Attachments { is_transparent, ..Attachments::color(format, samples) };
        let pipeline = tools.pipeline(Screen::Develop, switches, attachments, over)?;
        self.developments.push(Development {
            picture: Attached::new(&floats.picture),
            multisampled: floats.multisampled.as_ref().map(Attached::new),
            bloom: first_step..self.bloom_steps.len(),
            tone_mapping: Filter { pipeline, textures: tools.set([&floats.picture, glow])?, constants },
        });
        Ok(())
    }

    /// Lets go of the images that the planned frame has no use for.
    pub(crate) fn end(&mut self, garbage: &mut Garbage) {
        garbage.extend(self.floats.extract_if(.., |floats| !std::mem::take(&mut floats.is_used)));
    }
}

impl Tools<'_> {
    fn bloom(&mut self, floats: &Floats, constants: Constants, steps: &mut Vec<BloomStep>) -> Result<()> {
        let mut step = |source: &Image, level: &Image, switches, share: Option<f32>| {
            let (attachments, goes_up) = (Attachments::color(FORMAT, vk::SampleCountFlags::TYPE_1), share.is_some());
            let pipeline = self.pipeline(Screen::Bloom, switches, attachments, share.map(|_| BlendFactor::SrcAlpha))?;
            // The threshold must see single texels, not blends of them.
            let texels = if switches == Switches::THRESHOLD {
                0.5
            } else if goes_up {
                0.75
            } else {
                1.0
            };
            let spread = texels / source.size().as_vec2();
            let constants = Constants { spread, share: share.unwrap_or(1.0), ..constants };
            let filter = Filter { pipeline, textures: self.set([source; 2])?, constants };
            steps.push(BloomStep { level: Attached::new(level), goes_up, filter });
            Ok(())
        };
        step(&floats.picture, &floats.levels[0], Switches::THRESHOLD, None)?;
        for [larger, smaller] in floats.levels.array_windows() {
            step(larger, smaller, Switches::empty(), None)?;
        }
        for (gathered, [larger, smaller]) in (1_u8..).map(f32::from).zip(floats.levels.array_windows().rev()) {
            step(smaller, larger, Switches::empty(), Some(gathered / (gathered + 1.0)))?;
        }
        Ok(())
    }

    /// With a factor for its own colour, it keeps as much of the target as its alpha leaves.
    fn pipeline(
        &mut self,
        screen: Screen,
        switches: Switches,
        attachments: Attachments,
        over: Option<BlendFactor>,
    ) -> Result<vk::Pipeline> {
        let mut state = PipelineState::default();
        state.blend = over.map(|source| {
            let mut blend = Blend::default();
            (blend.color.source, blend.alpha.source) = (source, source);
            blend
        });
        self.pipelines.screen(screen, switches, attachments, &state)
    }

    fn set(&mut self, images: [&Image; 2]) -> Result<vk::DescriptorSet> {
        let units = std::array::from_fn(|unit| Some((images.get(unit)?.view(), self.sampler)));
        Ok(self.sets.separate(&self.pipelines.layout.texture, units)?.expect("two units are filled"))
    }
}
