<?xml version="1.0"?>
<!-- One of eight. {replication} counts the copies, and puts each a second further into the same animations. -->
<Graph>
  <Transform controller.animationResourceId="circle" controller.looping="yes"
             controller.timeScale="0.5" controller.timeOffset="{replication}">
    <Transform posX="2.6">
      <MaterialState materialId="paper"/>
      <TextureState textureId="spot"/>
      <FixedParameters diffuseColor="0.1, 0.02, 0.08, 0.6">
        <PlaneGeometry posY="0.01" angleX="-90deg" scaleFactor="1.9"/>
      </FixedParameters>

      <MaterialState materialId="wood"/>
      <TextureState textureId="block"/>
      <FixedParameters controller.animationResourceId="circle" controller.looping="yes"
                       controller.timeScale="0.5" controller.timeOffset="{replication}">
        <ScaleTransform controller.animationResourceId="hop" controller.looping="yes"
                        controller.timeOffset="{replication}">
          <CubeGeometry scaleFactor="0.9"/>
        </ScaleTransform>
      </FixedParameters>
    </Transform>
  </Transform>
</Graph>
