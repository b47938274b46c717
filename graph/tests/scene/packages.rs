//! Packages come and go.

use std::sync::Arc;

use kulisse_animation::Animation;
use kulisse_resource::{GraphDescription, Package, PackageEntry, Resource};

use crate::support::*;

const SLIDE: &str = r#"<Animation><PositionKey time="0"/><PositionKey time="10" posX="10"/></Animation>"#;

/// A plane with the image `mark`, which slides one unit a second.
fn package(id: &str, mark: u8, more: Option<PackageEntry>) -> Package {
    let graph = r#"<Graph><FlatTexture imageResourceId="skin"><Timeline startOnActivate="yes" endTime="10">
                     <PlaneGeometry controller.animationResourceId="slide"/>
                   </Timeline></FlatTexture></Graph>"#;
    let resources = [
        ("skin", Resource::new(image(mark))),
        ("slide", parse("slide.xml", SLIDE)),
        ("main", parse("main.xml", graph)),
    ];
    let entries = resources.into_iter().map(|(id, resource)| PackageEntry::new(id, Some(resource)));
    let mut instances = GraphDescription::builder();
    instances.open("Instance").attribute("graphResourceId", "main");
    Package::new(id, entries.chain(more).collect(), instances.finish())
}

fn marks(stage: &mut Stage) -> Vec<Option<u8>> {
    stage.draw().iter().map(|drawn| drawn.textures[0].map(|(mark, _)| mark)).collect()
}

#[test]
fn removing_a_package_frees_all_that_was_its_own_and_disturbs_no_other() {
    let inner = PackageEntry::new("inner", Some(Resource::new(package("whatever", 1, None))));
    let (mut stage, level) = (Stage::new(""), package("level", 2, Some(inner)));
    let resources = || level.all_entries().into_iter().map(|(_, entry)| entry.resource.as_ref().unwrap());
    let clips: Vec<_> =
        resources().filter_map(Resource::get::<Animation>).map(|one| Arc::downgrade(&one.clips()[0])).collect();
    let graphs: Vec<_> =
        resources().filter_map(Resource::share::<GraphDescription>).map(|one| Arc::downgrade(&one)).collect();
    stage.scene.add_package(&level).unwrap();
    stage.scene.add_package(&package("hud", 3, None)).unwrap();
    drop(level);
    stage.scene.update(2.0);
    assert_eq!((marks(&mut stage), stage.renderer.textures.len()), (vec![Some(1), Some(2), Some(3)], 3));

    assert!(stage.scene.remove_package("level").unwrap() && !stage.scene.remove_package("level").unwrap());
    assert!(clips.iter().all(|clip| clip.strong_count() == 0) && graphs.iter().all(|graph| graph.strong_count() == 0));
    stage.scene.update(1.0);
    assert_eq!((marks(&mut stage), stage.renderer.textures.len(), clips.len()), (vec![Some(3)], 1, 2));
    assert_near(stage.draw()[0].world.translation, [3.0, 0.0, 0.0]);
}

#[test]
fn a_node_from_elsewhere_does_without_a_resource_until_it_is_back() {
    let mut stage = Stage::new("");
    stage.scene.add_package(&package("level", 1, None)).unwrap();
    stage.add(r#"<FlatTexture imageResourceId="level:skin"><PlaneGeometry/></FlatTexture>"#);
    assert_eq!(marks(&mut stage), [Some(1); 2]);

    stage.scene.remove_package("level").unwrap();
    assert_eq!((marks(&mut stage), stage.renderer.textures.len()), (vec![None], 0));
    stage.scene.add_package(&package("level", 2, None)).unwrap();
    assert_eq!(marks(&mut stage), [Some(2); 2]);
}
