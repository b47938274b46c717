<?xml version="1.0"?>
<!-- The curtains have a timeline of their own, which plays once. -->
<Graph>
  <MaterialState materialId="paper"/>

  <Timeline endTime="2.5" startOnActivate="yes">
    <ScaleTransform id="left" posZ="4" controller.animationResourceId="open">
      <FlatTexture imageResourceId="curtain">
        <PlaneGeometry posY="2.8" scaleFactorX="2.1" scaleFactorY="5.6"/>
      </FlatTexture>
    </ScaleTransform>

    <!-- A reference shows the same nodes again, here in a mirror. -->
    <Scale scaleFactorX="-1">
      <Reference targetId="left"/>
    </Scale>
  </Timeline>

  <FlatTexture imageResourceId="valance" wrapModeX="REPEAT">
    <PlaneGeometry posY="5.02" posZ="4.3" scaleFactorX="10.5" scaleFactorY="0.7" texCoordX2="7"/>
  </FlatTexture>
</Graph>
