<!-- Nothing here knows how it is lit. -->
<Graph>
  <ScriptMaterial materialResourceId="looks" name="Paving">
    <CubeGeometry posY="-0.5" scaleFactorX="160" scaleFactorZ="160"/>
  </ScriptMaterial>

  <Template id="gate">
    <Transform angleY="{replication * 0.6283 + 0.6}">
      <Transform posZ="9">
        <CubeGeometry posY="0.2" scaleFactorX="1.4" scaleFactorY="0.4" scaleFactorZ="1.4"/>
        <CubeGeometry posY="2.4" scaleFactorX="0.8" scaleFactorY="4" scaleFactorZ="0.8"/>
        <CubeGeometry posY="4.55" scaleFactorX="1.2" scaleFactorY="0.3" scaleFactorZ="1.2"/>
      </Transform>
    </Transform>
  </Template>
  <Template id="step">
    <CubeGeometry posY="{0.125 + replication * 0.25}" scaleFactorY="0.25"
        scaleFactorX="{5.6 - replication * 1.2}" scaleFactorZ="{5.6 - replication * 1.2}"/>
  </Template>
  <ScriptMaterial materialResourceId="looks" name="Stone">
    <Instance templateId="gate" replications="10"/>
    <Instance templateId="step" replications="3"/>
  </ScriptMaterial>

  <Template id="slab">
    <CubeGeometry posY="{0.9 + replication * 0.27}" angleY="{replication * 0.16}" scaleFactorY="0.22"
        scaleFactorX="{2 - replication * 0.09}" scaleFactorZ="{2 - replication * 0.09}"/>
  </Template>
  <ScriptMaterial materialResourceId="looks" name="Porcelain">
    <Instance templateId="slab" replications="19"/>
  </ScriptMaterial>
</Graph>
