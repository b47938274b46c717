<?xml version="1.0"?>
<!-- Camera, lights, shared materials, and the clock that the play runs on. The floor is at Y = 0. -->
<Graph>
  <View id="view"/>
  <!-- A field of view is a length: what the camera sees at its near plane. With both, any window shows the whole stage. -->
  <Camera id="camera" viewId="view" nearPlane="1" farPlane="60" fieldOfViewX="1.16" fieldOfViewY="0.665"
          clearColorBuffer="yes" colorClearValue="070A18h"/>
  <!-- A state node holds for everything after it. -->
  <CameraState cameraId="camera"/>
  <Transform id="middle" posY="2.66" posZ="2.5"/>

  <Light id="wash" type="DIRECTIONAL" diffuseColor="1, 0.85, 0.75" ambientColor="0.26, 0.28, 0.6" intensity="0.45"/>
  <LightTransform lightId="wash" angleX="-8deg" angleY="25deg"/>
  <Light id="limelight" type="SPOT" diffuseColor="1, 0.88, 0.7" intensity="1.25" spotInnerAngle="10.5deg"
         spotCutoffAngle="12.5deg" castShadows="yes" shadowMapSize="1024"/>
  <LightTransform lightId="limelight" posX="-5" posY="10.5" posZ="7.5" lookAtId="juggler"/>

  <!-- What writes no depth is drawn last, from back to front. -->
  <FixedProgram id="tinted" coloringEnabled="yes" textureUnit0Enabled="yes"/>
  <Material id="painted" programId="tinted" sortOrder="1"/>
  <Material id="cut_out" programId="tinted" blendMode="ALPHA" depthBufferMode="READ_ONLY"/>
  <Material id="glowing" programId="tinted" blendMode="ALPHA" dstBlendFunction="ONE" depthBufferMode="READ_ONLY"/>
  <FlatTexture id="sprites" imageResourceId="sprites"/>
  <TextureState textureId="sprites"/>

  <!-- A template is a pattern. An instance's attributes fill its braces. -->
  <Template id="glow">
    <MaterialState materialId="glowing"/>
    <FixedParameters diffuseColor="{color}">
      <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="glow" posX="{x}" posY="{y}" posZ="{z}"
                             scaleFactorX="{width}" scaleFactorY="{height}"/>
    </FixedParameters>
  </Template>

  <!-- Sixteen bars of a waltz, for ever. Controllers, clips and sounds follow the timeline around them. -->
  <Timeline id="play" endTime="24" numberOfLoops="-1" startOnActivate="yes">
    <CameraTransform cameraId="camera" posY="3.5" posZ="13" lookAtId="middle" controller.animationResourceId="sway"/>

    <Instance graphResourceId="house"/>
    <Instance graphResourceId="juggler"/>
    <Instance graphResourceId="scenery"/>
    <Instance graphResourceId="sky"/>

    <AudioSource id="waltz" audioResourceId="waltz"/>
    <AudioSequence audioSourceIds="waltz" volume="0.5" looping="yes"/>
  </Timeline>
</Graph>
