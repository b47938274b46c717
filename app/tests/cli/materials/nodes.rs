//! `Shader`, `ShaderProgram` and `ShaderParameters`.

use crate::support::*;

const TINTED: &str = r#"
    <Shader>
      <Attributes>
        <Attribute item="COORD" type="FLOAT_VECTOR_4"/>
        <Attribute item="TEXCOORD_0" type="FLOAT_VECTOR_2"/>
      </Attributes>
      <Textures><Texture unit="1" type="FLAT" name="image"/></Textures>
      <ConstantBuffers>
        <ConstantBuffer item="MODEL"/> <ConstantBuffer item="CAMERA"/> <ConstantBuffer item="MATERIAL"/>
        <ConstantBuffer item="CUSTOM" name="MINE">
          <Uniform item="CUSTOM" name="tint" type="FLOAT_VECTOR_4" value="0.2, 0.4, 0.6, 1"/>
        </ConstantBuffer>
      </ConstantBuffers>
      <Varyings><Varying name="place" type="FLOAT_VECTOR_2"/></Varyings>
      <VertexSource language="GLSL_ES_120"><![CDATA[
        void main() { gl_Position = uCameraViewProjectionMatrix * uModelMatrix * aPosition; place = aTexCoord0; }
      ]]></VertexSource>
      <FragmentSource language="GLSL_ES_120"><![CDATA[
        void main() { gl_FragColor = tint * uMaterialColorDiffuse * texture2D(image, place); }
      ]]></FragmentSource>
    </Shader>"#;

#[test]
fn shader_xml_reads_its_defaults_the_current_state_and_parameters() {
    let graph = flat_graph(
        r#"<Shader id="shader" shaderResourceId="tinted"/> <ShaderProgram id="program" shaderId="shader"/>
           <Material programId="program">
             <ShaderParameters uniforms="vec4 tint(1, 0.8, 0, 1);"><PlaneGeometry posX="-3"/></ShaderParameters>
             <PlaneGeometry posX="-2"/>
             <FixedParameters diffuseColor="1, 0.5, 0"><PlaneGeometry posX="-1"/></FixedParameters>
             <FlatTexture imageResourceId="image" unit="1" magFilter="NEAREST">
               <PlaneGeometry posX="2" scaleFactor="2"/>
             </FlatTexture>
           </Material>"#,
    );
    let files = [("main.xml", graph.as_bytes()), ("tinted.xml", TINTED.as_bytes()), ("image.png", &quadrants_png())];
    let picture = Desk::new().package("p", &files).render("p --size 80x80");
    picture.assert_near(10, 40, [1.0, 0.8, 0.0]);
    picture.assert_near(20, 40, [0.2, 0.4, 0.6]);
    picture.assert_near(30, 40, [0.2, 0.2, 0.0]);
    picture.assert_near(55, 35, [0.2, 0.0, 0.0]);
    picture.assert_near(55, 45, [0.0, 0.0, 0.6]);
    assert_eq!(picture.extent_of([255, 204, 0]), (5..15, 35..45));
}

#[test]
fn stages_in_two_languages_make_one_program_under_the_state_of_its_material() {
    let vertex = b"
        @group(0) @binding(0) var<uniform> worldviewproj_matrix: mat4x4f;
        struct Corner { @builtin(position) clip: vec4f, @location(3) across: f32 }
        @vertex fn main(@location(0) position: vec4f) -> Corner {
            return Corner(worldviewproj_matrix * position, position.x + 0.5);
        }";
    let fragment = b"#version 450
        layout(location = 3) in float across;
        layout(location = 0) out vec4 color;
        layout(binding = 0) uniform Mine { mat2 turn; float cover; };
        void main() { color = vec4(turn * vec2(across, 0), 0, cover); }";
    let graph = flat_graph(
        r#"<Shader id="first" type="VERTEX" shaderResourceId="vertex"/>
           <Shader id="second" type="FRAGMENT" shaderResourceId="fragment"/>
           <ShaderProgram id="program" vertexShaderId="first" fragmentShaderId="second"/>
           <FixedParameters diffuseColor="0, 0, 1"><PlaneGeometry posZ="-1" scaleFactor="8"/></FixedParameters>
           <Material programId="program" blendMode="ALPHA">
             <ShaderParameters uniforms="mat2 turn(0.5, 1, 0, 0); float cover(0.8);">
               <PlaneGeometry scaleFactor="8"/>
             </ShaderParameters>
           </Material>"#,
    );
    let files = [("main.xml", graph.as_bytes()), ("vertex.wgsl", vertex), ("fragment.frag", fragment)];
    let across = 60.5 / 80.0;
    Desk::new().package("p", &files).render("p --size 80x80").assert_near(60, 40, [0.4 * across, 0.8 * across, 0.2]);
}
