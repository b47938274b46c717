//! The models and the textures that a level names. Each file is read once.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Model, ModelImage};

use super::attributes::Name;
use crate::fault::traced;
use crate::model::textures;

const MEDIA: &str = "media";

pub(super) struct Files {
    level: File,
    images: HashMap<Option<VirtualPath>, Arc<ModelImage>>,
}

impl Files {
    /// From here on, searches look in the folder of the level and in the one above, and in the `media` of each.
    pub(super) fn around(level: &File, context: &mut LoadContext<'_>) -> Self {
        for folder in level.path().map(VirtualPath::folder).into_iter().chain(context.folder_above(level)) {
            let inner = context.vfs().list_folders(&folder).unwrap_or_default();
            let media = inner.iter().filter(|name| name.eq_ignore_ascii_case(MEDIA)).flat_map(|name| folder.join(name));
            [folder.clone()].into_iter().chain(media).for_each(|folder| context.search_also_in(folder));
        }
        Self { level: level.clone(), images: HashMap::default() }
    }

    /// `None` after an error.
    pub(super) fn model(&self, name: &Name, has_textures: bool, context: &mut LoadContext<'_>) -> Option<Arc<Model>> {
        let mut options = context.model_options();
        (options.keeps_unused_materials, options.reads_textures) = (true, options.reads_textures && has_textures);
        let mut fork = context.fork().with_model_options(options);
        let model = self.find(name, &mut fork).and_then(|file| fork.load(&file)).and_then(|resource| {
            let message = format!("`{}` is of type {}, not model", name.text, resource.kind());
            resource.share().ok_or_else(|| Diagnostic::error(Code::WRONG_KIND, message))
        });
        context.join(fork);
        model.map_err(|error| context.report(traced(error, name.at.clone(), "the level names the file here"))).ok()
    }

    /// A placeholder after a warning.
    pub(super) fn image(&mut self, name: &Name, context: &mut LoadContext<'_>) -> Arc<ModelImage> {
        let file = self.find(name, context);
        let path = file.as_ref().ok().map(|file| file.path().cloned());
        let load = || textures::image(&name.text, |_| file, || name.at.clone(), context);
        match path {
            Some(path) => self.images.entry(path).or_insert_with(load).clone(),
            None => load(),
        }
    }

    /// `None` after a warning.
    pub(super) fn cube(&mut self, name: &Name, context: &mut LoadContext<'_>) -> Option<Arc<ModelImage>> {
        let image = self.image(name, context);
        let is_cube = image.image.layout().faces == 6;
        if !is_cube && !image.is_placeholder {
            let warning =
                Diagnostic::warning(Code::WRONG_KIND, format!("`{}` is no cube map, and is left out", name.text));
            context.report(warning.at(name.at.clone()).with_help("use a DDS, KTX or PVR with six faces".to_owned()));
        }
        is_cube.then_some(image)
    }

    fn find(&self, name: &Name, context: &mut LoadContext<'_>) -> Result<File, Diagnostic> {
        context.search(&self.level, &name.text).map_err(|error| {
            let lacks_help = error.help().is_none() && context.folder_above(&self.level).is_none();
            error.with_help(lacks_help.then(|| "if it lies in a folder above, add that with `--search`".to_owned()))
        })
    }
}
