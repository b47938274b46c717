use std::sync::Arc;

use kulisse_formats::{ImageFile, ImageOutput, write_image};
use kulisse_resource::conditions::Profile;
use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::{EmbeddedFiles, Vfs, VirtualPath};
use kulisse_resource::{
    Diagnostic, Diagnostics, Image, Limits, LoadContext, Loaders, ModelOptions, Package, Resource, ResourceType,
};

/// The conditions under which a file is loaded.
#[derive(Clone, Default)]
pub(crate) struct Setting {
    pub(crate) limits: Limits,
    pub(crate) capabilities: Capabilities,
    pub(crate) profile: Profile,
    pub(crate) models: ModelOptions,
    /// Asked before the built-in ones.
    pub(crate) extra: Option<fn(&mut Loaders)>,
    pub(crate) neighbours: Vec<(String, Vec<u8>)>,
}

impl Setting {
    /// For a device that samples every family of blocks, or none.
    pub(crate) fn sampling_all(blocks: bool) -> Self {
        Self { capabilities: Capabilities::default().with_all(blocks), ..Self::default() }
    }

    /// Adds a file beside `main`, or with a name that begins with `media:` one in that mount.
    pub(crate) fn with(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.neighbours.push((name.to_owned(), bytes.as_ref().to_vec()));
        self
    }

    /// Runs `work` with a context in which `bytes` are the file at the given path.
    pub(crate) fn run<T>(&self, bytes: impl AsRef<[u8]>, work: impl FnOnce(LoadContext<'_>, &VirtualPath) -> T) -> T {
        let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
        kulisse_formats::register(&mut loaders);
        self.extra.into_iter().for_each(|add| add(&mut loaders));
        let files = self.neighbours.iter().cloned().chain([("main".to_owned(), bytes.as_ref().to_vec())]);
        let (media, own): (Vec<_>, Vec<_>) = files.partition(|(name, _)| name.starts_with("media:"));
        vfs.mount("test", EmbeddedFiles::from_iter(own));
        vfs.mount(
            "media",
            EmbeddedFiles::from_iter(media.into_iter().map(|(name, bytes)| (name[6..].to_owned(), bytes))),
        );
        let context = LoadContext::new(&loaders, &vfs)
            .with_limits(self.limits)
            .with_profile(self.profile.clone())
            .with_model_options(self.models);
        work(context.with_capabilities(self.capabilities.clone()), &VirtualPath::new("test", "main").unwrap())
    }

    /// Loads `bytes` as the file `main`. An error that ends loading is the last of the diagnostics.
    pub(crate) fn load(&self, bytes: impl AsRef<[u8]>) -> (Option<Resource>, Diagnostics) {
        self.run(bytes, |mut context, main| {
            let loaded = context.load_path(main);
            (loaded.map_err(|error| context.report(error)).ok(), context.take_diagnostics())
        })
    }

    #[track_caller]
    pub(crate) fn faultless<T: ResourceType>(&self, bytes: impl AsRef<[u8]>) -> Arc<T> {
        let (resource, diagnostics) = self.load(bytes);
        assert!(diagnostics.is_empty(), "{diagnostics}");
        resource.unwrap().share().unwrap()
    }

    #[track_caller]
    pub(crate) fn only_fault(&self, bytes: impl AsRef<[u8]>) -> Diagnostic {
        let diagnostics = self.load(bytes).1;
        assert_eq!(diagnostics.len(), 1, "{diagnostics}");
        diagnostics[0].clone()
    }
}

#[track_caller]
pub(crate) fn faultless<T: ResourceType>(bytes: impl AsRef<[u8]>) -> Arc<T> {
    Setting::default().faultless(bytes)
}

#[track_caller]
pub(crate) fn only_fault(bytes: impl AsRef<[u8]>) -> Diagnostic {
    Setting::default().only_fault(bytes)
}

/// A package called `ui`. The first of `lines` is line 2 of the file.
pub(crate) fn package_xml(lines: &[&str]) -> String {
    format!("<Package id='ui'>\n{}\n</Package>", lines.join("\n"))
}

/// The resource of a package that has this id, such as `inner:logo`.
#[track_caller]
pub(crate) fn entry<T: ResourceType>(package: &Package, id: &str) -> Arc<T> {
    let (_, entry) = package.all_entries().into_iter().find(|(known, _)| known == id).unwrap();
    entry.resource.as_ref().unwrap().share().unwrap()
}

pub(crate) fn picture(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image::rgba8(width, height, (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect())
        .unwrap()
}

pub(crate) fn written(image: &Image, file: ImageFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_image(image, &ImageOutput::new(file), &mut bytes).unwrap();
    bytes
}

/// A PNG of one row.
pub(crate) fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    written(&picture(pixels.len() as u32, 1, |x, _| pixels[x as usize]), ImageFile::Png)
}

pub(crate) fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// Each diagnostic as `line:column severity code`, or with the file's name if it has no line.
pub(crate) fn summary(diagnostics: &[Diagnostic]) -> Vec<String> {
    let line = |diagnostic: &Diagnostic| {
        let place = diagnostic.location().unwrap().to_string();
        format!("{} {} {}", place.trim_start_matches("test:/main:"), diagnostic.severity(), diagnostic.code())
    };
    diagnostics.iter().map(line).collect()
}

/// Loads seeded mutations of a file. Any outcome will do but a panic, or a fault without a location.
pub(crate) fn survives_damage(whole: &[u8]) {
    let mut setting = Setting::sampling_all(false);
    setting.limits.decoded_bytes = 1 << 18;
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..1000 {
        let mut file = whole.to_vec();
        for _ in 0..=below(3) {
            let choices = [0, 1, 0xFF, below(256) as u8, whole[below(whole.len())]];
            file[below(whole.len())] = choices[below(choices.len())];
        }
        assert!(setting.load(&file).1.iter().all(|diagnostic| diagnostic.location().is_some()));
    }
}
