<?xml version="1.0"?>
<!-- The backcloth, and all that hangs or flies before it. -->
<Graph>
  <MaterialState materialId="painted"/>
  <FlatTexture imageResourceId="dusk" useMipMaps="no">
    <PlaneGeometry id="backcloth" posY="3.6" posZ="-5" scaleFactorX="19" scaleFactorY="6" castShadows="no"/>
  </FlatTexture>

  <Transform id="moon" posX="2.6" posY="4.3" posZ="-3.4">
    <Model modelResourceId="moon" scaleFactor="0.85" castShadows="no"
           controller.animationResourceId="dangle" controller.timeScale="0.5" controller.looping="yes"/>
    <Instance templateId="glow" x="0.2" z="-0.3" width="4" height="4" color="0.6, 0.42, 0.25"/>
  </Transform>

  <Template id="star">
    <Transform posX="{x}" posY="{y}" posZ="-2">
      <Model modelResourceId="star" scaleFactor="{size}" castShadows="no"
             controller.animationResourceId="dangle" controller.timeOffset="{x * 3}" controller.looping="yes"/>
      <Instance templateId="glow" z="-0.25" width="{size * 1.3}" height="{size * 1.3}" color="0.6, 0.4, 0.15"/>
    </Transform>
  </Template>
  <Instance templateId="star" x="-2.1" y="4" size="1"/>
  <Instance templateId="star" x="-1.3" y="4.6" size="0.7"/>
  <Instance templateId="star" x="1.5" y="4.55" size="0.8"/>
  <Instance templateId="star" x="-2.75" y="4.45" size="0.6"/>

  <Template id="cloud">
    <Transform posX="{x}" posY="{y}" posZ="-4.2">
      <Model modelResourceId="cloud" scaleFactor="{size}" castShadows="no"
             controller.animationResourceId="drift" controller.timeOffset="{x * 2}" controller.looping="yes"/>
    </Transform>
  </Template>
  <Instance templateId="cloud" x="-1.2" y="3.1" size="0.8"/>
  <Instance templateId="cloud" x="4.3" y="3.75" size="1"/>

  <!-- The remainders scatter the copies. -->
  <Template id="spark">
    <Transform posX="{replication * 4.37 % 12 - 6}" posY="{3.4 + replication * replication * 0.377 % 2.2}" posZ="-4.9">
      <Scale controller.animationResourceId="twinkle" controller.timeOffset="{replication * 0.71}" controller.looping="yes">
        <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="spark" scaleFactor="{0.1 + replication % 4 * 0.05}"/>
      </Scale>
    </Transform>
  </Template>
  <MaterialState materialId="glowing"/>
  <Instance templateId="spark" replications="48"/>

  <Template id="bird">
    <Transform posY="{2.6 + replication * 0.37 % 0.7}" posZ="-4.35">
      <Transform controller.animationResourceId="fly" controller.timeOffset="{8 + replication * 0.7}" controller.looping="yes">
        <PlaneSequenceGeometry atlasResourceId="cells" scaleFactor="0.42"
                               controller.animationResourceId="flap" controller.timeOffset="{replication * 0.17}" controller.looping="yes"/>
      </Transform>
    </Transform>
  </Template>
  <MaterialState materialId="cut_out"/>
  <FixedParameters diffuseColor="221E52h"><Instance templateId="bird" replications="5"/></FixedParameters>
</Graph>
