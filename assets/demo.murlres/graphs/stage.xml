<?xml version="1.0"?>
<!-- Camera, light and materials, and the clock that the play runs on. The floor is at Y = 0. -->
<Graph>
  <View id="view"/>
  <!-- A field of view is a length: what the camera sees at its near plane. -->
  <Camera id="camera" viewId="view" nearPlane="1" farPlane="50" fieldOfViewX="0.96" fieldOfViewY="0.54"
          enableBorderMask="yes"/>
  <Light id="lamp" type="POINT" diffuseColor="1, 0.95, 0.85" ambientColor="0.5, 0.45, 0.6" intensity="1.3"
         quadraticAttenuation="0.006"/>
  <LightTransform lightId="lamp" posX="-1.5" posY="5" posZ="6.5"/>

  <!-- A state node holds for everything after it. -->
  <CameraState cameraId="camera"/>
  <LightState lightId="lamp"/>

  <FixedProgram id="lit" coloringEnabled="yes" textureUnit0Enabled="yes" lightingEnabled="yes"/>
  <FixedProgram id="unlit" coloringEnabled="yes" textureUnit0Enabled="yes"/>
  <Material id="wood" programId="lit"/>
  <!-- What writes no depth is drawn last, from back to front. -->
  <Material id="paper" programId="unlit" blendMode="ALPHA" depthBufferMode="READ_ONLY"/>

  <FlatTexture id="block" imageResourceId="block"/>
  <FlatTexture id="spot" imageResourceId="spot"/>

  <!-- A definition with children holds for those children only. -->
  <MaterialState materialId="wood"/>
  <FixedParameters diffuseColor="D89860h" ambientColor="382018h">
    <FlatTexture imageResourceId="boards" wrapModeX="REPEAT" wrapModeY="REPEAT" maxAnisotropy="4">
      <PlaneGeometry posZ="2" angleX="-90deg" scaleFactorX="24" scaleFactorY="12" texCoordX2="9" texCoordY2="3"/>
    </FlatTexture>
  </FixedParameters>

  <!-- One day and one night, for ever. Controllers and sounds follow the timeline around them. -->
  <Timeline endTime="16" numberOfLoops="-1" startOnActivate="yes">
    <Transform controller.animationResourceId="sway">
      <CameraTransform cameraId="camera" posY="4" posZ="13" angleX="-7deg"/>
    </Transform>

    <Instance graphResourceId="scenery"/>
    <Transform posZ="-0.6">
      <Instance graphResourceId="dancer" replications="8"/>
    </Transform>

    <AudioSource id="chime" audioResourceId="chime"/>
    <AudioSequence audioSourceIds="chime" volume="0.3"/>
  </Timeline>

  <Instance graphResourceId="curtains"/>
</Graph>
