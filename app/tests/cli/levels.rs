//! What levels draw. Every expected colour follows from the formulas in the manual.

use kulisse::audio::Silence;
use kulisse::game::{GameLoop, InputEvent, Key, LevelCameras};
use kulisse::glam::Vec3;

use crate::support::*;

const FLEET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/fleet/level.xml");

/// A square of side 2 that faces -Z. Its left half is one submesh, and its right half another.
const WALL: &str = "xof 0303txt 0032
    Mesh { 6; -1;-1;0;, -1;1;0;, 0;1;0;, 0;-1;0;, 1;1;0;, 1;-1;0;; 2; 4;0,1,2,3;, 4;3,2,4,5;;
      MeshTextureCoords { 6; 0;1;, 0;0;, 0.5;0;, 0.5;1;, 1;0;, 1;1;; }
      MeshMaterialList { 2; 2; 0,1;; Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; } Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; } } }";

/// In a picture of 41 by 41, a unit at Z = 0 is 10 pixels, and the origin is pixel 20.
const EYE: &str = r#"<FreeCamera position="0 0 -2.05" fov="1.5707964"/>"#;
const WALL_IN_PLACE: &str = r#"<Entity shadedMesh="it"/>"#;
/// Of +X, -X, +Y, -Y, +Z and -Z.
const FACES: [Rgb; 6] = [RED, [0, 255, 255], GREEN, [255, 0, 255], BLUE, [255, 255, 0]];

fn cube_dds() -> Vec<u8> {
    let mut header = [0_u32; 32];
    header[..6].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x100F, 16, 16, 64]);
    header[19..29].copy_from_slice(&[32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000, 0x1008, 0xFE00]);
    let texels = FACES.iter().flat_map(|&[r, g, b]| [r, g, b, 255].repeat(16 * 16));
    header.iter().flat_map(|word| word.to_le_bytes()).chain(texels).collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("wall.x", WALL).write("quadrants.png", quadrants_png()).write("cube.dds", cube_dds());
    desk
}

fn level(parts: &[&str]) -> String {
    format!("<level><Mesh name='wall' fileName='wall.x'/>{}</level>", parts.concat())
}

fn shaded(name: &str, materials: &str) -> String {
    format!("<ShadedMesh name='{name}' mesh='wall'><Role>{materials}</Role></ShadedMesh>")
}

#[track_caller]
fn draw(desk: &Desk, parts: &[&str], options: &str) -> Picture {
    desk.write("level.xml", level(parts)).render(&format!("level.xml --size 41x41 {options}"))
}

#[test]
fn basic_multiplies_colour_and_texture_and_no_variable_leaks() {
    let tinted =
        "<Material><Texture name='kdMap' file='quadrants.png'/><Vector name='kdColor' value='0.5 0.2 0.8'/></Material>";
    let entities = "<Entity shadedMesh='it' p0='-1'/><Entity shadedMesh='wall' p0='1' p1='1'/>
                    <Entity shadedMesh='bare' p0='1' p1='-1'/>";
    let bare = shaded("bare", "<Material/><Material><Texture name='kdMap' file='null'/></Material>");
    let picture = draw(&desk(), &[&shaded("it", tinted), &bare, entities, EYE], "");
    picture.assert_near(5, 15, [0.5, 0.0, 0.0]);
    picture.assert_near(15, 15, [0.0, 0.2, 0.0]);
    picture.assert_near(5, 25, [0.0, 0.0, 0.8]);
    picture.assert_near(15, 25, [0.5, 0.2, 0.8]);
    assert_eq!([(25, 5), (35, 15), (25, 35), (35, 25)].map(|(x, y)| picture.at(x, y)), [WHITE; 4]);
}

#[test]
fn a_role_has_a_material_for_each_submesh_and_a_mesh_without_it_is_skipped() {
    let material = |color| format!("<Material><Vector name='kdColor' value='{color}'/></Material>");
    let (usual, night) = (material("1 0 0") + &material("0 1 0"), material("0 0 1"));
    let it =
        format!("<ShadedMesh name='it' mesh='wall'><Role>{usual}</Role><Role name='night'>{night}</Role></ShadedMesh>");
    let (desk, parts) = (desk(), [&it, "<Entity shadedMesh='it' p1='1'/><Entity shadedMesh='wall' p1='-1'/>", EYE]);
    let seen = |options| {
        let picture = draw(&desk, &parts, options);
        [(15, 10), (25, 10), (20, 30)].map(|(x, y)| picture.at(x, y))
    };
    assert_eq!([seen(""), seen("--role basic")], [[RED, GREEN, WHITE]; 2]);
    assert_eq!(seen("--role night"), [BLUE, BLUE, BLACK]);
    desk.run("render level.xml -o out.png --role nigth").exits(0).says(&["role `nigth`", "did you mean `night`?"]);
}

#[test]
fn lights_add_up_by_the_formula() {
    let it = shaded("it", "<Material><Vector name='kdColor' value='1 1 0.5'/></Material>");
    let lights = "<Entity name='bearer' shadedMesh='wall' position='30 0 0'/>
        <Spotlight pos='0 3 -4' power='25 0 0'/>
        <Spotlight pos='-30 3 -4' owner='bearer' dir.z='1' power.g='25' focus='2'/>
        <Spotlight position.z='-2' direction.z='-1' peakRadiance.b='2'/>
        <Spotlight pos.z='-1' power.b='0.25'/>
        <Spotlight pos.z='1' power='9 9 9'/>
        <Spotlight pos.z='-1' dir.z='-1' power='9 9 9' focus='1'/>";
    // The first two are 5 away, at a cosine of 0.8. The last two lie behind the wall, or shine away from it.
    let expected = [0.8, 0.8 * 0.8 * 0.8, 0.5 * (2.0 / 4.0 + 0.25)];
    draw(&desk(), &[&it, WALL_IN_PLACE, lights, EYE], "").assert_near(20, 20, expected);
}

#[test]
fn the_background_is_left_handed_and_stays_where_it_is_when_the_camera_moves() {
    let desk = desk();
    let seen = |camera: &str| draw(&desk, &["<Background file='cube.dds'/>", &format!("<FreeCamera {camera}/>")], "");
    for (way, face) in ["1 0 0", "-1 0 0", "0 1 0", "0 -1 0", "0 0 1", "0 0 -1"].into_iter().zip(FACES) {
        assert_eq!(seen(&format!("position='0 0 0' lookAt='{way}'")).at(20, 20), face, "{way}");
    }
    let ahead = seen("position='0 0 0' lookAt='0 0 1' fov='2.4'");
    assert_eq!([(40, 20), (0, 20), (20, 0), (20, 40)].map(|(x, y)| ahead.at(x, y)), FACES[..4]);
    assert!(ahead.mean_difference(&seen("position='300 -70 9' lookAt='300 -70 10' fov='2.4'")) < 0.01);

    let far = "<Entity shadedMesh='wall' p2='900'/><FreeCamera position='0 0 0' lookAt='0 0 1' fov='0.005'/>";
    let picture = draw(&desk, &["<Background file='cube.dds'/>", far], "");
    assert_eq!([picture.at(20, 20), picture.at(1, 1)], [WHITE, BLUE]);
}

#[test]
fn a_mirror_shows_the_reflected_direction() {
    let mirror = "<Material technique='envMapped'><CubeTexture name='any' file='cube.dds'/>
                  <Vector name='kdColor' value.x='0.5'/></Material>";
    let seen = |eye: &str| draw(&desk(), &[&shaded("it", mirror), WALL_IN_PLACE, eye], "");
    seen(EYE).assert_near(20, 20, [0.5, 1.0, 0.0]);
    seen("<FreeCamera position='-3 0 -1'/>").assert_near(20, 20, [0.5, 0.0, 0.0]);
    seen("<FreeCamera position='0 -3 -1'/>").assert_near(20, 20, [0.0, 1.0, 0.0]);
}

#[test]
fn a_script_material_is_a_technique_whose_variables_go_by_name() {
    let desk = desk();
    desk.write(
        "media/looks.material",
        "vertex_program V wgsl { source look.wgsl }
         fragment_program F wgsl { source look.wgsl
           default_params { param_named gain float 0.25 } }
         material Look { technique { pass {
           vertex_program_ref V {}
           fragment_program_ref F {} } } }
         material Fixed { technique { pass {
           lighting off
           texture_unit decal { texture quadrants.png } } } }",
    );
    desk.write(
        "media/look.wgsl",
        "struct Spotlight { peakRadiance: vec3f, position: vec3f, direction: vec3f, focus: f32 }
         struct Given { spotlights: array<Spotlight, 2>, eyePosition: vec3f, gain: f32, steps: i32 }
         @group(0) @binding(0) var<uniform> modelViewProjMatrix: mat4x4f;
         @group(0) @binding(1) var<uniform> given: Given;
         @group(1) @binding(0) var paint: texture_2d<f32>;
         @vertex fn vertex(@location(0) place: vec4f) -> @builtin(position) vec4f { return place * modelViewProjMatrix; }
         @fragment fn fragment() -> @location(0) vec4f {
           let of_engine = given.spotlights[0].peakRadiance.b * given.spotlights[0].focus * given.eyePosition.z;
           return vec4f(given.gain + 0.1 * f32(given.steps), textureLoad(paint, vec2(0), 0).g, of_engine, 1);
         }",
    );
    let set = "<Material technique='Look'><FloatVariable name='gain' value='0.5'/><IntVariable name='steps' value='3'/>
               <Texture name='paint' file='quadrants.png'/></Material><Material technique='Look'/>";
    let fixed =
        "<Material technique='Fixed'><Texture name='decal' file='null'/></Material><Material technique='Fixed'/>";
    let rest = "<Entity shadedMesh='it' p1='1'/><Entity shadedMesh='fixed' p1='-1'/>
                <Spotlight dir.z='1' power.b='0.1' focus='2'/>";
    let picture = draw(&desk, &[&shaded("it", set), &shaded("fixed", fixed), rest, EYE], "");
    picture.assert_near(15, 10, [0.8, 0.0, 0.1 * 2.0 * 2.05]);
    picture.assert_near(25, 10, [0.25, 1.0, 0.1 * 2.0 * 2.05]);
    assert_eq!([picture.at(15, 25), picture.at(25, 25)], [WHITE, GREEN]);
}

const CAMERAS: &str = "<Entity name='ship' shadedMesh='wall' position='10 0 0'/>
    <Camera name='upside down' owner='ship' eye='0.5 0.5 -2.05' lookAt='0.5 0.5 0' up='0 -1 0' fov='1.5707964'/>
    <Camera name='chase' owner='ship' eye='0.55 0.55 -2.05' lookAt='0.55 0.55 0' fov='1.5707964'/>";

#[test]
fn an_entity_carries_its_cameras_and_one_is_chosen_by_name() {
    let desk = desk();
    let first = draw(&desk, &[CAMERAS], "");
    assert_eq!(first.extent_of(WHITE), (5..25, 16..36));
    desk.run_on("render level.xml --size 41x41 -o out.png --camera", "upside down").succeeds_quietly();
    let turned = Picture::read(&desk.path("out.png"));
    assert_eq!([turned.at(30, 10), turned.at(10, 30)], [WHITE, BLACK]);
    assert!(draw(&desk, &[CAMERAS, EYE], "--camera chase") == first);
    desk.run("render level.xml -o out.png --camera chace").exits(1).says(&["did you mean `chase`?"]);
}

#[test]
fn keys_step_through_the_cameras_and_fly_the_free_one() {
    let desk = desk();
    let mut files = kulisse::Files::new();
    files.shaders = Default::default();
    let mut scene = files.load([desk.write("level.xml", level(&[CAMERAS])).path("level.xml")]).unwrap().scene;
    let (cameras, mut game) = (LevelCameras::of(&scene).unwrap(), GameLoop::new(None));
    scene.set_translation(scene.find("/level/entities/ship").unwrap(), Vec3::Y).unwrap();
    let mut eye_after = |key| {
        game.feed(&mut scene, InputEvent::Key(key, true));
        game.advance(&mut scene, 0.25, &mut Silence::new(), |game| Ok(cameras.control(game)?)).unwrap();
        game.feed(&mut scene, InputEvent::Key(key, false));
        Vec3::from(scene.placement(scene.camera().unwrap()).unwrap().translation)
    };
    let (chase, free) = (Vec3::new(0.55, 1.55, 2.05), Vec3::new(4.0, 4.0, -4.0));
    for (key, expected) in [
        (Key::W, chase),
        (Key::NumpadAdd, free),
        (Key::W, free - free.normalize()),
        (Key::NumpadSubtract, chase),
        (Key::NumpadSubtract, Vec3::new(0.5, 1.5, 2.05)),
    ] {
        let eye = eye_after(key);
        assert!(eye.abs_diff_eq(expected, 1e-4), "{key:?}: {eye}");
    }
}

#[test]
fn files_are_found_in_media_and_in_a_folder_above_that_the_user_has_added() {
    let desk = Desk::new();
    desk.write("game/Meshes/Wall.x", WALL).write("game/levels/MEDIA/Quadrants.png", quadrants_png());
    let it = shaded("it", "<Material><Texture name='kdMap' file='quadrants.PNG'/></Material>");
    for path in ["meshes\\wall.x", "..\\MESHES\\wall.x"] {
        desk.write("game/levels/one.xml", level(&[&it, WALL_IN_PLACE, EYE]).replace("wall.x", path));
        for line in ["game/levels/one.xml --search game", "it:levels/one.xml --mount it=game"] {
            assert_eq!(desk.render(&format!("{line} --size 41x41")).at(25, 15), GREEN);
        }
        desk.run("check game/levels/one.xml").exits(1).says(&["one.xml:1:", "--search"]);
    }
}

#[test]
fn a_level_is_packed_and_its_entities_batch() {
    let (desk, crowd) = (Desk::new(), WALL_IN_PLACE.repeat(500));
    let it = shaded("it", "<Material><Texture name='kdMap' file='quadrants.png'/></Material>");
    desk.package("game", &[("one.xml", level(&[&it, &crowd, EYE]).as_bytes())]);
    desk.write("game.murlres/wall.x", WALL).write("game.murlres/media/quadrants.png", quadrants_png());
    desk.run("pack game -o shipped.kpkg").succeeds_quietly();
    let elsewhere = Desk::new();
    let run = elsewhere.run_on("render -o out.png --size 41x41 --statistics", desk.path("shipped.kpkg"));
    let said = &run.succeeds_quietly().stdout;
    assert!(said.contains("shaders compiled: 0\n") && said.contains("draws: 2\ninstances: 1000\n"), "{said}");
    assert_eq!(Picture::read(&elsewhere.path("out.png")).at(25, 15), GREEN);
}

#[test]
fn the_sample_shows_its_ships_in_their_colours() {
    let desk = Desk::new();
    desk.run_on("render -o out.png --size 640x360 --validate", FLEET).succeeds_quietly();
    let picture = Picture::read(&desk.path("out.png"));
    let mut files = kulisse::Files::new();
    files.shaders = Default::default();
    let mut scene = files.load([FLEET]).unwrap().scene;
    scene.set_viewport((640, 360).into(), 1.0);
    scene.update(0.0);
    // On the side of the hull that faces the camera, as shares of its red.
    let hue = |name: &str| {
        let ship = scene.world_transform(scene.find(&format!("/level/entities/{name}")).unwrap()).unwrap();
        let place = ship.transform_point3(Vec3::new(0.29, 0.23, -0.2));
        let pixel = scene.world_to_screen(scene.camera().unwrap(), place).unwrap().unwrap();
        let [red, green, blue] = picture.at(pixel.x as usize, pixel.y as usize).map(f32::from);
        [green / red, blue / red]
    };
    for (name, tint) in
        [("escort3", [1.0, 1.0]), ("gold", [0.78, 0.2]), ("copper", [0.49, 0.28]), ("racer", [0.18, 0.2])]
    {
        let found = hue(name);
        assert!(found.iter().zip(tint).all(|(found, tint)| (found - tint).abs() < 0.12), "{name}: {found:?}");
    }
}
