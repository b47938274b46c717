use std::sync::Arc;

use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::{EmbeddedFiles, Vfs, VirtualPath};
use kulisse_resource::{Diagnostic, Diagnostics, Limits, LoadContext, Loaders, Resource, ResourceType};

/// The conditions under which a file is loaded.
#[derive(Default)]
pub(crate) struct Setting {
    pub(crate) limits: Limits,
    pub(crate) capabilities: Capabilities,
    pub(crate) neighbours: Vec<(&'static str, &'static [u8])>,
}

impl Setting {
    /// Loads `bytes` as the file `main`. An error that ends loading is the last of the diagnostics.
    pub(crate) fn load(&self, bytes: impl AsRef<[u8]>) -> (Option<Resource>, Diagnostics) {
        let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
        kulisse_formats::register(&mut loaders);
        let files = self.neighbours.iter().copied().chain([("main", bytes.as_ref())]);
        vfs.mount("test", files.map(|(name, bytes)| (name, bytes.to_vec())).collect::<EmbeddedFiles>());
        let context = LoadContext::new(&loaders, &vfs).with_limits(self.limits);
        let mut context = context.with_capabilities(self.capabilities.clone());
        let loaded = context.load_path(&VirtualPath::new("test", "main").unwrap());
        (loaded.map_err(|error| context.report(error)).ok(), context.take_diagnostics())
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
    let mut setting = Setting::default();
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
