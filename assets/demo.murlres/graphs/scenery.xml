<?xml version="1.0"?>
<!-- Painted flats, one behind the other. -->
<Graph>
  <MaterialState materialId="paper"/>

  <FixedParameters controller.animationResourceId="daylight">
    <FlatTexture imageResourceId="sky">
      <PlaneGeometry posY="4" posZ="-9" scaleFactorX="30" scaleFactorY="10"/>
    </FlatTexture>
  </FixedParameters>

  <!-- One animation, two nodes: each takes the keys that mean something to it. -->
  <Transform posZ="-8.5" controller.animationResourceId="rise">
    <Switch controller.animationResourceId="rise">
      <FlatTexture imageResourceId="sun"><PlaneGeometry scaleFactor="5"/></FlatTexture>
      <FlatTexture imageResourceId="moon"><PlaneGeometry scaleFactor="4"/></FlatTexture>
    </Switch>
  </Transform>

  <!-- A template is a pattern. An instance's attributes fill its braces. -->
  <Template id="ridge">
    <FixedParameters diffuseColor="{tint}">
      <PlaneGeometry posY="{y}" posZ="{z}" scaleFactorX="28" scaleFactorY="{height}"
                     texCoordX1="{left}" texCoordX2="{right}"/>
    </FixedParameters>
  </Template>
  <FlatTexture imageResourceId="hills" wrapModeX="REPEAT">
    <Instance templateId="ridge" z="-8" y="1.9" height="5" left="0.15" right="2.05" tint="8F5A8Ch"/>
    <Instance templateId="ridge" z="-6" y="1.2" height="4.6" left="1.9" right="0.3" tint="573F78h"/>
    <Instance templateId="ridge" z="-4" y="0.7" height="4.6" left="0.5" right="1.95" tint="2B2852h"/>
  </FlatTexture>
</Graph>
