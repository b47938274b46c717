<!-- 48 lamps in one draw call. Each is a cube as wide as its light reaches. -->
<Graph>
  <Template id="low">
    <Transform angleY="{replication * 2.4}">
      <ShaderParameters uniforms="float hue({replication * 0.382});">
        <CubeGeometry posY="{0.5 + replication % 3 * 0.35}" posZ="{4.6 + replication % 4 * 0.9 + replication % 2 * 5}"
            scaleFactor="8"/>
      </ShaderParameters>
    </Transform>
  </Template>
  <Template id="high">
    <Transform angleY="{replication * 1.1}">
      <ShaderParameters uniforms="float hue({0.02 + replication * 0.008});">
        <CubeGeometry posY="{1.4 + replication * 0.42}" posZ="{2.5 - replication * 0.1}" scaleFactor="6"/>
      </ShaderParameters>
    </Transform>
  </Template>

  <ScriptMaterial materialResourceId="looks" name="Lamp">
    <Timeline endTime="40" numberOfLoops="-1" startOnActivate="yes">
      <Transform controller.animationResourceId="turn">
        <Instance templateId="low" replications="36"/>
        <Transform controller.animationResourceId="turn">
          <Instance templateId="high" replications="12"/>
        </Transform>
      </Transform>
    </Timeline>
  </ScriptMaterial>
</Graph>
