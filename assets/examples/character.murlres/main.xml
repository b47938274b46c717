<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="40deg" nearPlane="0.1" farPlane="100"/>
  <CameraState cameraId="camera"/>
  <CameraTransform cameraId="camera" posY="2" posZ="5" lookAtId="focus" followId="focus" damping="0.4"/>
  <Light id="sun" type="DIRECTIONAL" ambientColor="606070h"/>
  <LightTransform lightId="sun" angleX="-40deg" angleY="-30deg"/>
  <LightState lightId="sun"/>
  <FixedProgram id="lit" coloringEnabled="yes" lightingEnabled="yes"/>
  <Material id="paint" programId="lit"/>
  <MaterialState materialId="paint"/>

  <Model id="puppet" modelResourceId="puppet" clip="Idle" autoplay="yes" rootMotionJoint="Hips" angleY="35deg">
    <Transform id="focus" posY="1"/>
    <ClipEvent clip="Walk" time="0" name="step"/>
    <ClipEvent clip="Walk" time="0.5" name="step"/>
    <Attachment joint="HandR">
      <FixedParameters diffuseColor="E8ECF4h" ambientColor="E8ECF4h">
        <CubeGeometry posZ="0.4" scaleFactorX="0.02" scaleFactorY="0.07" scaleFactorZ="0.95"/>
        <CubeGeometry posZ="0.1" scaleFactorX="0.04" scaleFactorY="0.24" scaleFactorZ="0.04"/>
      </FixedParameters>
    </Attachment>
  </Model>

  <Template id="tile">
    <CubeGeometry posX="{replication % 15 - 7}" posY="-0.05" posZ="{(replication - replication % 15) / 15 - 7}"
        scaleFactorX="0.94" scaleFactorY="0.1" scaleFactorZ="0.94"/>
  </Template>
  <FixedParameters diffuseColor="4A5448h" ambientColor="4A5448h">
    <Instance templateId="tile" replications="225"/>
  </FixedParameters>

  <Overlay>
    <TextGeometry text="W walks · A and D turn · Space salutes · H takes off the hat" fontSize="18" anchor="TOP" margin="16"/>
    <TextGeometry id="steps" fontSize="18" anchor="BOTTOM" margin="16"/>
  </Overlay>
</Graph>
