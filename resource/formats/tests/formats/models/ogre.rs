use kulisse_resource::glam::Vec3;
use kulisse_resource::{AlphaMode, Color, Model};

use super::{assert_near, facing, sample, triangles};
use crate::support::*;

const MESH: &str = r#"<mesh>
<sharedgeometry><vertexbuffer>
<vertex><position x="0" y="1" z="0"/></vertex><vertex><position x="0" y="0" z="0"/></vertex>
<vertex><position x="1" y="1" z="0"/></vertex><vertex><position x="1" y="0" z="0"/></vertex>
</vertexbuffer></sharedgeometry>
<submeshes><submesh material="Paint/Red" usesharedvertices="True" operationtype="triangle_strip">
<faces><face v1="0" v2="1" v3="2"/><face v1="3"/></faces></submesh></submeshes>
<skeletonlink name="body.skeleton"/>
<boneassignments><vertexboneassignment vertexindex="0" boneindex="5" weight="0.5"/></boneassignments>
<submeshnames><submeshname name="flag" index="0"/></submeshnames>
<poses><pose target="mesh" name="dent"><poseoffset index="3" x="0" y="0" z="2"/></pose></poses>
<animations><animation name="wave" length="2"><tracks><track target="mesh" type="pose"><keyframes>
<keyframe time="0"/><keyframe time="1"><poseref poseindex="0" influence="0.5"/></keyframe>
</keyframes></track></tracks></animation></animations>
</mesh>"#;

const SKELETON: &str = r#"<skeleton><bones>
<bone id="5" name="tip"><position x="0" y="1" z="0"/><scale factor="2"/></bone>
<bone id="2" name="root"><position x="3" y="0" z="0"/></bone></bones>
<bonehierarchy><boneparent bone="tip" parent="root"/></bonehierarchy>
<animations><animation name="wave" length="2"><tracks><track bone="tip"><keyframes>
<keyframe time="0"/><keyframe time="2"><translate x="4" y="0" z="0"/><scale x="3" y="3" z="3"/></keyframe>
</keyframes></track></tracks></animation></animations></skeleton>"#;

const SCRIPT: &str = "material Other { technique { pass { diffuse 0 1 0 } } }
material Paint/Red // { is no block here
{ technique { pass
  { diffuse 1 0 0 0.5
    specular 1 1 1 1 20
    scene_blend alpha_blend
    cull_hardware none
    texture_unit { texture cloth.png } }
  pass { diffuse 0 0 1 } } }";

/// One field of a chunk.
enum Field {
    Short(u16),
    Word(u32),
    Reals(&'static [f32]),
    Text(&'static str),
    Flag(u8),
}
use Field::*;

/// Each chunk claims only its own fields, less a bone's name.
fn binary(version: &'static str, chunks: &[(u16, &[Field])], is_big_endian: bool) -> Vec<u8> {
    let ordered = |bytes: &[u8]| if is_big_endian { bytes.iter().rev().copied().collect() } else { bytes.to_vec() };
    let bytes = |field: &Field| match *field {
        Short(number) => ordered(&number.to_le_bytes()),
        Word(number) => ordered(&number.to_le_bytes()),
        Reals(numbers) => numbers.iter().flat_map(|number| ordered(&number.to_le_bytes())).collect(),
        Text(text) => format!("{text}\n").into_bytes(),
        Flag(byte) => vec![byte],
    };
    let chunks = chunks.iter().flat_map(|&(id, fields)| {
        let length: usize = fields.iter().skip(usize::from(id == 0x2000)).map(|field| bytes(field).len()).sum();
        [Short(id), Word(6 + length as u32)].iter().chain(fields).flat_map(bytes).collect::<Vec<_>>()
    });
    [Short(0x1000), Text(version)].iter().flat_map(bytes).chain(chunks).collect()
}

fn binary_mesh(is_big_endian: bool) -> Vec<u8> {
    let chunks: &[(u16, &[Field])] = &[
        (0x3000, &[Flag(1)]),
        (0x5000, &[Word(4)]),
        (0x5100, &[]),
        (0x5110, &[Short(0), Short(2), Short(1), Short(0), Short(0)]),
        (0x5200, &[Short(0), Short(12)]),
        (0x5210, &[Reals(&[0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0])]),
        (0x4000, &[Text("Paint/Red"), Flag(1), Word(4), Flag(0), Short(0), Short(1), Short(2), Short(3)]),
        (0x4010, &[Short(5)]),
        (0x6000, &[Text("body.skeleton")]),
        (0x7000, &[Word(0), Short(5), Reals(&[0.5])]),
        (0x9000, &[Reals(&[0.0; 7])]),
        (0xA000, &[]),
        (0xA100, &[Short(0), Text("flag")]),
        (0xC000, &[]),
        (0xC100, &[Text("dent"), Short(0), Flag(0)]),
        (0xC111, &[Word(3), Reals(&[0.0, 0.0, 2.0])]),
        (0xD000, &[]),
        (0xD100, &[Text("wave"), Reals(&[2.0])]),
        (0xD110, &[Short(2), Short(0)]),
        (0xD112, &[Reals(&[0.0])]),
        (0xD112, &[Reals(&[1.0])]),
        (0xD113, &[Short(0), Reals(&[0.5])]),
    ];
    binary("[MeshSerializer_v1.100]", chunks, is_big_endian)
}

fn binary_skeleton(is_big_endian: bool) -> Vec<u8> {
    let chunks: &[(u16, &[Field])] = &[
        (0x2000, &[Text("tip"), Short(5), Reals(&[0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 2.0, 2.0])]),
        (0x2000, &[Text("root"), Short(2), Reals(&[3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0])]),
        (0x3000, &[Short(5), Short(2)]),
        (0x4000, &[Text("wave"), Reals(&[2.0])]),
        (0x4100, &[Short(5)]),
        (0x4110, &[Reals(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0])]),
        (0x4110, &[Reals(&[2.0, 0.0, 0.0, 0.0, 1.0, 4.0, 0.0, 0.0, 3.0, 3.0, 3.0])]),
    ];
    binary("[Serializer_v1.10]", chunks, is_big_endian)
}

fn beside(name: &str, skeleton: impl AsRef<[u8]>) -> Setting {
    Setting::default().with(name, skeleton).with("scene.material", SCRIPT).with("Cloth.png", png(&[[9; 4]]))
}

#[test]
fn a_mesh_finds_its_skeleton_and_its_material() {
    let model = beside("body.skeleton.xml", SKELETON).faultless::<Model>(MESH);
    assert_eq!(Vec::from_iter(triangles(&model).into_iter().map(facing)), [Vec3::Z; 2]);
    assert_eq!((model.bone_count(), model.bounds().unwrap().max), (2, Vec3::new(1.0, 1.0, 0.0)));
    // Keys are relative to the bind pose.
    assert_near(sample(&model, "tip", 1.0).translation, [2.0, 1.0, 0.0]);
    assert_near(sample(&model, "tip", 1.0).scale, [4.0; 3]);

    let ([clip], dent) = (model.rig.clips(), &model.meshes[0].morph_targets()[0]) else {
        panic!("the two clips are one")
    };
    let weights =
        clip.tracks().iter().find(|tracks| tracks.joint == "flag").unwrap().morph_weights[0].as_ref().unwrap();
    assert_eq!([1.0, 1.5].map(|time| weights.sample(time)), [0.5, 0.25]);
    assert_eq!((&*dent.name, dent.positions.iter().sum::<Vec3>()), ("dent", Vec3::Z * 2.0));

    let paint = &model.materials[0];
    assert_eq!((paint.parameters.diffuse, paint.parameters.shininess), (Color::rgba(1.0, 0.0, 0.0, 0.5), 20.0));
    assert_eq!(
        (paint.alpha, paint.is_double_sided, &*paint.base_texture.as_ref().unwrap().image.name),
        (AlphaMode::Blend, true, "cloth.png")
    );
}

#[test]
fn both_byte_orders_equal_the_xml() {
    let model = beside("body.skeleton.xml", SKELETON).faultless::<Model>(MESH);
    for is_big_endian in [false, true] {
        assert_eq!(
            beside("body.skeleton", binary_skeleton(is_big_endian)).faultless::<Model>(binary_mesh(is_big_endian)),
            model
        );
    }
}

#[test]
fn keys_of_whole_positions_become_morph_targets() {
    let key = |time: u32| {
        format!(r#"<keyframe time="{time}">{}</keyframe>"#, format!(r#"<position x="0" y="0" z="{time}"/>"#).repeat(4))
    };
    let (start, end) = (MESH.find("<keyframe time").unwrap(), MESH.find("</keyframes>").unwrap());
    let model =
        beside("body.skeleton", SKELETON).faultless::<Model>([&MESH[..start], &key(0), &key(2), &MESH[end..]].concat());
    let keys = &model.rig.clips()[0].tracks()[1].morph_weights;
    let weights = Vec::from_iter(keys.iter().flatten().map(|keys| keys.sample(0.5)));
    assert_eq!(model.meshes[0].posed(&[], &weights).unwrap().positions(), [Vec3::Z * 0.5; 4]);
}

#[test]
fn a_skeleton_loads_alone_with_the_clips_of_those_that_it_links() {
    let linking = SKELETON
        .replace("wave", "own")
        .replace("</skeleton>", r#"<animationlinks><animationlink skeletonName="more"/></animationlinks></skeleton>"#);
    let model = Setting::default().with("more", binary_skeleton(false)).faultless::<Model>(linking);
    assert!(model.parts.is_empty() && model.rig.clips().iter().map(|clip| clip.name()).eq(["own", "wave"]));
}

#[test]
fn each_fault_has_its_place() {
    let faults = |mesh: &str, skeleton: &str| summary(&beside("body.skeleton", skeleton).load(mesh).1);
    for (from, to, fault) in [
        (r#"v1="3""#, r#"v1="4""#, "6:13 error corrupt-file"),
        (r#"x="1" y="1""#, r#"x="nan" y="1""#, "4:22 error bad-value"),
        (r#"boneindex="5""#, r#"boneindex="6""#, "6:13 warning missing-joint"),
        (r#"vertexindex="0""#, r#"vertexindex="4""#, "6:13 error corrupt-file"),
        ("body.skeleton", "ghost.skeleton", "8:2 warning unreadable-file"),
        ("Paint/Red", "Paint/Rod", "6:13 warning missing-resource"),
    ] {
        assert_eq!(faults(&MESH.replace(from, to), SKELETON), [fault], "{to}");
    }
    let cycle = SKELETON.replace("</bonehierarchy>", r#"<boneparent bone="root" parent="tip"/></bonehierarchy>"#);
    assert_eq!(faults(MESH, &cycle), ["test:/body.skeleton:2:2 error cycle"]);
    let cut = binary_mesh(false);
    assert_eq!(faults_of_bytes(&cut[..100]), ["test:/main (byte 75) error corrupt-file"]);
}

fn faults_of_bytes(bytes: &[u8]) -> Vec<String> {
    summary(&Setting::default().load(bytes).1)
}

#[test]
fn damage_never_panics() {
    [binary_mesh(false), binary_skeleton(true), MESH.into(), SKELETON.into()]
        .iter()
        .for_each(|file| survives_damage(file));
}
