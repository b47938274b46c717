//! Real material scripts. The corpus lacks their shaders and most of their textures.

use std::sync::Arc;

use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Diagnostics, Materials};

use crate::files;

fn load(relative: &str) -> (Arc<Materials>, Diagnostics) {
    files::with_context(&Capabilities::default(), |context| {
        let resource = context.load_path(&VirtualPath::new("corpus", relative).unwrap());
        (resource.unwrap_or_else(|error| panic!("{error}")).share().unwrap(), context.take_diagnostics())
    })
}

fn scripts() -> Vec<String> {
    let names = |folder: &str| {
        let entries = std::fs::read_dir(files::path(folder)).into_iter().flatten();
        Vec::from_iter(entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())))
    };
    let files = names("ogre").into_iter().flat_map(|folder| names(&folder));
    files.filter(|name| name.ends_with(".material") || name.ends_with(".program")).collect()
}

corpus_tests! {
    fn every_script_parses_and_keeps_all_its_materials() {
        let scripts = scripts();
        assert_eq!(scripts.len(), 74);
        for script in scripts {
            let (materials, faults) = load(&script);
            let is_of_syntax = |code| [Code::BAD_SCRIPT, Code::UNKNOWN_TAG, Code::UNKNOWN_ATTRIBUTE].contains(&code);
            assert!(!faults.has_errors() && !faults.iter().any(|fault| is_of_syntax(fault.code())), "{faults}");
            let text = String::from_utf8_lossy(&files::bytes(&script)).into_owned();
            let headers = text.lines().filter(|line| line.split_whitespace().next() == Some("material"));
            assert_eq!(materials.materials.len(), headers.count(), "{script}");
        }
    }

    fn absent_shaders_make_a_technique_unsupported_and_absent_textures_do_not() {
        let (materials, _) = load("ogre/ogre-1.7/Examples-Advanced.material");
        let material = materials.find("Examples/BumpMapping/MultiLight").unwrap();
        let mut reasons = material.techniques.iter().map(|it| it.unsupported.as_deref().unwrap_or_default());
        assert!(!material.techniques.is_empty() && reasons.all(|why| why.contains("there is no file")));
        let (materials, _) = load("ogre/ogre-1.10-pbr/DamagedHelmet.material");
        assert_eq!(materials.find("DamagedHelmet_FFP").unwrap().techniques[0].passes[0].units.len(), 3);
    }
}
