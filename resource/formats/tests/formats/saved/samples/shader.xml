<Shader>
  <ConstantBuffers>
    <ConstantBuffer item="CUSTOM" name="MINE">
      <Uniform item="CUSTOM" name="gain" type="FLOAT" value="0.25"/>
    </ConstantBuffer>
  </ConstantBuffers>
  <FragmentSource language="GLSL_ES_120"><![CDATA[
    // Tür
    void main() { gl_FragColor = vec4(gain); }
  ]]></FragmentSource>
</Shader>
