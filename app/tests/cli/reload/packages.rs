//! `package.xml` itself, sub-packages and archives.

use kulisse::Output;
use kulisse::resource::Progress;

use super::*;

const LISTING: &str = "it.murlres/package.xml";

fn pack(desk: &Desk) {
    let output = Output::create(desk.path("packed.kpkg")).unwrap();
    Files::new().pack(desk.path("it"), &Default::default(), &Progress::new(), output.writer()).unwrap();
    output.keep().unwrap();
}

#[test]
fn entries_come_change_and_go() {
    let mut live = Live::new(skinned(), "it");
    let reload = live.edit(LISTING, "<Instance", r#"<Resource id="late" fileName="new/late.png"/><Instance"#);
    live.refused(reload, &["package.xml:3:", "late.png"]);
    let reload = live.save("it.murlres/new/late.png", png(BLUE));
    live.replaced(reload, &["it:late"]);

    let reload = live.edit(LISTING, "skin.png", "new/late.png");
    live.replaced(reload, &["it:skin"]);
    assert_eq!(live.middle(), BLUE);
    let reload = live.edit(LISTING, r#"<Resource id="other" fileName="other.png"/>"#, "");
    live.replaced(reload, &["it:other"]);
    assert!(live.scene.library().find_resource("it:other").is_none());

    let reload = live.edit(LISTING, r#"id="skin""#, r#"id="hide""#);
    live.refused(reload, &["main.xml:", "no resource `it:skin`"]);
    let reload = live.edit("it.murlres/main.xml", r#""skin""#, r#""hide""#);
    assert_eq!(live.applied(reload).resources, ["it:hide", "it:main", "it:skin"]);

    let wall = live.scene.find("wall").unwrap();
    let reload = live.edit(LISTING, r#"id="it""#, r#"id="renamed""#);
    assert_eq!((live.applied(reload).removed, live.scene.find("wall").unwrap(), live.middle()), (0, wall, BLUE));
    assert!(live.scene.remove_package("renamed").unwrap() && !live.scene.contains(wall));
}

#[test]
fn instances_come_and_go_in_their_places() {
    let (desk, part) =
        (Desk::new(), format!(r#"<Graph><Transform posZ="-10">{}</Transform></Graph>"#, square("{color}")));
    let main = flat_graph(r#"<Transform id="left" posX="-4" posZ="10"/>"#)
        .replace(r#"materialId="solid""#, r#"materialId="glass""#);
    desk.package("it", &[("main.xml", main.as_bytes()), ("part.xml", part.as_bytes())]);
    let after = r#"<Graph><Transform id="after" posX="4"><Instance graphResourceId="it:part" color="0000FF"/></Transform></Graph>"#;
    desk.package("next", &[("main.xml", after.as_bytes())]);
    let mut live = Live::new(desk, "it next");
    let halves = |live: &mut Live| [4, 12].map(|x| live.checked().at(x, 8));
    let (left, after) = (live.scene.find("left").unwrap(), live.scene.find("after").unwrap());

    let reload = live.edit(LISTING, "</Package>", r#"<Instance graphResourceId="part" color="FF0000"/></Package>"#);
    let changes = live.applied(reload);
    assert_eq!((changes.created.len(), changes.changed.len(), halves(&mut live)), (4, 0, [RED, BLUE]));
    let reload = live.edit(LISTING, r#"color="FF0000""#, r#"color="00FF00""#);
    let changes = live.applied(reload);
    assert_eq!((changes.created.len(), changes.changed.len(), halves(&mut live)), (0, 2, [GREEN, BLUE]));

    let reload = live.edit(LISTING, "color=", r#"parentNodeId="left" color="#);
    assert_eq!((live.applied(reload).removed, live.scene.children(left).unwrap().count()), (4, 1));
    let reload = live.edit("it.murlres/main.xml", r#"id="left""#, r#"id="lift""#);
    live.refused(reload, &["package.xml:", "there is no node `left`"]);
    let reload = live.edit(LISTING, r#"<Instance graphResourceId="part" parentNodeId="left" color="00FF00"/>"#, "");
    assert_eq!((live.applied(reload).removed, halves(&mut live)), (5, [BLACK, BLUE]));
    assert_eq!(live.scene.find("after").unwrap(), after);
}

#[test]
fn a_sub_package_and_one_that_is_added_later_are_followed() {
    let desk = skinned();
    desk.write("package.xml", r#"<Package id="outer"><Package id="inner" fileName="it"/></Package>"#);
    desk.package("later", &[("a.png", &png(RED))]);
    let mut live = Live::new(desk, "package.xml");
    let later = live.files.read_live(live.desk.path("later"));
    live.reloader.add_package(&mut live.scene, later).unwrap();

    let reload = live.save("it.murlres/skin.png", png(BLUE));
    live.replaced(reload, &["outer:inner:skin"]);
    assert_eq!(live.middle(), BLUE);
    let reload = live.save("later.murlres/a.png", png(BLUE));
    live.replaced(reload, &["later:a"]);
    assert!(live.reloader.remove_package(&mut live.scene, "later").unwrap());
    assert_eq!(live.save("later.murlres/a.png", "broken"), Reload::Unchanged);
}

#[test]
fn of_an_archive_that_is_packed_again_only_what_differs_is_replaced() {
    for is_mounted in [false, true] {
        let (desk, mut files) = (skinned(), Files::new());
        pack(&desk);
        let path = if is_mounted { "packed:/package.xml".into() } else { desk.path("packed.kpkg") };
        if is_mounted {
            files.mount("packed", desk.path("packed.kpkg")).unwrap();
        }
        let mut live = Live::with(desk, files, move |files, _| vec![files.read_live(&path)]);
        let reload = live.save("packed.kpkg", "PK");
        live.refused(reload, &["packed.kpkg"]);

        pack(live.desk.write("it.murlres/skin.png", png(GREEN)));
        let reload = live.reloader.apply(&mut live.scene, [live.desk.path("packed.kpkg")]);
        live.replaced(reload, &["it:skin"]);
        assert_eq!(live.picture().at(8, 8), GREEN);
    }
}

#[test]
fn an_archive_that_a_folder_has_replaced_is_not_mounted_again() {
    let (desk, mut files) = (skinned(), Files::new());
    pack(&desk);
    desk.write("it.murlres/skin.png", png(GREEN));
    files.mount("art", desk.path("packed.kpkg")).unwrap();
    files.mount("art", desk.path("it.murlres")).unwrap();
    let mut live = Live::with(desk, files, |files, _| vec![files.read_live("art:/package.xml")]);
    assert_eq!(live.save("packed.kpkg", "PK"), Reload::Unchanged);
    assert_eq!(live.picture().at(8, 8), GREEN);
}

#[test]
fn a_link_to_a_later_instance_is_refused_as_a_fresh_load_would() {
    let (desk, instance) = (Desk::new(), r#"<Instance graphResourceId="user"/>"#);
    let user = br#"<Graph><MaterialState materialId="solid"/></Graph>"#;
    desk.package("it", &[("main.xml", flat_graph("").as_bytes()), ("user.xml", user)]);
    let mut live = Live::new(desk, "it");
    let reload = live.edit(LISTING, "<Instance", &format!("{instance}<Instance"));
    live.refused(reload, &["user.xml:1:", "there is no node `solid`"]);
    assert!(live.files.load([live.desk.path("it")]).is_err());

    live.edit(LISTING, instance, "");
    let reload = live.edit(LISTING, "</Package>", &format!("{instance}</Package>"));
    assert_eq!(live.applied(reload).created.len(), 2);
}
