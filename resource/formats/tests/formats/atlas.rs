use kulisse_resource::glam::Vec2;
use kulisse_resource::{Area, Atlas};

use crate::support::*;

#[test]
fn all_four_ways_give_the_same_range_on_every_axis() {
    for (prefix, axis) in [("coord", "X"), ("coord", "Y"), ("texCoord", "X"), ("texCoord", "Y")] {
        for way in ["PA1='2' PA2='8'", "PA1='2' PSizeA='6'", "PSizeA='6' PA2='8'", "POffsetA='5' PSizeA='6'"] {
            let attributes = way.replace('P', prefix).replace('A', axis);
            let atlas = faultless::<Atlas>(format!("<Atlas><Rectangle {attributes}/></Atlas>"));
            let mut expected = [Area::new([-0.5, -0.5, 0.5, 0.5]), Area::new([0.0, 0.0, 1.0, 1.0])];
            let (area, axis) = (&mut expected[usize::from(prefix != "coord")], usize::from(axis == "Y"));
            (area.start[axis], area.end[axis]) = (2.0, 8.0);
            assert_eq!([atlas.rectangles()[0].coords, atlas.rectangles()[0].tex_coords], expected, "{attributes}");
        }
    }
}

#[test]
fn a_rectangle_has_a_name_slots_and_the_nearest_reference_size() {
    let atlas = faultless::<Atlas>(
        "<Atlas textureSizeX='100' textureSizeY='10'>
           <Rectangle coordSizeX='4' texCoordX1='0' texCoordX2='50' materialSlot='-1'/>
           <Rectangle name='door' textureSizeX='200' texCoordX1='50' texCoordX2='0' textureSlot='3'/>
         </Atlas>",
    );
    let [first, second] = atlas.rectangles() else { panic!() };
    assert_eq!(
        (first.coords, first.material_slot, second.texture_slot),
        (Area::new([-2.0, -0.5, 2.0, 0.5]), None, Some(3))
    );
    assert_eq!(atlas.normalized_tex_coords(0, Vec2::ONE), Some(Area::new([0.0, 0.0, 0.5, 0.1])));
    assert_eq!(
        atlas.normalized_tex_coords(atlas.index_of("door").unwrap(), Vec2::ONE),
        Some(Area::new([0.25, 0.0, 0.0, 0.1]))
    );
}

#[test]
fn too_few_or_too_many_numbers_are_no_range() {
    for attributes in [
        "coordX1='1'",
        "coordX1='1' coordX2='2' coordSizeX='1'",
        "texCoordY2='1' texCoordOffsetY='1'",
        "coordX1='3e38' coordSizeX='3e38'",
    ] {
        assert_eq!(
            summary(&[only_fault(format!("<Atlas>\n<Rectangle {attributes}/></Atlas>"))]),
            ["2:12 error bad-value"]
        );
    }
    assert_eq!(summary(&[only_fault("<Atlas/>")]), ["1:2 error bad-xml"]);
    assert_eq!(only_fault("<Atlas><Rectangle texcoordX1='1'/></Atlas>").help(), Some("did you mean `texCoordX1`?"));
}
