use kulisse_resource::{AlphaMode, Code, Color, Model, ModelMaterial, Shading};

use super::with_pass;
use crate::support::{Setting, png, summary};

fn mesh(of_vertex: &str) -> String {
    let vertex = |x, y| format!(r#"<vertex><position x="{x}" y="{y}" z="0"/>{of_vertex}</vertex>"#);
    format!(
        r#"<mesh><submeshes><submesh material="M" usesharedvertices="false"><faces><face v1="0" v2="1" v3="2"/></faces>
        <geometry vertexcount="3"><vertexbuffer>{}{}{}</vertexbuffer></geometry></submesh></submeshes></mesh>"#,
        vertex(0, 0),
        vertex(1, 0),
        vertex(0, 1)
    )
}

fn beside(script: &str) -> Setting {
    Setting::default().with("scene.material", script).with("a.png", png(&[[9; 4]]))
}

fn material(body: &str) -> ModelMaterial {
    beside(&with_pass(body)).faultless::<Model>(mesh("")).materials[0].clone()
}

#[test]
fn what_the_built_in_program_can_draw_needs_no_script() {
    let masked = material("cull_hardware none\nalpha_rejection greater_equal 51\ntexture_unit { texture a.png }");
    assert_eq!((masked.alpha, masked.alpha_cutoff, masked.is_double_sided), (AlphaMode::Mask, 0.2, true));
    let unlit = material("lighting off\ndiffuse 1 0 0\nscene_blend alpha_blend\ndepth_write off");
    assert_eq!(
        (unlit.shading, unlit.parameters.diffuse, unlit.alpha),
        (Shading::ClassicUnlit, Color::WHITE, AlphaMode::Blend)
    );
    assert!(masked.script.is_none() && unlit.script.is_none() && masked.base_texture.is_some());
}

#[test]
fn all_else_brings_its_script() {
    let of_pass = ["scene_blend add", "depth_write off", "diffuse vertexcolour", "iteration 2", "} pass {"];
    let of_unit = ["colour_op add", "scroll_anim 1 0", "env_map spherical", "tex_coord_set 1", "} texture_unit {"];
    for body in
        of_unit.map(|it| format!("texture_unit {{ texture a.png\n{it} }}")).into_iter().chain(of_pass.map(Into::into))
    {
        assert!(material(&body).script.is_some_and(|script| script.is_supported()), "{body}");
    }
    let colored = beside(&with_pass("")).faultless::<Model>(mesh(r#"<colour_diffuse value="1 0 0 1"/>"#));
    assert!(colored.materials[0].script.is_some());
}

#[test]
fn a_script_in_another_folder_finds_a_texture_beside_the_mesh() {
    let base = "abstract material Base { technique { pass { texture_unit { texture a.png } } } }";
    let setting = beside("import Base from lib/base.inc\nmaterial M : Base { }").with("lib/base.inc", base);
    assert_eq!(
        setting.faultless::<Model>(mesh("")).materials[0].base_texture.as_ref().unwrap().image.image.data(),
        [9; 4]
    );
}

#[test]
fn only_the_faults_of_its_own_materials_concern_a_mesh() {
    let others = "material Other { technique { pass { difuse\nvertex_program_ref Absent { } } }\n";
    let (_, faults) = beside(&(others.to_owned() + &with_pass("ambiant"))).load(mesh(""));
    assert_eq!(summary(&faults), ["test:/scene.material:4:1 warning unknown-attribute"]);
}

#[test]
fn a_material_that_is_lost_is_white_and_the_damage_is_told() {
    let (model, faults) = beside(&format!("/* old\n{}", with_pass("diffuse 1 0 0"))).load(mesh(""));
    assert_eq!(Vec::from_iter(faults.iter().map(|it| it.code())), [Code::BAD_SCRIPT, Code::MISSING_RESOURCE]);
    assert!(!faults.has_errors());
    assert_eq!(model.unwrap().get::<Model>().unwrap().materials[0].parameters.diffuse, Color::WHITE);
}
