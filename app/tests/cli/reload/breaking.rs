//! Broken edits.

use super::*;

#[test]
fn the_last_good_scene_stays_until_every_file_is_repaired_in_any_order() {
    let good = [
        ("main.xml", textured(r#"<PlaneGeometry id="wall" scaleFactor="4"/>"#).into_bytes()),
        ("skin.png", png(BLUE)),
        ("other.png", png(RED)),
    ];
    let broken = [
        textured(r#"<PlaneGeometry id="wall" scaleFactor="huge"/>"#).into_bytes(),
        png(BLUE)[..40].to_vec(),
        Vec::new(),
    ];
    for order in [[0, 1, 2], [2, 0, 1], [1, 2, 0]] {
        let mut live = Live::new(skinned(), "it");
        let (picture, wall) = (live.picture(), live.scene.find("wall").unwrap());
        for file in order.into_iter().rev() {
            let reload = live.save(&format!("it.murlres/{}", good[file].0), &broken[file]);
            live.refused(reload, &[good[file].0]);
        }
        for (done, file) in order.into_iter().enumerate() {
            let at_fault =
                |name| live.reloader.faults().iter().any(|it| it.location().unwrap().file_name().ends_with(name));
            assert_eq!(order.map(|file| at_fault(good[file].0)), [0, 1, 2].map(|turn| turn >= done));
            assert!(live.picture() == picture);
            let reload = live.save(&format!("it.murlres/{}", good[file].0), &good[file].1);
            assert_eq!(reload == Reload::Refused, done < 2);
        }
        assert_eq!((live.checked().extent_of(BLUE).0, live.scene.find("wall").unwrap()), (4..12, wall));
        assert!(live.reloader.faults().is_empty());
    }
}

#[test]
fn an_edit_that_is_made_while_the_listing_is_gone_is_not_lost() {
    let mut live = Live::new(skinned(), "it");
    let (path, listing) =
        (live.desk.path("it.murlres/package.xml"), std::fs::read(live.desk.path("it.murlres/package.xml")));
    std::fs::remove_file(&path).unwrap();
    let reload = live.reloader.apply(&mut live.scene, [path]);
    live.refused(reload, &["package.xml"]);
    assert_eq!(live.save("it.murlres/skin.png", png(BLUE)), Reload::Refused);

    let reload = live.save("it.murlres/package.xml", listing.unwrap());
    live.replaced(reload, &["it:skin"]);
    assert_eq!(live.middle(), BLUE);
}

#[test]
fn undoing_a_broken_edit_ends_its_faults_and_rebuilds_nothing() {
    let mut live = Live::new(skinned(), "it");
    let reload = live.edit("it.murlres/main.xml", "</Graph>", "</Grap>");
    live.refused(reload, &["main.xml:"]);
    let reload = live.edit("it.murlres/main.xml", "</Grap>", "</Graph>");
    live.replaced(reload, &[]);
}

#[test]
fn a_warning_stays_until_its_own_file_is_mended() {
    let mut live = Live::new(skinned(), "it");
    let reload = live.edit("it.murlres/main.xml", "id=\"wall\"", "id=\"wall\" posx=\"1\"");
    live.applied(reload);
    live.save("it.murlres/skin.png", png(BLUE));
    assert_eq!(Vec::from_iter(live.reloader.warnings().iter().map(|it| it.help())), [Some("did you mean `posX`?")]);
    live.edit("it.murlres/main.xml", "posx", "posX");
    assert!(live.reloader.warnings().is_empty());
}
