//! The loading screen that comes with the Murl engine.

use kulisse_animation::glam::Vec3;
use kulisse_animation::{Animation, Channel, Sample};
use kulisse_resource::{GraphDescription, Image, Library, Package};

use crate::files;

fn library() -> Library {
    let package = files::load::<Package>("murl/startup/startup.murlres/package.xml").unwrap();
    assert_eq!(package.instances().root().descendants(), 1);
    let mut library = Library::new();
    library.add_package(&package).unwrap();
    library
}

corpus_tests! {
    fn the_startup_package_has_its_graph_and_images() {
        let library = library();
        let graph: &GraphDescription = library.get(library.find("murl_startup:graph").unwrap()).unwrap();
        let spinner = graph.element(graph.root().descendants()).unwrap();
        assert_eq!((spinner.index(), spinner.tag()), (17, "PlaneGeometry"));
        assert_eq!(spinner.location().unwrap().line_and_column(), Some((19, 12)));

        // The sum of each channel, by ImageMagick.
        for (name, width, grey, alpha) in [("loading", 256, 8_355_840, 430_873), ("circle", 32, 101_490, 41_389)] {
            let image: &Image = library.get(library.find(&format!("/murl_startup/{name}")).unwrap()).unwrap();
            let sum = |channel| image.data().iter().skip(channel).step_by(4).copied().map(u32::from).sum::<u32>();
            assert_eq!((image.layout().width, [0, 1, 2, 3].map(sum)), (width, [grey, grey, grey, alpha]), "{name}");
        }
    }

    fn the_startup_spinner_turns_clockwise_once_a_second() {
        let library = library();
        let animation: &Animation = library.get(library.find("murl_startup:circle_anim").unwrap()).unwrap();
        for (time, expected) in [(0.25, -Vec3::Y), (0.75, Vec3::Y), (1.0, Vec3::X)] {
            let Some(Sample::Rotation(rotation)) = animation.clips()[0].sample(Channel::Rotation, time) else {
                panic!("the spinner has no rotation");
            };
            // The file takes 6.28 for a full turn.
            assert!((rotation * Vec3::X).abs_diff_eq(expected, 0.004), "at {time}");
        }
    }

    fn the_binary_package_has_the_graph_of_the_folder() {
        let outline = |file| {
            let package = files::load::<Package>(file).unwrap();
            let graph: &GraphDescription = package.entries()[3].resource.as_ref().unwrap().get().unwrap();
            let describe = |one: kulisse_resource::Element<'_>| {
                let attributes: Vec<_> =
                    one.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
                format!("{} {} {attributes:?}", one.tag(), one.descendants())
            };
            (package.id().to_owned(), (0..).map_while(|index| graph.element(index)).map(describe).collect::<Vec<_>>())
        };
        assert_eq!(outline("murl/startup/startup.murlpkg"), outline("murl/startup/startup.murlres/package.xml"));
    }
}
