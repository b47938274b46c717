//! GIFs, numbered frames and the turntable.

use std::fs::File;

use crate::support::*;

/// A red square that moves from the left half of 8 by 1 pixels to the right, a pixel each tenth of a second.
fn sliding(desk: &Desk) -> &Desk {
    let keys = r#"<Animation><PositionKey posX="-3.5"/><PositionKey time="0.7" posX="3.5"/></Animation>"#;
    let graph = flat_graph(
        r#"<Timeline endTime="1" startOnActivate="yes"><FixedParameters diffuseColor="FF0000h">
             <PlaneGeometry controller.animationResourceId="slide"/></FixedParameters></Timeline>"#,
    );
    desk.package("film", &[("slide.xml", keys.as_bytes()), ("main.xml", graph.as_bytes())])
}

/// The delay and the pixels of each frame. None may leave anything behind for the next.
fn gif_frames(desk: &Desk) -> Vec<(u16, Vec<[u8; 4]>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(File::open(desk.path("out.gif")).unwrap()).unwrap().into_iter().map(Result::unwrap);
    let frames = frames.inspect(|frame| assert_eq!(frame.dispose, gif::DisposalMethod::Background));
    frames.map(|frame| (frame.delay, frame.buffer.as_chunks().0.to_vec())).collect()
}

#[test]
fn a_gif_keeps_the_pace_and_what_is_transparent() {
    let desk = Desk::new();
    sliding(&desk)
        .run("render film -o out.gif --size 8x1 --duration 0.3 --fps 30 --background transparent")
        .succeeds_quietly();
    let frames = gif_frames(&desk);
    assert_eq!(frames.iter().map(|frame| frame.0).collect::<Vec<_>>(), [3, 4, 3, 3, 4, 3, 3, 4, 3]);
    for (place, (_, pixels)) in frames.iter().step_by(3).enumerate() {
        assert_eq!(*pixels, Vec::from_iter((0..8).map(|x| if x == place { [255, 0, 0, 255] } else { [0; 4] })));
    }

    desk.run("render film -o out.gif --size 8x1 --duration 0.1 --fps 100").exits(0).says(&["using 50"]);
    assert_eq!(
        gif_frames(&desk).iter().map(|frame| (frame.0, frame.1[7])).collect::<Vec<_>>(),
        [(2, [0, 0, 0, 255]); 5]
    );
}

#[test]
fn a_gif_of_many_colours_is_near_the_png_and_its_background_exact() {
    let (desk, options) = (Desk::new(), "wash.png --size 64x32 --background 123456");
    let wash: Vec<_> = (0..1024).flat_map(|index| [index % 32 * 8, index / 32 * 8, 99].map(|it| it as u8)).collect();
    let exact = desk.write("wash.png", png_of([32, 32], png::ColorType::Rgb, &wash)).render(options);
    desk.run(&format!("render {options} -o out.gif")).succeeds_quietly();
    let pixels = gif_frames(&desk)[0].1.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let rounded = Picture { size: exact.size, pixels };
    assert_eq!(rounded.at(0, 0), [0x12, 0x34, 0x56]);
    // An even grid of 16 by 16 would be off by 4 in two of three components, in half of the picture.
    assert!(rounded.mean_difference(&exact) < 2.0, "{}", rounded.mean_difference(&exact));
}

#[test]
fn numbered_frames_are_those_of_the_animation() {
    let (desk, options) = (Desk::new(), "render film --size 8x1 --time 0.2 --fps 10");
    sliding(&desk).run(&format!("{options} --duration 0.3 -o frames/f%03d.png")).succeeds_quietly();
    for number in 0..3 {
        assert_eq!(Picture::read(&desk.path(format!("frames/f00{number}.png"))).extent_of(RED).0.start, 2 + number);
    }
    assert_eq!(desk.path("frames").read_dir().unwrap().count(), 3);
    desk.run(&format!("{options} --duration 0.2 -o frames/f%03d.png")).exits(0).says(&["f002.png", "an earlier run"]);
}

#[test]
fn a_turntable_shows_each_side_and_keeps_the_content_in_the_picture() {
    let ball = |color: &str, place: &str| {
        format!(r#"<FixedParameters diffuseColor="{color}"><SphereGeometry {place}/></FixedParameters>"#)
    };
    // From the front, the pair is far narrower than from the side.
    let pair = ball("FF0000h", r#"posZ="2""#) + &ball("0000FFh", r#"posZ="-2""#);
    let alone = format!(
        r#"<Graph><FixedProgram id="p" coloringEnabled="yes"/><Material programId="p">{pair}</Material></Graph>"#
    );
    let desk = Desk::new();
    for graph in [alone, flat_graph(&pair)] {
        desk.write("g.xml", graph).run("render g.xml -o out.png --size 48x48 --turntable --fps 1").succeeds_quietly();
        let [front, left, back, right] = &Picture::frames(&desk.path("out.png"))[..] else { panic!("not 4 s long") };
        assert!(front.extent_of(RED).0.contains(&24) && back.extent_of(BLUE).0.contains(&24));
        for (picture, colors) in [(left, [BLUE, RED]), (right, [RED, BLUE])] {
            let [one, other] = colors.map(|color| picture.extent_of(color).0);
            assert!(0 < one.start && one.end < 24 && 24 < other.start && other.end < 48, "{one:?} {other:?}");
        }
    }
}

#[test]
fn on_a_turntable_the_added_light_goes_along() {
    let desk = Desk::new();
    let classic = r#"<FixedProgram id="p" coloringEnabled="yes" lightingEnabled="yes"/><Material programId="p"><SphereGeometry/></Material>"#;
    for nodes in [classic, r#"<PbrMaterial metallic="1" roughness="0.4"><SphereGeometry/></PbrMaterial>"#] {
        desk.write("g.xml", format!("<Graph>{nodes}</Graph>"));
        desk.run("render g.xml -o out.png --size 32x32 --turntable --fps 1").succeeds_quietly();
        let frames = Picture::frames(&desk.path("out.png"));
        assert_ne!(frames[0].at(16, 16), BLACK);
        assert!(frames.iter().all(|frame| frame.mean_difference(&frames[0]) < 0.5));
    }
}

#[test]
fn neither_a_frame_nor_the_picture_replaces_an_input() {
    let desk = Desk::new();
    desk.write("1.png", quadrants_png()).write("empty.xml", "<Graph/>");
    for line in ["1.png -o %d.png --duration 1", "empty.xml --environment 1.png -o 1.png"] {
        desk.run(&format!("render {line}")).exits(2).says(&["`1.png`: it is also an input"]);
    }
    assert_eq!(desk.names(), ["1.png", "empty.xml"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_shows_the_progress() {
    let desk = Desk::new();
    let line = format!("'{}' render film -o film.gif --size 8x1 --duration 1", env!("CARGO_BIN_EXE_kulisse"));
    let mut terminal = sliding(&desk).command_of("script");
    let run = Run::from(terminal.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm").output().unwrap());
    assert!(run.exits(0).stdout.contains("rendering"), "{}", run.stdout);
}
