//! Materials, with their textures and images.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::glam::{Affine2, Vec2, Vec3, Vec4};
use kulisse_resource::render::{Filter, Wrap};
use kulisse_resource::{AlphaMode, Color, File, ModelImage, ModelMaterial, ModelTexture, Shading};

use super::buffers::Uri;
use super::{Importer, Json, Result};
use crate::model::textures::{self, Textures};

const ALPHA_MODES: [(&str, AlphaMode); 3] =
    [("OPAQUE", AlphaMode::Opaque), ("MASK", AlphaMode::Mask), ("BLEND", AlphaMode::Blend)];
const WRAPS: [(u32, Wrap); 3] = [(10497, Wrap::Repeat), (33071, Wrap::ClampToEdge), (33648, Wrap::MirroredRepeat)];
/// Within a level, and between levels.
const FILTERS: [(u32, (Filter, Option<Filter>)); 6] = [
    (9728, (Filter::Nearest, None)),
    (9729, (Filter::Linear, None)),
    (9984, (Filter::Nearest, Some(Filter::Nearest))),
    (9985, (Filter::Linear, Some(Filter::Nearest))),
    (9986, (Filter::Nearest, Some(Filter::Linear))),
    (9987, (Filter::Linear, Some(Filter::Linear))),
];

#[derive(Default)]
pub(super) struct Known {
    materials: HashMap<Option<usize>, (usize, [usize; 2])>,
    images: HashMap<usize, Arc<ModelImage>>,
    files: Textures,
}

impl Importer<'_, '_> {
    /// The draft's material, and the sets of texture coordinates that are its first and its second.
    pub(super) fn material(&mut self, index: Option<Json<'_>>) -> Result<(usize, [usize; 2])> {
        let (number, material) = index.map(|index| index.among("materials")).transpose()?.unzip();
        if let Some(&known) = self.materials.materials.get(&number) {
            return Ok(known);
        }
        let (mut made, mut sets) = (ModelMaterial::default(), Vec::new());
        (made.shading, made.parameters.metallic, made.parameters.ambient) =
            (Shading::MetallicRoughness, 1.0, Color::BLACK);
        material.into_iter().try_for_each(|material| self.fill(material, &mut made, &mut sets))?;
        let first = sets.first().copied().unwrap_or(0);
        let second = sets.into_iter().find(|&set| set != first).unwrap_or(usize::from(first == 0));
        self.draft.contents.materials.push(made);
        Ok(*self
            .materials
            .materials
            .entry(number)
            .or_insert((self.draft.contents.materials.len() - 1, [first, second])))
    }

    fn fill(&mut self, material: Json<'_>, made: &mut ModelMaterial, sets: &mut Vec<usize>) -> Result<()> {
        (made.name, made.extras) = (material.name().to_owned(), material.extras());
        made.alpha = material.or("alphaMode", AlphaMode::Opaque, |mode| mode.one_of(&ALPHA_MODES))?;
        made.alpha_cutoff = material.or("alphaCutoff", 0.5, Json::real)?;
        made.is_double_sided = material.or("doubleSided", false, Json::flag)?;
        if material.extension("KHR_materials_unlit").is_some() {
            made.shading = Shading::Unlit;
        }
        let factor = |owner: Option<Json<'_>>, name| owner.map_or(Ok(1.0), |owner| owner.or(name, 1.0, Json::real));
        let strength = factor(material.extension("KHR_materials_emissive_strength"), "emissiveStrength")?;
        made.parameters.emissive =
            (Vec3::from(material.or("emissiveFactor", [0.0; 3], Json::reals)?) * strength).extend(1.0).into();
        if let Some(surface) = material.get("pbrMetallicRoughness") {
            made.parameters.diffuse = Vec4::from(surface.or("baseColorFactor", [1.0; 4], Json::reals)?).into();
            made.parameters.metallic = factor(Some(surface), "metallicFactor")?;
            made.parameters.roughness = factor(Some(surface), "roughnessFactor")?;
            made.base_texture = self.texture(surface.get("baseColorTexture"), sets)?;
            made.metallic_roughness_texture = self.texture(surface.get("metallicRoughnessTexture"), sets)?;
        }
        let [normal, occlusion] = ["normalTexture", "occlusionTexture"].map(|name| material.get(name));
        (made.normal_texture, made.normal_scale) = (self.texture(normal, sets)?, factor(normal, "scale")?);
        (made.occlusion_texture, made.occlusion_strength) =
            (self.texture(occlusion, sets)?, factor(occlusion, "strength")?);
        made.emissive_texture = self.texture(material.get("emissiveTexture"), sets)?;
        Ok(())
    }

    fn texture(&mut self, usage: Option<Json<'_>>, sets: &mut Vec<usize>) -> Result<Option<ModelTexture>> {
        let Some(usage) = usage else { return Ok(None) };
        let (_, texture) = usage.need("index")?.among("textures")?;
        let owners = [texture.extension("KHR_texture_basisu"), texture.extension("EXT_texture_webp"), Some(texture)];
        let Some(source) = owners.into_iter().find_map(|owner| owner?.get("source")) else { return Ok(None) };
        let mut made = ModelTexture::new(self.image(source)?);

        if let Some((_, sampler)) = texture.get("sampler").map(|index| index.among("samplers")).transpose()? {
            let filter = |name| sampler.or(name, (Filter::Linear, Some(Filter::Linear)), |it| it.one_of(&FILTERS));
            let wrap = |name| sampler.or(name, Wrap::Repeat, |wrap| wrap.one_of(&WRAPS));
            let ((minify, mip), (magnify, _)) = (filter("minFilter")?, filter("magFilter")?);
            (made.sampler.minify, made.sampler.magnify, made.sampler.mip) = (minify, magnify, mip.unwrap_or(minify));
            (made.sampler.wrap_x, made.sampler.wrap_y, made.has_mipmaps) =
                (wrap("wrapS")?, wrap("wrapT")?, mip.is_some());
        }
        let mut set = usage.or("texCoord", 0, Json::whole)?;
        if let Some(transform) = usage.extension("KHR_texture_transform") {
            let pair = |name, default| transform.or(name, [default; 2], Json::reals).map(Vec2::from);
            // V runs downward, so what the extension calls anticlockwise is a negative angle.
            let angle = -transform.or("rotation", 0.0, Json::real)?;
            made.transform = Affine2::from_scale_angle_translation(pair("scale", 1.0)?, angle, pair("offset", 0.0)?);
            set = transform.or("texCoord", set, Json::whole)?;
        }
        sets.push(set);
        made.uses_second_coordinates = set != sets[0];
        Ok(Some(made))
    }

    fn image(&mut self, index: Json<'_>) -> Result<Arc<ModelImage>> {
        let (number, image) = index.among("images")?;
        if let Some(known) = self.materials.images.get(&number) {
            return Ok(known.clone());
        }
        let uri = match image.get("bufferView") {
            // A copy, or it would keep the whole buffer alive.
            Some(view) => Uri::Data(kulisse_resource::vfs::Bytes::new(self.view(view)?.0.to_vec())),
            None => Uri::of(image.need("uri")?)?,
        };
        let made = match uri {
            Uri::File(name) => self.materials.files.beside(self.file, &name, || image.location(), self.context),
            Uri::Data(bytes) => {
                self.draft.budget.spend(bytes.len(), 1).map_err(|error| image.blame(error))?;
                let name = if image.name().is_empty() { format!("image{number}") } else { image.name().to_owned() };
                textures::image(&name, |_| Ok(File::new(&*name, bytes)), || image.location(), self.context)
            }
        };
        self.draft.budget.spend(made.image.data().len(), 1).map_err(|error| image.blame(error))?;
        Ok(self.materials.images.entry(number).or_insert(made).clone())
    }
}
