//! Devices, and machines that lack something.

use crate::support::*;

fn without_driver(desk: &Desk, line: &str) -> Run {
    let nothing = desk.path("no-driver.json");
    desk.command(line).env("VK_DRIVER_FILES", &nothing).env("VK_ICD_FILENAMES", &nothing).output().unwrap().into()
}

#[test]
fn gpu_lists_the_devices_and_marks_one() {
    let run = Desk::new().run("gpu --validate --without bc");
    let listing = &run.succeeds_quietly().stdout;
    assert!(listing.starts_with("0: "), "{listing}");
    let path_of = |format| listing.lines().find_map(|line| line.trim().strip_prefix(format)).unwrap().trim();
    assert_eq!(["RGBA8 ", "BC7 "].map(path_of), ["uploaded as it is", "decoded on the CPU"]);
    assert_eq!(listing.matches("(chosen)").count(), 1);
}

#[test]
fn a_device_that_is_not_there_is_a_fault() {
    let desk = Desk::new();
    desk.run("gpu --device 99").exits(1).says(&["index 99"]);
    desk.write("g.xml", "<Graph/>").run("render g.xml -o out.png --device abacus").exits(1).says(&["`abacus`"]);
}

#[test]
fn without_a_driver_the_message_says_what_to_install() {
    let desk = Desk::new();
    desk.write("g.xml", "<Graph/>");
    for line in ["", "gpu", "render g.xml -o out.png"] {
        without_driver(&desk, line).exits(1).says(&["no Vulkan driver", "install"]);
    }
    for line in ["check g.xml", "info g.xml"] {
        without_driver(&desk, line).succeeds_quietly();
    }
    assert_eq!(desk.names(), ["g.xml"]);
}

#[test]
fn validation_without_its_layer_fails() {
    let desk = Desk::new();
    let mut command = desk.write("g.xml", "<Graph/>").command("render g.xml -o out.png --validate");
    Run::from(command.env("VK_LAYER_PATH", desk.path("")).output().unwrap())
        .exits(1)
        .says(&["validation layer is missing"]);
}

#[test]
fn a_message_from_validation_fails_the_run() {
    // The layer's advice on best practice always finds something to say, if only about itself.
    let desk = Desk::new();
    let mut command = desk.write("g.xml", "<Graph/>").command("render g.xml -o out.png --size 8x8 --validate");
    command.env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT");
    Run::from(command.output().unwrap()).exits(1).says(&["Vulkan validation gave"]);
    assert_eq!(desk.names(), ["g.xml"]);
}
