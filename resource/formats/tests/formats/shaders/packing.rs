//! An archive brings its SPIR-V along.

use std::io::Cursor;
use std::sync::Arc;

use kulisse_formats::{PackOptions, pack};
use kulisse_resource::shader::ShaderCache;
use kulisse_resource::vfs::{EmbeddedFiles, Vfs};
use kulisse_resource::{File, LoadContext, Loaders, Materials, Model, Package};

use super::*;
use crate::support::*;

const SCRIPT: &str = "
material Glass { technique { pass { } pass { scene_blend add\n texture_unit { texture glint.png } } } }
material Fallback
{
    technique { pass { fragment_program_ref Broken { } } }
    technique { pass { fragment_program_ref Plain { } } }
}";
const PROGRAMS: &str = "
fragment_program Broken cg { source paint.cg\n entry_point broken\n profiles arbfp1 }
fragment_program Plain cg { source paint.cg\n entry_point plain\n profiles arbfp1 }";
const CG: &str = "#include \"tint.cg\"
float4 broken() : COLOR { return absent; }
float4 plain() : COLOR { return TINT; }";
const MESH: &str = r#"<mesh><submeshes><submesh material="Glass" usesharedvertices="false">
<faces><face v1="0" v2="1" v3="2"/></faces><geometry><vertexbuffer><vertex><position x="0" y="1" z="0"/></vertex>
<vertex><position x="0" y="0" z="0"/></vertex><vertex><position x="1" y="1" z="0"/></vertex></vertexbuffer></geometry>
</submesh></submeshes></mesh>"#;
const LEVEL: &str = r#"<level><Mesh name="pane" fileName="models/pane.xml"/>
<ShadedMesh name="gold" mesh="pane"><Role><Material technique="basic"/></Role></ShadedMesh>
<Group><Entity shadedMesh="gold"/></Group></level>"#;

/// The package is in `game`, and all that lies around it is searched.
fn disk(entries: &[&str]) -> Vfs {
    let xml = "<Shader><FragmentSource language='GLSL_ES_120'>void main() {}</FragmentSource></Shader>";
    let texts = [
        ("game/package.xml", &*package_xml(entries)),
        ("game/it.wgsl", &wgsl_fragment("#include \"tint.wgsl\"", "tint")),
        ("game/it.xml", xml),
        ("game/level.xml", LEVEL),
        ("game/models/pane.xml", MESH),
        ("game/scripts/all.material", SCRIPT),
        ("game/scripts/all.program", PROGRAMS),
        ("game/scripts/paint.cg", CG),
        ("common/tint.cg", "#define TINT float4(1, 0, 0, 1)"),
        ("common/tint.wgsl", "const tint = vec4f(1.0);"),
    ];
    let files = texts.map(|(name, text)| (name, text.as_bytes().to_vec()));
    let mut vfs = Vfs::new();
    vfs.mount("disk", EmbeddedFiles::from_iter(files.into_iter().chain([("common/glint.png", png(&[[9; 4]]))])));
    vfs.link(vfs.next_searched_mount(), "disk:/".parse().unwrap()).unwrap();
    vfs
}

/// The package from its folder and from its archive, which gives the same warnings and compiles nothing.
#[track_caller]
fn loose_and_packed(entries: &[&str]) -> [Arc<Package>; 2] {
    let (mut loaders, vfs, nothing) = (Loaders::new(), disk(entries), Vfs::new());
    kulisse_formats::register(&mut loaders);
    let (mut context, path) = (LoadContext::new(&loaders, &vfs), "disk:/game/package.xml".parse().unwrap());
    let loose = context.load_path(&path).unwrap();
    assert!(context.shader_cache().compiled() > 0);
    let [archive, again] = [context.fork(), LoadContext::new(&loaders, &vfs)].map(|context| {
        let mut archive = Cursor::new(Vec::new());
        pack(&path, &PackOptions::default(), &context, &mut archive).unwrap_or_else(|faults| panic!("{faults}"));
        archive.into_inner()
    });
    assert!(archive == again, "what is in the cache shows in the archive");

    let cache = ShaderCache::new();
    let mut shipped = LoadContext::new(&loaders, &nothing).with_shader_cache(cache.clone());
    let packed = shipped.load(&File::new("game.kpkg", archive)).unwrap();
    let [before, after] = [context.take_diagnostics(), shipped.take_diagnostics()];
    assert!(!before.has_errors() && before.len() == after.len(), "{before}\nand then\n{after}");
    assert_eq!(cache.compiled(), 0);
    [loose, packed].map(|resource| resource.share().unwrap())
}

#[test]
fn shader_files_are_packed_with_their_includes() {
    let both = loose_and_packed(&[
        "<Resource id='wgsl' fileName='it.wgsl' type='SHADER'/><Resource id='xml' fileName='it.xml'/>",
    ]);
    for id in ["wgsl", "xml"] {
        assert!(entry::<Shaders>(&both[0], id) == entry(&both[1], id));
    }
}

#[test]
fn scripts_keep_their_programs_their_fixed_stages_and_their_failures() {
    let both = loose_and_packed(&[
        "<Resource id='script' fileName='scripts/all.material'/><Resource id='pane' fileName='models/pane.xml'/>",
    ]);
    let [loose, packed] = both.each_ref().map(|package| entry::<Materials>(package, "script"));
    assert!(loose.find("Glass") == packed.find("Glass"));
    assert_eq!(packed.find("Fallback").unwrap().choose(None, 0), Some(1));
    let of_model = entry::<Model>(&both[1], "pane").materials[0].script.clone();
    assert!(of_model.as_ref() == loose.find("Glass"));
}

#[test]
fn a_level_keeps_its_meshes_and_techniques() {
    let both = loose_and_packed(&["<Resource id='level' fileName='level.xml'/>"]);
    let [loose, packed] =
        both.each_ref().map(|it| entry::<Model>(it, "level:gold").materials[0].script.clone().unwrap());
    assert!(packed.is_supported() && loose == packed);
}
