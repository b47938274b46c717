//! Atlases, nine-patches and cube maps.

use kulisse_graph::glam::Vec3;
use kulisse_graph::nodes::PlaneSequenceGeometry;
use kulisse_resource::Image;
use kulisse_resource::render::TextureKind;

use crate::support::*;

const ATLAS: &str = r#"<Atlas>
    <Rectangle texCoordX1="0" texCoordSizeX="32" texCoordY1="0" texCoordY2="16"/>
    <Rectangle name="door" texCoordX1="32" texCoordSizeX="32" texCoordY1="16" texCoordY2="64"
        coordX1="0" coordX2="8" coordY1="-2" coordY2="10" parametersSlot="1"/>
</Atlas>"#;

/// Left, top, right and bottom: first in the world, then in the texture.
fn quads(stage: &mut Stage) -> Vec<[f32; 8]> {
    let quad = |Drawn { world, region, .. }: Drawn| {
        let [a, b] = [-0.5, 0.5].map(|x| world.transform_point3(Vec3::new(x, -x, 0.0)));
        let end = region.offset + region.size;
        [a.x, a.y, b.x, b.y, region.offset.x, region.offset.y, end.x, end.y]
    };
    stage.draw().into_iter().map(quad).collect()
}

fn sprite(tag: &str, attributes: &str) -> Stage {
    let keys = r#"<Animation><IndexKey value="0"/><IndexKey time="3" value="3"/></Animation>"#;
    Stage::empty().with("atlas", ATLAS).with("keys", keys).showing(&format!(
        r#"<FixedParameters slot="1" diffuseColor="0.5, 0, 0"><Timeline endTime="3" startOnActivate="yes">
            <{tag} id="s" atlasResourceId="atlas" textureSizeX="64" textureSizeY="64" {attributes}/>
        </Timeline></FixedParameters>"#
    ))
}

#[test]
fn index_keys_step_through_the_rectangles() {
    let mut stage = sprite("PlaneSequenceGeometry", r#"scaleFactor="2" controller.animationResourceId="keys""#);
    stage.scene.update(0.9);
    assert_eq!((quads(&mut stage), stage.reds()), (vec![[-1.0, 1.0, 1.0, -1.0, 0.0, 0.0, 0.5, 0.25]], vec![1.0]));
    stage.scene.update(0.2);
    assert_eq!((quads(&mut stage), stage.reds()), (vec![[0.0, 20.0, 16.0, -4.0, 0.5, 0.25, 1.0, 1.0]], vec![0.5]));
    stage.scene.update(1.0);
    assert!(stage.draw().is_empty());
}

#[test]
fn a_name_wins_an_edge_can_be_pinned_and_a_new_atlas_counts() {
    let mut stage = sprite("PlaneSequenceGeometry", r#"rectangleName="door" containerAlignmentX="RIGHT" borderX="1""#);
    assert_eq!(quads(&mut stage)[0][..4], [-9.0, 10.0, -1.0, -2.0]);
    let sprite = stage.scene.find_typed::<PlaneSequenceGeometry>("s").unwrap();
    stage.scene.modify(sprite, |sprite| sprite.set_index(0)).unwrap();
    assert_eq!(quads(&mut stage)[0][..4], [-2.0, 0.5, -1.0, -0.5]);
    let mut stage = stage.with("atlas", r#"<Atlas><Rectangle coordSizeX="4"/></Atlas>"#);
    assert_eq!(quads(&mut stage)[0][..4], [-5.0, 0.5, -1.0, -0.5]);

    stage.try_add(r#"<PlaneSequenceGeometry atlasResourceId="atlas" rectangleName="door"/>"#).unwrap();
    assert_eq!(summary(&stage.scene.take_diagnostics()), ["2:2 warning bad-value"]);
}

#[test]
fn the_caps_of_nine_patches_keep_their_size_until_they_do_not_fit() {
    let mut stage = sprite(
        "NinePatchPlaneSequenceGeometry",
        r#"frameSizeX="20" frameSizeY="10" capCoordSizeX1="2" capCoordSizeX2="6" capCoordSizeY1="1" capCoordSizeY2="3"
        capTexCoordSizeX1="4" capTexCoordSizeX2="8" capTexCoordSizeY1="2" capTexCoordSizeY2="4""#,
    );
    let patches = quads(&mut stage);
    assert_eq!((patches.len(), stage.scene.draw(&mut stage.renderer).unwrap().draws), (9, 1));
    assert_eq!(patches[0], [-10.0, 5.0, -8.0, 4.0, 0.0, 0.0, 0.0625, 0.03125]);
    assert_eq!(patches[4], [-8.0, 4.0, 4.0, -2.0, 0.0625, 0.03125, 0.375, 0.1875]);
    assert_eq!(patches[8], [4.0, -2.0, 10.0, -5.0, 0.375, 0.1875, 0.5, 0.25]);

    stage.set("s", "frameSizeX", "4");
    assert!(quads(&mut stage).iter().map(|patch| [patch[0], patch[2]]).eq([[-2.0, -1.0], [-1.0, 2.0]].repeat(3)));
}

#[test]
fn six_equal_squares_make_a_cube_map() {
    let mut stage = Stage::empty();
    (0..6).for_each(|mark| _ = stage.scene.library_mut().insert(&format!("f{mark}"), image(mark + 1)));
    stage.scene.library_mut().insert("wide", Image::rgba8(2, 1, vec![0; 8]).unwrap());
    let five = r#"imageResourceIdPosX="f0" imageResourceIdNegX="f1" imageResourceIdPosY="f2" imageResourceIdNegY="f3" imageResourceIdPosZ="f4""#;
    for (attributes, cause) in [
        (five.to_owned(), "needs `imageResourceIdNegZ`"),
        (format!(r#"{five} imageResourceIdNegZ="wide""#), "`imageResourceIdNegZ` is 2x1"),
        (r#"imageResourceId="f0""#.to_owned(), "is no cube map"),
    ] {
        let found = faults(stage.try_add(&format!("<CubemapTexture {attributes}/>")));
        assert!(found[0].message().contains(cause), "{found}");
    }

    let mut stage =
        stage.showing(&format!(r#"<CubemapTexture {five} imageResourceIdNegZ="f5"><CubeGeometry/></CubemapTexture>"#));
    let bound = |stage: &mut Stage| stage.draw()[0].textures[0].map(|(mark, texture)| (mark, texture.kind));
    assert_eq!(bound(&mut stage), Some((1, TextureKind::Cube)));
    stage.scene.library_mut().insert("f0", image(9));
    assert_eq!((bound(&mut stage), stage.renderer.textures.len()), (Some((9, TextureKind::Cube)), 1));
}
