<!-- Deferred shading in four steps. Views on frame buffers are drawn first, in the order of the file. -->
<Graph>
  <FlatTexture id="shadows" sizeX="2048" sizeY="2048"/>
  <FlatTexture id="colors"/>
  <FlatTexture id="normals" pixelFormat="RF16_GF16_BF16_AF16"/>
  <FlatTexture id="depths"/>
  <FlatTexture id="light" pixelFormat="RF16_GF16_BF16_AF16"/>

  <FrameBuffer id="shadow_buffer" depthTextureId="shadows"/>
  <FrameBuffer id="surface_buffer" colorTextureIds="colors, normals" depthTextureId="depths"/>
  <FrameBuffer id="light_buffer" colorTextureId="light" depthBufferFormat="NONE"/>

  <View id="shadow_view" frameBufferId="shadow_buffer"/>
  <View id="surface_view" frameBufferId="surface_buffer"/>
  <View id="light_view" frameBufferId="light_buffer"/>
  <View id="window"/>

  <!-- 1. The court's colours, normals and depths: its materials' scheme `surfaces`. -->
  <Camera id="surface_camera" viewId="surface_view" role="surfaces" verticalAngle="42deg" nearPlane="0.5" farPlane="200"
      clearColorBuffer="yes" clearDepthBuffer="yes">
    <Instance id="court" graphResourceId="court"/>
  </Camera>

  <!-- 2. The same nodes as the moon sees them: the scheme `shadow`. `moon.wgsl` knows this camera's width and depth. -->
  <Camera id="shadow_camera" viewId="shadow_view" role="shadow" projectionType="ORTHOGRAPHIC" fieldOfViewX="36"
      nearPlane="0" farPlane="80" clearDepthBuffer="yes">
    <Reference targetId="court"/>
  </Camera>

  <!-- 3. The light. The moon covers the picture, and each lamp only the cube that it reaches. -->
  <Camera id="light_camera" viewId="light_view" verticalAngle="42deg" nearPlane="0.5" farPlane="200">
    <SubState>
      <TextureState textureId="colors" unit="0"/>
      <TextureState textureId="normals" unit="1"/>
      <TextureState textureId="depths" unit="2"/>
      <TextureState textureId="shadows" unit="3"/>
      <Light id="moon" type="DIRECTIONAL" diffuseColor="0.2, 0.28, 0.5" ambientColor="0.02, 0.03, 0.06">
        <ScriptMaterial materialResourceId="looks" name="Moon"><PlaneGeometry/></ScriptMaterial>
      </Light>
      <Instance graphResourceId="lamps"/>
    </SubState>
  </Camera>

  <!-- 4. From light to the colours of the window. -->
  <Camera viewId="window" projectionType="ORTHOGRAPHIC" nearPlane="0" farPlane="2">
    <SubState>
      <TextureState textureId="light"/>
      <ScriptMaterial materialResourceId="looks" name="Develop"><PlaneGeometry posZ="-1"/></ScriptMaterial>
    </SubState>
  </Camera>

  <Transform posX="5" posY="5.2" posZ="17" angleY="16.4deg">
    <Transform angleX="-11deg">
      <CameraTransform cameraId="surface_camera"/>
      <CameraTransform cameraId="light_camera"/>
    </Transform>
  </Transform>
  <Transform angleY="-115deg">
    <Transform angleX="-35deg">
      <LightTransform lightId="moon" posZ="40"/>
      <CameraTransform cameraId="shadow_camera" posZ="40"/>
    </Transform>
  </Transform>
</Graph>
