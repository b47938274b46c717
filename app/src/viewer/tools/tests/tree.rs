use egui::{Key, Modifiers, pos2, vec2};
use kulisse_graph::{NodeBuilder, Scene};

use super::bench::*;

const HOUSE: &str = r#"<Namespace id="house"><Node id="roof"/><Transform id="wall" posX="5">
    <Node id="frame"/><PlaneGeometry id="door"/></Transform></Namespace>"#;

impl Bench {
    /// The texts of the rows, from `first` on.
    fn rows_from(&self, first: &str) -> Vec<&str> {
        self.texts_in(TREE).into_iter().skip_while(|&text| text != first).collect()
    }
}

#[test]
fn a_click_in_the_picture_selects_and_reveals_and_one_on_nothing_deselects() {
    let mut bench = Bench::new(HOUSE);
    assert_eq!(bench.rows_from("house"), ["house", "Namespace"]);
    bench.click(PICTURE.center() + vec2(5.0 * 40.0, 0.0));
    assert_eq!(bench.selected(), Some(bench.node("/house/door")));
    assert_eq!(bench.rows_from("wall"), ["wall", "Transform", "frame", "Node", "door", "PlaneGeometry"]);
    bench.click(PICTURE.center());
    assert_eq!(bench.selected(), None);
}

#[test]
fn rows_fold_and_select_by_mouse_and_keys() {
    let mut bench = Bench::new(HOUSE);
    bench.click(bench.find("house").left_center() - vec2(8.0, 0.0));
    assert_eq!((bench.selected(), bench.rows_from("roof")), (None, vec!["roof", "Node", "wall", "Transform"]));
    bench.click_on("roof");
    for (key, path) in [
        (Key::ArrowDown, "/house/wall"),
        (Key::ArrowRight, "/house/wall"),
        (Key::ArrowRight, "/house/frame"),
        (Key::ArrowLeft, "/house/wall"),
        (Key::ArrowLeft, "/house/wall"),
        (Key::ArrowDown, "/house/wall"),
        (Key::ArrowUp, "/house/roof"),
    ] {
        bench.press(key);
        assert_eq!(bench.selected(), Some(bench.node(path)), "{key:?}");
    }

    bench.frame([Key::ArrowUp, Key::ArrowDown, Key::ArrowDown].map(|it| key(it, Modifiers::NONE, true)));
    assert_eq!(bench.selected(), Some(bench.node("/house/wall")));
    bench.press(Key::ArrowUp);

    let wall = bench.find("wall").center();
    bench.click(wall);
    bench.click_again(wall);
    assert_eq!(bench.scene.viewpoint(bench.node("camera")).unwrap().placement.translation.x, 5.0);
}

#[test]
fn the_filter_lists_what_matches_every_word_below_its_ancestors() {
    let mut bench = Bench::new(HOUSE);
    let field = pos2(150.0, bench.find("Filter by id or tag").center().y);
    bench.enter(field, "OO geom");
    assert_eq!(
        bench.rows_from("Instance"),
        ["Instance", "main", "house", "Namespace", "wall", "Transform", "door", "PlaneGeometry"]
    );
    bench.enter(field, "cellar");
    assert_eq!(bench.texts_in(TREE), ["cellar", "No node matches."]);

    bench.click(PICTURE.center() + vec2(5.0 * 40.0, 0.0));
    assert!(bench.shows("Filter by id or tag") && bench.rows_from("door").len() == 2);
}

#[test]
fn of_a_hundred_thousand_rows_only_those_in_view_are_laid_out() {
    let mut scene = Scene::new();
    let crowd = scene.spawn(scene.root(), &NodeBuilder::new("Node")).unwrap();
    for number in 0..100_000 {
        scene.spawn(crowd, &NodeBuilder::new("Node").with("id", format!("n{number}"))).unwrap();
    }
    let mut bench = Bench::of(scene);
    assert!(bench.painted < 1000 && bench.shows("n30"), "{}", bench.painted);
    bench.select("n87654");
    assert!(bench.painted < 1000 && !bench.shows("n30"));
    assert!((bench.find("n87653").center().y - TREE.center().y).abs() < 60.0);

    bench.scene.remove(bench.node("n87653")).unwrap();
    bench.wait(1);
    assert!(!bench.shows("n87653") && bench.shows("n87652"));
}

#[test]
fn the_selection_finds_its_node_again_by_its_path() {
    let mut bench = Bench::new(HOUSE);
    bench.select("/house/door");
    bench.edit_file("main.xml", r#"<PlaneGeometry id="door"/>"#, "");
    assert_eq!(bench.selected(), None);

    bench.edit_file("main.xml", r#"id="roof"/>"#, r#"id="roof"><CubeGeometry id="door"/></Node>"#);
    assert_eq!(bench.selected(), Some(bench.node("/house/door")));
    assert_eq!(bench.rows_from("roof")[..4], ["roof", "Node", "door", "CubeGeometry"]);
}
