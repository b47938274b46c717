<Shader>
  <Attributes><Attribute item="COORD"/><Attribute item="TEXCOORD_0"/></Attributes>
  <Textures><Texture unit="0" type="FLAT" name="picture"/></Textures>
  <ConstantBuffers>
    <ConstantBuffer item="MODEL"/>
    <ConstantBuffer item="LIGHT_1"/>
    <ConstantBuffer item="CUSTOM"><Uniform name="turn" type="FLOAT_MATRIX_2" arraySize="1" value="1, 0, 0, 1"/></ConstantBuffer>
  </ConstantBuffers>
  <Varyings><Varying name="uv" type="FLOAT_VECTOR_2" precision="LOW"/></Varyings>
  <VertexSource language="GLSL_ES_120"><![CDATA[
    void main() { uv = turn[0] * aTexCoord0; gl_Position = uModelMatrix * aPosition; }
  ]]></VertexSource>
  <FragmentSource language="GLSL_ES_120"><!-- lit -->
    void main() { gl_FragColor = uv.x &lt; 0.5 ? uLightColorDiffuse1 : texture2D(picture, uv); }
  </FragmentSource>
</Shader>
