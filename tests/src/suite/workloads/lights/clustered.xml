<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="42deg" nearPlane="1" farPlane="200" toneMapping="CLAMP">
    <Light ambientColor="0.02, 0.02, 0.02" diffuseColor="0, 0, 0"/>
    <PbrMaterial baseColor="0.8, 0.8, 0.8" metallic="0" roughness="0.5">
      <!-- blocks -->
    </PbrMaterial>
    <!-- lamps -->
  </Camera>
  <CameraTransform cameraId="camera" posY="45" posZ="38" angleX="-54deg"/>
</Graph>
