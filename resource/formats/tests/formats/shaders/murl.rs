//! Murl's shader XML.

use super::*;
use crate::support::*;

/// The first of `lines` is line 2 of the file.
fn shader_xml(lines: &[&str]) -> String {
    format!("<Shader>\n{}\n</Shader>", lines.join("\n"))
}

fn fragment(source: &str) -> String {
    format!("<FragmentSource language='GLSL_ES_120'>{source}</FragmentSource>")
}

#[test]
fn the_declarations_are_written_for_the_source() {
    let shaders = faultless::<Shaders>(shader_xml(&[
        "<Attributes><Attribute item='COORD' type='FLOAT_VECTOR_4' precision='HIGH'/><Attribute item='NORMAL' name='up'/>",
        "<Attribute item='TEXCOORD_1'/></Attributes>",
        "<Textures><Texture unit='3' type='CUBE' name='sky'/><Texture unit='1'/></Textures>",
        "<ConstantBuffers><ConstantBuffer item='MODEL'/><ConstantBuffer item='CAMERA'/><ConstantBuffer item='LIGHT_2'/>",
        "<ConstantBuffer item='SAMPLERS'/><ConstantBuffer item='CUSTOM' name='MINE'>",
        "<Uniform item='LIGHT_COLOR_DIFFUSE_0' name='lamps' type='FLOAT_VECTOR_4' arraySize='4'/>",
        "<Uniform item='CUSTOM' name='turn' type='FLOAT_MATRIX_2' arraySize='0' value='1, 2, 3, 4'/>",
        "</ConstantBuffer></ConstantBuffers>",
        "<Varyings><Varying name='way' type='FLOAT_VECTOR_3'/></Varyings>",
        "<VertexSource language='HLSL_40'>not even HLSL</VertexSource>",
        "<VertexSource inputLanguage='GLSL_ES_120' outputLanguage='HLSL_20'/>",
        "<VertexSource language='GLSL_ES_120'><![CDATA[ void main() {",
        "way = mat3(uModelMatrix) * up + uLightPosition2.xyz + vec3(aTexCoord1, 0.0);",
        "gl_Position = uCameraViewProjectionMatrix * uModelMatrix * aPosition; } ]]></VertexSource>",
        "<FragmentSource language='GLSL_ES_300'><![CDATA[#extension GL_OES_standard_derivatives : enable",
        "out vec4 color; void main() { color = lamps[3] * texture(sky, way)",
        "* texture(uSampler1, turn * way.xy) * texture(uSampler5, way.xy); } ]]></FragmentSource>",
    ]));
    let (vertex, fragment) = (shaders.vertex.as_ref().unwrap(), shaders.fragment.as_ref().unwrap());
    let mut attributes = Vec::from_iter(linked(&shaders, &shaders).attributes().iter().map(|port| port.location));
    attributes.sort_unstable();
    assert_eq!(attributes, [0, 1, 9]);
    assert_eq!([&vertex.outputs, &fragment.inputs].map(|ports| ports[0].name.as_deref()), [Some("way"); 2]);
    assert_eq!(units(fragment), [("uSampler1", 1), ("sky", 3), ("uSampler5", 5)]);

    assert_eq!(uniform(vertex, "uCameraViewProjectionMatrix").default, automatic("viewproj_matrix", 0));
    assert_eq!(uniform(vertex, "uLightPosition2").default, automatic("light_position", 2));
    assert!(vertex.uniforms.iter().all(|uniform| uniform.name != "uCameraViewMatrix"));
    let lamps = uniform(fragment, "lamps");
    assert_eq!((&lamps.default, lamps.counts), (&automatic("light_diffuse_colour", 0), [4, 1, 4]));
    assert_eq!(uniform(fragment, "turn").default, Some(UniformValue::Numbers(vec![1.0, 3.0, 2.0, 4.0])));
}

#[test]
fn escapes_comments_and_includes_read_as_plain_source_does() {
    let setting = Setting::default().with("lib.glsl", "uniform float a;");
    let plain = "<![CDATA[\n#include \"lib.glsl\"\nvoid main() { if (a <= 1.0 && a > 0.5) discard; }]]>";
    let escaped =
        "\n#include &quot;lib.glsl&quot;\nvoid main() <!-- > -->{ if (a&lt;=1.0&amp;&amp;a&#62;0.5) discard; }";
    let [plain, escaped] = [plain, escaped].map(|text| setting.faultless::<Shaders>(shader_xml(&[&fragment(text)])));
    assert_eq!(plain, escaped);
}

#[test]
fn an_error_in_the_source_is_placed_in_the_xml() {
    let source = fragment("<![CDATA[ void main() {\n  gl_FragColor = absent; } ]]>");
    let xml = shader_xml(&["<!-- Größe -->", &source]);
    for xml in [xml.replace('\n', "\r\n"), xml] {
        let error = only_fault(xml);
        assert!(error.render(false).contains("absent; } ]]></FragmentSource>"), "{error}");
        assert_eq!(summary(&[error]), ["4:18 error bad-shader"]);
    }
}

#[test]
fn faults_in_the_declarations_are_all_found() {
    let xml = shader_xml(&[
        "<Attributes><Attribute item='WEIGHT'/></Attributes>",
        "<Textures><Texture unit='8' name='a b'/></Textures>",
        "<Varyings><Varying name='a'/></Varyings>",
        "<ConstantBuffers><ConstantBuffer item='LIGHT_8'/><ConstantBuffer>",
        "<Uniform item='SHADOW_MATRIX_0'/>",
        "<Uniform item='MODEL_MATRIX'/><Uniform item='MODEL_MATRIX'/></ConstantBuffer></ConstantBuffers>",
        &fragment("void main() {}"),
    ]);
    let expected = [
        "2:30 error bad-value",
        "3:26 error bad-value",
        "3:35 error bad-value",
        "4:12 error missing-attribute",
        "5:40 error bad-value",
        "6:16 warning unsupported",
        "7:32 warning duplicate-id",
    ];
    assert_eq!(summary(&Setting::default().load(xml).1), expected);
    assert_eq!(summary(&[only_fault("<Shader/>")]), ["1:2 error bad-shader"]);
    let hlsl = shader_xml(&["<VertexSource language='HLSL_30'>void main() {}</VertexSource>"]);
    assert_eq!(summary(&[only_fault(hlsl)]), ["2:2 error unsupported"]);
}
