use super::*;

fn names(ports: &[Port]) -> Vec<&str> {
    let mut names: Vec<_> = ports.iter().filter_map(|port| port.name.as_deref()).collect();
    names.sort_unstable();
    names
}

#[test]
fn built_in_attributes_varyings_and_state_are_declared() {
    let text = "void main() {
        gl_Position = ftransform();
        gl_TexCoord[2] = gl_TextureMatrix[1] * gl_MultiTexCoord1;
        gl_FrontColor = gl_Color * dot(gl_NormalMatrix * gl_Normal, gl_LightSource[0].position.xyz); }";
    let shader = shader(Glsl, Vertex, text);
    assert_eq!((locations(&shader.inputs), locations(&shader.outputs)), (vec![0, 1, 2, 9], vec![0, 4]));
    let wanted = [
        ("worldviewproj_matrix", 0.0),
        ("texture_matrix", 1.0),
        ("inverse_transpose_worldview_matrix", 0.0),
        ("light_position_view_space", 0.0),
    ];
    for value in wanted.map(|(name, index)| UniformValue::automatic(name, Some(index))) {
        assert!(value.is_some() && shader.uniforms.iter().any(|it| it.default == value), "{value:?}");
    }
}

#[test]
fn attributes_are_known_by_name_and_varyings_link_by_name() {
    let text = "attribute vec4 uv1, vertex; attribute vec3 tangent; attribute float unused; varying vec2 b, a;
        void main() { gl_Position = vertex; a = uv1.xy; b = tangent.xy; }";
    let shader = shader(GlslEs, Vertex, text);
    assert_eq!((locations(&shader.inputs), names(&shader.outputs)), (vec![0, 3, 9], vec!["a", "b"]));
}

#[test]
fn each_element_of_the_fragment_data_is_a_colour() {
    let shader = shader(Glsl, Fragment, "void main() { gl_FragData[0] = gl_Color; gl_FragData[2] = vec4(1); }");
    assert_eq!(locations(&shader.outputs), [0, 2]);
}

#[test]
fn newer_keywords_and_functions_may_be_the_sources_own() {
    let text = "precision mediump float; uniform lowp sampler2D texture; uniform samplerCube sky; uniform bool flat;
        varying highp vec3 sample;
        float round(float x) { return floor(x); }
        void main() {
            gl_FragColor = flat ? texture2DProj(texture, sample) : textureCube(sky, sample) * round(sample.x); }";
    let shader = shader(GlslEs, Fragment, text);
    assert_eq!(units(&shader), [("sky", 1), ("texture", 0)]);
    assert_eq!((shader.uniforms[0].name.as_str(), names(&shader.inputs)), ("flat", vec!["sample"]));
}

#[test]
fn conditions_see_the_version_of_the_source() {
    let chosen = |language, version: &str| {
        let text = "#if defined(GL_ES) && __VERSION__ == 100 && !UNDEFINED\n#define NAME es\n#elif __VERSION__ < 130
            #define NAME old\n#else\n#define NAME new\n#endif
            uniform vec4 NAME; void main() { gl_Position = NAME; }";
        shader(language, Vertex, &format!("{version}\n{text}")).uniforms[0].name.clone()
    };
    let cases = [(GlslEs, ""), (Glsl, "#version 100"), (Glsl, ""), (Glsl, "#version 150")];
    assert_eq!(cases.map(|(language, version)| chosen(language, version)), ["es", "es", "old", "new"]);
}

#[test]
fn the_default_of_a_matrix_is_given_by_rows() {
    let text = "uniform mat2 turn = mat2(1, 2, 3, 4); uniform vec2 grey = vec2(0.5);
        void main() { gl_FragColor = (turn * grey).xyxy; }";
    let shader = shader(Glsl, Fragment, text);
    assert_eq!(uniform(&shader, "turn").default, numbers(&[1.0, 3.0, 2.0, 4.0]));
    assert_eq!(uniform(&shader, "grey").default, numbers(&[0.5, 0.5]));
}

#[test]
fn glsl_450_keeps_its_layouts() {
    let text = "#version 450
        layout(location = 4) in vec2 uv; layout(location = 1) out vec4 color;
        layout(binding = 3) uniform sampler2D map; layout(binding = 0) uniform sampler2DShadow depths;
        layout(std140, binding = 0) uniform Look { vec4 tint; } look; uniform float gain;
        void main() { color = texture(map, uv) * look.tint * gain * texture(depths, uv.xyy); }";
    let shader = shader(Glsl, Fragment, text);
    assert_eq!((locations(&shader.inputs), locations(&shader.outputs)), (vec![4], vec![1]));
    assert_eq!(units(&shader), [("depths", 0), ("map", 3)]);
    assert!(shader.textures.iter().all(|slot| slot.compares == (slot.name == "depths")));
    assert_eq!(["tint", "gain"].map(|name| uniform(&shader, name).counts), [[1, 1, 4], [1, 1, 1]]);
}

#[test]
fn an_attached_file_shares_its_declarations() {
    let library = "#version 120\nuniform float gain; uniform vec4 tint; vec4 shade() { return tint * gain; }";
    let text = "uniform float gain; vec4 shade(); void main() { gl_FragColor = shade() + gain; }";
    let shader = Setting::default().with("library.glsl", library).run(text, |mut context, main| {
        let mut source = ShaderSource::new(Glsl, Fragment, context.read(main).unwrap());
        source.attached.push(context.search(&source.file, "library.glsl").unwrap());
        compile_shader(&source, &mut context).unwrap()
    });
    assert_eq!(shader.uniforms.iter().map(|it| &it.name).collect::<Vec<_>>(), ["gain", "tint"]);
}

#[test]
fn macros_nest_paste_and_stop_at_themselves() {
    let text = "#define JOIN(a, b) a ## b\n#define DECLARE(name, ...) uniform vec4 JOIN(name, _tint), __VA_ARGS__;
        #define second second\n#define SUM(a, \\\n b) ((a) + (b))
        DECLARE(sky, second, third)
        void main() { gl_FragColor = SUM(SUM(sky_tint, second), // and
            third); }";
    let shader = shader(Glsl, Fragment, text);
    assert_eq!(shader.uniforms.iter().map(|it| &it.name).collect::<Vec<_>>(), ["sky_tint", "second", "third"]);
}

#[test]
fn a_byte_order_mark_line_endings_and_latin_1_change_nothing() {
    let clean = "#version 120\n// Grun\n#define GREEN \\\n vec4(0, 1, 0, 1)\nvoid main() { gl_FragColor = GREEN; }\n";
    let latin: Vec<_> = clean.replace("Grun", "Gr\u{fc}n").chars().map(|sign| sign as u8).collect();
    let others = [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    for saved in others.map(String::into_bytes).into_iter().chain([latin]) {
        assert_eq!(compile(Glsl, Fragment, saved).unwrap(), shader(Glsl, Fragment, clean));
    }
}
