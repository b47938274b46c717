<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="50deg" nearPlane="0.1" farPlane="200"/>
  <CameraState cameraId="camera"/>
  <Transform id="orbit" angleY="25deg">
    <CameraTransform id="eye" cameraId="camera" posY="3.5" posZ="10" lookAtId="focus" damping="0.25"/>
  </Transform>
  <Transform id="focus"/>

  <FixedProgram id="textured" textureUnit0Enabled="yes"/>
  <Material programId="textured" visibleFaces="BACK_ONLY">
    <CubemapTexture imageResourceIdPosX="sky_posx" imageResourceIdNegX="sky_negx" imageResourceIdPosY="sky_posy"
        imageResourceIdNegY="sky_negy" imageResourceIdPosZ="sky_posz" imageResourceIdNegZ="sky_negz">
      <CubeGeometry id="sky" scaleFactor="200"/>
    </CubemapTexture>
  </Material>

  <Light id="sun" type="DIRECTIONAL" ambientColor="505068h"/>
  <LightTransform lightId="sun" posX="-2" posY="5" posZ="3" lookAtId="crates"/>
  <LightState lightId="sun"/>

  <Template id="crate">
    <FixedParameters diffuseColor="5E6E9Ch" ambientColor="5E6E9Ch">
      <CubeGeometry posX="{replication % 5 * 1.6 - 3.2}" posZ="{(replication - replication % 5) / 5 * 1.6 - 3.2}"
          scaleFactorY="{0.5 + replication * 7 % 4 * 0.4}"/>
    </FixedParameters>
  </Template>
  <FixedProgram id="lit" coloringEnabled="yes" lightingEnabled="yes"/>
  <Material programId="lit">
    <Instance id="crates" templateId="crate" replications="25"/>
  </Material>

  <Overlay id="overlay">
    <TextGeometry text="Click a crate · the right button turns · the wheel zooms" fontSize="18" anchor="TOP" margin="16"/>
    <TextGeometry id="tag" systemFontName="SansBold" fontSize="20" textColor="FFD890h" textAlignmentY="BOTTOM"/>
  </Overlay>
</Graph>
