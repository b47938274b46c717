//! Samples and statistics on the command line, and one renderer that outlives many scenes.

use kulisse::glam::UVec2;
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::{Files, Scene};

use crate::support::*;

/// At 8 pixels across, its left and right edges halve the pixels 2 and 5.
const SQUARE: &str = r#"<PlaneGeometry scaleFactorX="3" scaleFactorY="4"/>"#;

#[test]
fn samples_smooth_an_edge_and_a_count_that_the_device_lacks_falls_back_with_a_warning() {
    let desk = Desk::new();
    desk.write("g.xml", flat_graph(SQUARE));
    let smooth = desk.render("g.xml --size 8x8 --samples 4");
    for (x, share) in [(1, 0.0), (2, 0.5), (3, 1.0), (5, 0.5)] {
        smooth.assert_near(x, 4, [share; 3]);
    }
    assert!(desk.render("g.xml --size 8x8").pixels.iter().all(|pixel| [BLACK, WHITE].contains(pixel)));

    desk.run("render g.xml -o out.png --size 8x8 --samples 3").exits(0).says(&["warning:", "3 samples", "using 4"]);
    assert!(Picture::read(&desk.path("out.png")) == smooth);
    desk.run("render g.xml -o out.png --size 8x8 --samples 1000").exits(0).says(&["warning:", "1000 samples"]);
    desk.run("render g.xml -o out.png --samples 0").exits(2).says(&["--samples"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_shows_its_samples_resolved() {
    let (server, desk) = (Server::start(), Desk::new());
    let mut command = desk.write("g.xml", flat_graph(SQUARE)).command("view g.xml --bare --size 8x8 --samples 4");
    let viewer = Process(command.env("DISPLAY", &server.display).spawn().unwrap());
    let is_halved = |x, y| server.screenshot().at(x, y).iter().all(|value| (127..=128).contains(value));
    eventually("the edge is grey", || is_halved(2, 4));
    server.xdotool("search --name Kulisse windowsize 24 24 windowfocus");
    eventually("the edge has moved", || is_halved(7, 12));
    viewer.ends_after(|| server.xdotool("key Escape"));

    let mut command = desk.command("view g.xml --size 8x8 --samples 3 --frames 1");
    Run::from(command.env("DISPLAY", &server.display).output().unwrap()).exits(0).says(&["warning:", "using 4"]);
}

#[test]
fn statistics_list_each_pass_with_its_time() {
    let desk = Desk::new();
    desk.write("g.xml", flat_graph(SQUARE).replace("<Camera ", r#"<Camera bloom="0.5" "#));
    let run = desk.run("render g.xml -o out.png --size 8x8 --statistics");
    let (totals, table) = run.succeeds_quietly().stdout.split_once("\n\n").unwrap();
    assert!(
        ["draws: 1\n", "triangles: 2\n", "uploaded: ", "memory: "].iter().all(|it| totals.contains(it)),
        "{totals}"
    );
    let rows = table.lines().skip(1).map(|row| row.rsplit_once(' ').unwrap());
    let rows: Vec<_> =
        rows.map(|(counts, time)| (counts.split_whitespace().collect::<Vec<_>>().join(" "), time)).collect();
    assert!(rows.iter().all(|(_, time)| time.parse::<f64>().is_ok()), "{table}");
    let counts: Vec<_> = rows.iter().map(|(counts, _)| counts).collect();
    assert_eq!(counts, ["uploads 0 0", "camera 1 2", "bloom 0 0", "tone mapping 0 0"]);
}

#[test]
fn a_thousand_scenes_that_are_dropped_leave_the_devices_memory_as_it_was() {
    let usual = r#"<FlatTexture id="image" imageResourceId="skin"/> <FlatTexture id="screen" sizeX="4" sizeY="4"/>
        <FrameBuffer id="buffer" colorTextureId="screen"/> <View id="inner" frameBufferId="buffer"/>
        <Camera viewId="inner" fieldOfViewX="1" nearPlane="1" farPlane="20"><CubeGeometry/></Camera>
        <FixedProgram id="textured" textureUnit0Enabled="yes"/>
        <Material programId="textured"><SubState><TextureState textureId="image"/><PlaneGeometry/></SubState></Material>"#;
    let lavish = r#"<Environment imageResourceId="skin" sky="yes"/>
        <Light id="sun" type="DIRECTIONAL" castShadows="yes"/> <LightTransform lightId="sun"/>
        <PbrMaterial><SphereGeometry/></PbrMaterial>"#;
    let lavish = flat_graph(&[usual, lavish].concat()).replacen("<Camera ", r#"<Camera bloom="0.5" "#, 1);
    let (desk, files) = (Desk::new(), Files::new());
    let packages = [("usual", flat_graph(usual)), ("lavish", lavish)].map(|(id, graph)| {
        desk.package(id, &[("main.xml", graph.as_bytes()), ("skin.png", &quadrants_png())]).path(id)
    });

    let (log, mut options) = (ValidationLog::new(), Options::default());
    (options.cache, options.validation) = (CacheLocation::Folder(desk.path("cache")), Some(log.clone()));
    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(8), &options).unwrap();
    // Returns the memory at its most, and at the end.
    let mut play = |scenes: usize, lavish_every: usize| {
        let mut most = 0;
        for number in 0..scenes {
            let mut scene = files.load([&packages[usize::from(number % lavish_every == 0)]]).unwrap().scene;
            scene.draw(&mut renderer).unwrap();
            most = most.max(renderer.allocated_bytes());
        }
        Scene::new().draw(&mut renderer).unwrap();
        renderer.finish().unwrap();
        (most, renderer.allocated_bytes())
    };
    // The renderer's own buffers grow with the first scenes, in both of the frames that are in flight.
    let (most, before) = play(6, 3);
    assert!(most > before + (1 << 20), "{most} is little more than {before}");
    assert_eq!(play(1000, 125), (most, before));
    drop(renderer);
    assert_eq!(log.take(), [""; 0]);
}
