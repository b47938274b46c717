//! The watcher, and the ways in which editors save.

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use kulisse::resource::Image;

use super::*;

struct Watched(Live, Receiver<()>);

impl Watched {
    fn new(mut live: Live) -> Self {
        let (wake, woken) = mpsc::channel();
        live.reloader.watch(move || _ = wake.send(())).unwrap();
        Self(live, woken)
    }

    /// Polls each time that it is woken, as a window that sleeps does.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Live) -> bool) {
        while !is_done(&self.0) {
            let woken = self.1.recv_timeout(Duration::from_secs(30));
            assert!(woken.is_ok(), "nothing more was seen: {}", self.0.reloader.faults());
            self.0.reloader.poll(&mut self.0.scene);
        }
    }

    #[track_caller]
    fn until_skin_is(&mut self, color: Rgb) {
        self.until(|Live { scene, reloader, .. }| {
            let skin = scene.library().get(scene.library().find::<Image>("it:skin").unwrap()).unwrap();
            skin.data()[..3] == color && reloader.faults().is_empty()
        });
    }

    #[track_caller]
    fn until_broken(&mut self) {
        self.until(|live| !live.reloader.faults().is_empty());
    }
}

#[test]
fn every_way_of_saving_is_seen() {
    let live = Live::new(skinned(), "it");
    let [skin, draft] = ["skin.png", ".skin.png.tmp"].map(|name| live.desk.path("it.murlres").join(name));
    // Before the watch begins.
    fs::write(&skin, &png(RED)[..30]).unwrap();
    let mut watched = Watched::new(live);
    watched.until_broken();

    for color in [GREEN, BLUE] {
        fs::write(&draft, png(color)).unwrap();
        fs::rename(&draft, &skin).unwrap();
        watched.until_skin_is(color);
    }
    fs::remove_file(&skin).unwrap();
    watched.until_broken();
    fs::write(&skin, png(WHITE)).unwrap();
    watched.until_skin_is(WHITE);

    let mut file = fs::File::create(&skin).unwrap();
    watched.until_broken();
    std::io::Write::write_all(&mut file, &png(RED)).unwrap();
    watched.until_skin_is(RED);
    assert_eq!(watched.0.reloader.poll(&mut watched.0.scene), None);
}

#[test]
fn folders_that_are_made_or_replaced_are_watched() {
    let mut watched = Watched::new(Live::new(skinned(), "it"));
    let [folder, old] = ["it.murlres", "old"].map(|name| watched.0.desk.path(name));
    let listing = fs::read_to_string(folder.join("package.xml")).unwrap();
    watched.0.desk.write("it.murlres/package.xml", listing.replace("skin.png", "a/b/skin.png"));
    watched.until_broken();
    watched.0.desk.write("it.murlres/a/b/skin.png", png(GREEN));
    watched.until_skin_is(GREEN);

    fs::rename(&folder, &old).unwrap();
    watched.until_broken();
    for name in ["main.xml", "other.png"] {
        watched.0.desk.write(folder.join(name), fs::read(old.join(name)).unwrap());
    }
    watched.0.desk.write("it.murlres/skin.png", png(BLUE)).write("it.murlres/package.xml", listing);
    watched.until_skin_is(BLUE);
    watched.0.desk.write("it.murlres/skin.png", png(WHITE));
    watched.until_skin_is(WHITE);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_where_it_leads_and_when_a_file_takes_its_place() {
    let desk = skinned();
    let skin = desk.write("it.murlres/art/real.png", png(RED)).path("it.murlres/skin.png");
    fs::remove_file(&skin).unwrap();
    std::os::unix::fs::symlink("art/real.png", &skin).unwrap();
    let mut watched = Watched::new(Live::new(desk, "it"));
    for color in [GREEN, WHITE] {
        watched.0.desk.write("it.murlres/art/real.png", png(color));
        watched.until_skin_is(color);
    }
    fs::rename(watched.0.desk.write("draft", png(BLUE)).path("draft"), &skin).unwrap();
    watched.until_skin_is(BLUE);
}
