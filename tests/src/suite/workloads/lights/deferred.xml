<Graph>
  <FlatTexture id="colors"/>
  <FlatTexture id="normals" pixelFormat="RF16_GF16_BF16_AF16"/>
  <FlatTexture id="depths"/>
  <FlatTexture id="light" pixelFormat="RF16_GF16_BF16_AF16"/>
  <FrameBuffer id="surface_buffer" colorTextureIds="colors, normals" depthTextureId="depths"/>
  <FrameBuffer id="light_buffer" colorTextureId="light" depthBufferFormat="NONE"/>
  <View id="surface_view" frameBufferId="surface_buffer"/>
  <View id="light_view" frameBufferId="light_buffer"/>
  <View id="window"/>

  <Camera id="surface_camera" viewId="surface_view" verticalAngle="42deg" nearPlane="1" farPlane="200">
    <ScriptMaterial materialResourceId="deferred" name="Surface">
      <!-- blocks -->
    </ScriptMaterial>
  </Camera>
  <CameraTransform cameraId="surface_camera" posY="45" posZ="38" angleX="-54deg"/>

  <TextureState textureId="colors" unit="0"/>
  <TextureState textureId="normals" unit="1"/>
  <TextureState textureId="depths" unit="2"/>
  <Camera id="light_camera" viewId="light_view" verticalAngle="42deg" nearPlane="1" farPlane="200" clearColorBuffer="yes">
    <ScriptMaterial materialResourceId="deferred" name="Lamp">
      <!-- lamps -->
    </ScriptMaterial>
  </Camera>
  <CameraTransform cameraId="light_camera" posY="45" posZ="38" angleX="-54deg"/>

  <TextureState textureId="light" unit="1"/>
  <Camera viewId="window" projectionType="ORTHOGRAPHIC" nearPlane="0" farPlane="2">
    <ScriptMaterial materialResourceId="deferred" name="Develop"><PlaneGeometry posZ="-1"/></ScriptMaterial>
  </Camera>
</Graph>
