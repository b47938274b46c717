<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="40deg" clearColorBuffer="yes" colorClearValue="1C1628h"/>
  <CameraTransform cameraId="camera" posZ="4"/>
  <CameraState cameraId="camera"/>

  <Light id="sun" type="DIRECTIONAL" ambientColor="404040h"/>
  <LightTransform lightId="sun" posX="2" posY="3" posZ="4" lookAtId="cube"/>
  <LightState lightId="sun"/>

  <FixedProgram id="lit" coloringEnabled="yes" lightingEnabled="yes"/>
  <Material programId="lit">
    <FixedParameters diffuseColor="E08A3Ch" ambientColor="E08A3Ch">
      <Timeline endTime="8" numberOfLoops="-1" startOnActivate="yes">
        <CubeGeometry id="cube" controller.animationResourceId="spin"/>
      </Timeline>
    </FixedParameters>
  </Material>

  <Overlay>
    <TextGeometry text="Hello, Kulisse" fontSize="40" anchor="TOP" margin="32"/>
    <TextGeometry text="Γειά σου · Привет · Grüß dich" fontSize="20" textColor="D6AA5Ch" anchor="BOTTOM" margin="32"/>
  </Overlay>
</Graph>
