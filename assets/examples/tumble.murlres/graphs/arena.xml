<?xml version="1.0"?>
<!-- The ring and all that happens in it. Its floor is at Y = 0, and its radius is 6. -->
<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" fieldOfViewX="1" fieldOfViewY="0.65" farPlane="60"
          clearColorBuffer="yes" colorClearValue="0C0716h"/>
  <CameraState cameraId="camera"/>

  <!-- It shines from high above, so that a shadow shows where something will land. -->
  <Light id="lamp" type="SPOT" diffuseColor="1, 0.92, 0.8" ambientColor="0.3, 0.27, 0.42" intensity="1.15"
         spotInnerAngle="8deg" spotCutoffAngle="24deg" castShadows="yes" shadowMapSize="1024"/>
  <LightTransform lightId="lamp" posX="-7" posY="19" posZ="9" lookAtId="ring"/>

  <FixedProgram id="tinted" coloringEnabled="yes" textureUnit0Enabled="yes"/>
  <Material id="backdrop" programId="tinted" sortOrder="1"/>
  <Material id="glowing" programId="tinted" blendMode="ALPHA" dstBlendFunction="ONE" depthBufferMode="READ_ONLY"/>
  <Material id="in_front" programId="tinted" blendMode="ALPHA" depthBufferMode="NONE" layerOffset="1"/>
  <FlatTexture id="sprites" imageResourceId="sprites"/>

  <!-- The game starts this timeline, which takes the camera from the menu's close-up to the whole ring. -->
  <Timeline id="crane" endTime="1.5">
    <Transform id="aim" controller.animationResourceId="aim"/>
    <CameraTransform cameraId="camera" lookAtId="aim" controller.animationResourceId="crane">
      <MaterialState materialId="backdrop"/>
      <FlatTexture imageResourceId="tent" useMipMaps="no">
        <PlaneGeometry posZ="-40" scaleFactorX="60" scaleFactorY="32" castShadows="no"/>
      </FlatTexture>
    </CameraTransform>
  </Timeline>
  <TextureState textureId="sprites"/>
  <MaterialState materialId="glowing"/>

  <Timeline endTime="12.8" numberOfLoops="-1" startOnActivate="yes">
    <AudioSource id="polka" audioResourceId="polka"/>
    <AudioSequence audioSourceIds="polka" bus="music" volume="0.4" looping="yes"/>
  </Timeline>
  <!-- The listener comes after the music, which is therefore heard as it is, from no place. -->
  <Listener id="ear"/>
  <ListenerState listenerId="ear"/>
  <ListenerTransform listenerId="ear" posZ="9"/>

  <Model id="ring" modelResourceId="ring" castShadows="no"/>
  <Template id="bulb">
    <Transform angleY="{replication * 10}deg">
      <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="glow" posY="0.13" posZ="6.1" angleX="-90deg" scaleFactor="1.2"/>
    </Transform>
  </Template>
  <FixedParameters diffuseColor="1, 0.6, 0.2"><Instance templateId="bulb" replications="36"/></FixedParameters>

  <!-- The game spawns these two. -->
  <Template id="bully">
    <Transform posY="0.55">
      <Model modelResourceId="bully" scaleFactor="0.9" controller.animationResourceId="hop" controller.looping="yes"/>
    </Transform>
  </Template>
  <Template id="burst">
    <Transform posX="{x}" posY="0.8" posZ="{z}" angleX="-42deg">
      <FixedParameters diffuseColor="FF9000h"><Instance templateId="spark" replications="9"/></FixedParameters>
      <SubState>
        <MaterialState materialId="in_front"/>
        <FixedParameters controller.animationResourceId="rise">
          <TextGeometry text="{text}" systemFontName="SansBold" fontSize="0.7" textColor="FFF4D0h"
                        controller.animationResourceId="rise"/>
        </FixedParameters>
      </SubState>
    </Transform>
  </Template>
  <Template id="spark">
    <Transform angleZ="{replication * 40}deg" posZ="0.5">
      <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="spark"
                             controller.animationResourceId="scatter" controller.timeScale="{1 + replication % 3 * 0.3}"/>
    </Transform>
  </Template>

  <!-- Pausing this node freezes all of the action. -->
  <Timeline id="action" endTime="2" numberOfLoops="-1" startOnActivate="yes">
    <Transform id="player">
      <Model id="ball" modelResourceId="ball" posY="0.55"/>
      <Model id="jester" modelResourceId="jester" clip="Balance" autoplay="yes" posY="1.1"/>
    </Transform>
    <Transform id="star" posX="2.2" posZ="-1.5">
      <Model modelResourceId="star" controller.animationResourceId="spin"/>
      <FixedParameters diffuseColor="0.9, 0.55, 0.1">
        <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="glow" posY="0.03" angleX="-90deg" scaleFactor="3.2"/>
      </FixedParameters>
    </Transform>
    <Node id="bullies"/>
    <Node id="bursts"/>
  </Timeline>
</Graph>
