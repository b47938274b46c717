//! Files that are loaded by themselves, and the nodes that are added to show them.

use super::*;

/// A glowing red square, which one clip lifts and another pushes aside, by 4 in 2 seconds.
const FLAG: &str = "xof 0303txt 0032
Frame Pole { Mesh { 4; -1;-1;0;, -1;1;0;, 1;1;0;, 1;-1;0;; 1; 4;0,1,2,3;;
  MeshMaterialList { 1; 1; 0;; Material { 0;0;0;1;; 0; 0;0;0;; 1;0;0;; } } } }
AnimationSet Hoist { Animation { {Pole} AnimationKey { 2; 2; 0;3;0,0,0;;, 9600;3;0,4,0;;; } } }
AnimationSet Push { Animation { {Pole} AnimationKey { 2; 2; 0;3;0,0,0;;, 9600;3;4,0,0;;; } } }";

fn desk_with(name: &str, contents: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write(name, contents);
    desk
}

#[test]
fn a_model_keeps_its_chosen_clip_its_progress_and_its_camera() {
    let read = |files: &Files, desk: &Desk| vec![files.read_live(desk.path("flag.x")).with_clip("Push")];
    let mut live = Live::with(desk_with("flag.x", FLAG), Files::new(), read);
    live.scene.update(0.5);
    let (camera, before) = (live.scene.camera().unwrap(), live.checked().extent_of(RED));
    let reload = live.edit("flag.x", "1;0;0;; }", "0;0;1;; }");
    live.replaced(reload, &["(loose file 1)"]);
    assert_eq!(live.checked().extent_of(BLUE), before);

    // A fresh load would frame the longer way anew.
    let (model, place) =
        (live.scene.children(live.scene.root()).unwrap().last().unwrap(), live.scene.placement(camera).unwrap());
    live.scene.model_mut(model).unwrap().play("Hoist").unwrap().speed = 2.0;
    live.scene.update(0.25);
    live.edit("flag.x", "0,4,0", "0,40,0");
    live.scene.update(0.25);
    let flag = live.scene.model(model).unwrap();
    assert!((flag.matrix(flag.find("Pole").unwrap()).translation.y - 20.0).abs() < 0.01);
    assert_eq!((live.scene.camera(), live.scene.placement(camera).unwrap()), (Some(camera), place));

    let reload = live.edit("flag.x", "Push", "Shove");
    live.refused(reload, &["no clip `Push`"]);
    let reload = live.save("flag.x", png(RED));
    live.refused(reload, &["flag.x", "was of type model"]);
}

#[test]
fn an_image_is_fitted_anew_and_a_script_keeps_its_chosen_material() {
    let mut live = Live::new(desk_with("a.png", png(RED)), "a.png");
    live.save("a.png", png_of([2, 1], ::png::ColorType::Rgb, &[GREEN, GREEN].concat()));
    assert_eq!(live.checked().extent_of(GREEN), (0..16, 4..12));

    let glow = |name, color| {
        format!("material {name} {{ technique {{ pass {{ ambient 0 0 0\n diffuse 0 0 0\n emissive {color} }} }} }}\n")
    };
    let read = |files: &Files, desk: &Desk| vec![files.read_live(desk.path("it.material")).with_material("Second")];
    let mut live =
        Live::with(desk_with("it.material", glow("First", "1 0 0") + &glow("Second", "0 1 0")), Files::new(), read);
    live.edit("it.material", "0 1 0", "0 0 1");
    assert_eq!(live.middle(), BLUE);
}

#[test]
fn a_graph_comes_to_use_the_package_around_it() {
    let desk = skinned();
    desk.write("it.murlres/sketch.xml", flat_graph(&square("00FF00")));
    let mut live = Live::new(desk, "it.murlres/sketch.xml");
    assert_eq!(live.middle(), GREEN);
    let camera = live.scene.camera();
    let reload = live.save("it.murlres/sketch.xml", textured(r#"<PlaneGeometry scaleFactor="8"/>"#));
    live.applied(reload);
    assert_eq!((live.middle(), live.scene.camera()), (RED, camera));

    let reload = live.save("it.murlres/skin.png", png(BLUE));
    live.replaced(reload, &["it:skin"]);
    assert_eq!(live.middle(), BLUE);
}

#[test]
fn the_added_camera_gives_way_to_one_of_the_content_and_comes_back() {
    let bare = |material: &str| {
        format!(
            r#"<Graph><FixedProgram id="p"/><{material}><CubeGeometry/></{}></Graph>"#,
            material.split(' ').next().unwrap()
        )
    };
    let mut live = Live::new(desk_with("g.xml", bare(r#"Material programId="p""#)), "g.xml");
    assert_eq!(live.middle(), WHITE);
    live.save("g.xml", flat_graph(&square("FF0000")));
    assert_eq!((live.middle(), live.scene.camera()), (RED, live.scene.find("camera").ok()));
    live.save("g.xml", bare(r#"Material programId="p""#));
    assert_eq!(live.middle(), WHITE);

    let has_hdr = |live: &Live| live.scene.attribute(live.scene.camera().unwrap(), "hdr").unwrap() == true.into();
    live.save("g.xml", bare("PbrMaterial"));
    assert!(has_hdr(&live));
    live.save("g.xml", bare(r#"Material programId="p""#));
    assert!(!has_hdr(&live) && live.middle() == WHITE);
}

#[test]
fn a_level_follows_its_textures_and_keeps_its_entities_and_its_chosen_camera() {
    let level = "<level><Mesh name='flag' fileName='flag.x'/>
        <ShadedMesh name='it' mesh='flag'><Role><Material><Texture name='kdMap' file='cloth.png'/></Material></Role></ShadedMesh>
        <Entity name='one' shadedMesh='it'/>
        <FreeCamera name='near' position='0 0 -2' fov='1.5707964'/><FreeCamera name='wide' position='0 0 -4' fov='1.5707964'/></level>";
    let desk = desk_with("maps/level.xml", level);
    desk.write("maps/flag.x", FLAG).write("maps/media/cloth.png", png(RED));
    let read = |files: &Files, desk: &Desk| vec![files.read_live(desk.path("maps/level.xml")).with_camera("wide")];
    let mut live = Live::with(desk, Files::new(), read);
    let entity = live.scene.find("/level/entities/one").unwrap();

    live.save("maps/media/cloth.png", png(GREEN));
    assert_eq!(live.checked().extent_of(GREEN).0, 6..10);
    live.edit(
        "maps/level.xml",
        "shadedMesh='it'/>",
        "shadedMesh='it' p0='2'/><FreeCamera name='aside' position='9 0 0'/>",
    );
    assert_eq!((live.checked().extent_of(GREEN).0, live.scene.find("/level/entities/one").unwrap()), (10..14, entity));
}

#[test]
fn a_file_that_turns_up_in_a_searched_folder_is_found() {
    let script = "material It { technique { pass {\n lighting off\n texture_unit { texture far.png } } } }";
    let (desk, mut files) = (desk_with("own/it.material", script), Files::new());
    files.search(desk.write("art/old/readme.txt", "").path("art")).unwrap();
    let mut live = Live::with(desk, files, |files, desk| vec![files.read_live(desk.path("own/it.material"))]);
    let reload = live.save("art/old/far.png", png(BLUE));
    live.replaced(reload, &["(loose file 1)"]);
    assert_eq!(live.picture().at(8, 8), BLUE);

    live.desk.write("art/far.png", png(GREEN));
    let reload = live.reloader.refresh(&mut live.scene);
    live.replaced(reload, &["(loose file 1)"]);
    assert_eq!(live.picture().at(8, 8), GREEN);
}
