//! The examples, in a real window with real input.

use std::fs::{self, File};
use std::process::Command;

use crate::support::*;

const HOVERED: Rgb = [170, 48, 68];
const CHOSEN: fn(&Rgb) -> bool = |&[red, green, blue]| red > 150 && green > 100 && blue < 60;

fn launch(server: &Server, desk: &Desk, name: &str, scale_factor: &str) -> Process {
    let mut command = Command::new(example(name));
    command.env("DISPLAY", &server.display).env_remove("WAYLAND_DISPLAY").env("XDG_CACHE_HOME", desk.path(""));
    // The examples know nothing of validation, so the layer writes to standard output.
    command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation").stdout(File::create(desk.path("said")).unwrap());
    command.env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
    Process(command.env("WINIT_X11_SCALE_FACTOR", scale_factor).spawn().expect("the examples are built"))
}

#[track_caller]
fn assert_valid(desk: &Desk) {
    let said = fs::read_to_string(desk.path("said")).unwrap();
    assert!(!said.contains("Validation Error"), "{said}");
}

#[test]
fn each_example_draws_and_quits_on_escape() {
    for (name, title) in [
        ("hello", "Hello"),
        ("tumble", "Tumble"),
        ("sprites", "Sprites"),
        ("custom_node", "Custom"),
        ("character", "Character"),
    ] {
        let (server, desk) = (Server::with_screen(640, 400), Desk::new());
        let example = launch(&server, &desk, name, "0.5");
        eventually(name, || server.screenshot().pixels.iter().any(|pixel| pixel[0] > 200));
        server.xdotool(&format!("search --name {title} windowfocus"));
        example.ends_after(|| server.xdotool("key Escape"));
        assert_valid(&desk);
    }
}

#[test]
fn the_menus_buttons_are_hit_after_a_resize_at_a_scale_factor_of_two() {
    let (server, desk) = (Server::with_screen(800, 1000), Desk::new());
    let menu = launch(&server, &desk, "menu", "2");
    eventually("the menu shows", || server.screenshot().pixels.iter().any(|pixel| *pixel != BLACK));
    server.xdotool("search --name Menu windowsize 800 1000 windowfocus mousemove 400 490");
    // The face of a button is 278 logical pixels wide. It lights up once the pointer is known to be over it.
    let is_lit = || {
        let screen = server.screenshot();
        screen.at(200, 490) == HOVERED && screen.extent_of(HOVERED).0 == (122..678)
    };
    eventually("the first button is under the pointer", is_lit);
    server.xdotool("key v click 1");
    eventually("the click changes the title", || server.has_window("Menu:.1"));
    server.xdotool("mousemove 670 860");
    menu.ends_after(|| server.xdotool("click 1"));
    assert_valid(&desk);
}

#[test]
fn a_click_picks_a_crate_and_the_wheel_and_a_captured_mouse_move_the_camera() {
    let (server, desk) = (Server::with_screen(640, 360), Desk::new());
    let _picking = launch(&server, &desk, "picking", "0.5");
    eventually("the crates show", || server.screenshot().at(320, 180) != BLACK);
    // The crate in the middle, at which the camera already looks.
    server.xdotool("search --name Picking windowfocus mousemove 320 165 click 1");
    let chosen = || server.screenshot().pixels[100 * 640..].iter().filter(|pixel| CHOSEN(pixel)).count();
    eventually("a crate is painted", || chosen() > 100);
    let far = chosen();
    server.xdotool("click --repeat 5 --delay 1 4");
    eventually("the wheel brings it nearer", || chosen() > far * 3 / 2);

    let sky = || server.screenshot().at(630, 30);
    let before = sky();
    server.xdotool("mousedown 3");
    eventually("the mouse turns the sunset away", || {
        server.xdotool("mousemove_relative 40 0");
        sky()[0].saturating_add(30) < before[0]
    });
    assert_valid(&desk);
}
