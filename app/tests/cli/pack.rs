//! `kulisse pack`.

use std::fs;

use crate::support::*;

const SIZE: &str = "--size 160x90 --time 4";

#[test]
fn the_packed_demo_draws_as_its_folder_and_is_the_same_each_time() {
    let desk = Desk::new();
    for name in ["demo", "again"] {
        assert_eq!(desk.run_on(&format!("pack -o {name}.kpkg"), DEMO).succeeds_quietly().stdout, "");
    }
    assert!(fs::read(desk.path("demo.kpkg")).unwrap() == fs::read(desk.path("again.kpkg")).unwrap());
    desk.run_on(&format!("render -o folder.png {SIZE}"), DEMO).succeeds_quietly();
    // Packing rounds the keys of models, which moves a few edges.
    let difference = desk.render(&format!("demo {SIZE}")).mean_difference(&Picture::read(&desk.path("folder.png")));
    assert!(difference < 0.1, "{difference}");
}

#[test]
fn packed_images_draw_exactly_as_in_their_folder_and_nearly_so_as_blocks() {
    let (desk, sprites) = (Desk::new(), format!("{EXAMPLES}/sprites.murlres"));
    desk.run_on(&format!("render -o folder.png {SIZE}"), &sprites).succeeds_quietly();
    let folder = Picture::read(&desk.path("folder.png"));
    desk.run_on("pack -o plain.kpkg", &sprites).succeeds_quietly();
    assert!(desk.render(&format!("plain {SIZE}")) == folder);

    desk.run_on("pack -o bc.kpkg --textures bc", &sprites).succeeds_quietly();
    assert!(desk.render(&format!("bc.kpkg {SIZE} --without bc")) == folder);
    let difference = desk.render(&format!("bc.kpkg {SIZE}")).mean_difference(&folder);
    assert!(0.0 < difference && difference < 2.0, "{difference}");
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("ui/a.png", quadrants_png()).write("ui/de.txt", "Nur auf Deutsch").write(
        "ui/package.xml",
        r#"<Package id="ui">
             <Resource id="a" fileName="a.png"/>
             <Resource id="b" fileName="de.txt" type="BINARY" includeForLanguages="GERMAN"/>
           </Package>"#,
    );
    desk.run("pack ui -o ui.kpkg").succeeds_quietly();
    desk
}

#[test]
fn a_failure_leaves_the_old_archive_whole() {
    let desk = desk();
    let old = fs::read(desk.path("ui.kpkg")).unwrap();
    desk.write("ui/a.png", &quadrants_png()[..50]).run("pack ui -o ui.kpkg").exits(1).says(&["a.png", "corrupt-file"]);
    desk.run("pack nowhere -o ui.kpkg").exits(1).says(&["no file `nowhere`"]);
    desk.run("pack ui/de.txt -o ui.kpkg").exits(1).says(&["package.xml"]);
    desk.run("pack ui -o ui/package.xml").exits(2).says(&[".kpkg"]);
    assert!(fs::read(desk.path("ui.kpkg")).unwrap() == old);
    assert_eq!(desk.names(), ["ui", "ui.kpkg"]);
}

#[test]
fn check_finds_a_flipped_bit_even_in_a_variant_that_is_not_chosen() {
    let desk = desk();
    let mut archive = fs::read(desk.path("ui.kpkg")).unwrap();
    let place = archive.windows(7).position(|bytes| bytes == b"Deutsch").unwrap();
    archive[place] ^= 1;
    desk.write("ui.kpkg", archive).run("info ui.kpkg").succeeds_quietly();
    for line in ["check ui.kpkg", "info ui.kpkg --language german"] {
        desk.run(line).exits(1).says(&["corrupt-file", "ui.kpkg", "de.txt", "checksum"]);
    }
}

#[test]
fn an_archive_can_be_mounted_or_asked_for_one_resource() {
    let desk = desk();
    for line in
        ["info art:a.png --mount art=ui.kpkg", "info art:/a.png --mount art=cwd:/ui.kpkg", "info ui.kpkg --resource a"]
    {
        assert_eq!(desk.run(&format!("{line} --json")).succeeds_quietly().json()["width"], 8);
    }
    desk.run("info ui.kpkg --resource b").exits(1).says(&["no resource `b`"]);
    desk.run("info art:a.png --mount art=ui/a.png").exits(1).says(&["no zip file"]);
}
