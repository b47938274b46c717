<Graph>
  <View id="view"/>
  <OrthographicCamera id="camera" viewId="view" fieldOfViewY="720" nearPlane="-10" farPlane="10"
      clearColorBuffer="yes" colorClearValue="4A86C8h"/>
  <CameraState cameraId="camera"/>
  <FixedProgram id="textured" coloringEnabled="yes" textureUnit0Enabled="yes"/>
  <Material id="blended" programId="textured" blendMode="ALPHA" depthBufferMode="NONE"/>
  <MaterialState materialId="blended"/>
  <FlatTexture id="sheet" imageResourceId="sheet"/>
  <TextureState textureId="sheet"/>

  <Template id="cloud">
    <Transform posY="{replication * 290 % 620 - 300}" posZ="-1">
      <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="cloud" scaleFactor="{1 + replication % 3 / 3}"
          controller.animationResourceId="drift" controller.looping="yes" controller.timeOffset="{replication * 1.7}"/>
    </Transform>
  </Template>

  <!-- Every second bird flies on the other arm of the wedge. -->
  <Template id="bird" rank="0">
    <PlaneSequenceGeometry atlasResourceId="cells" scaleFactor="0.8"
        posX="{200 - (rank + rank % 2) * 55}" posY="{(rank + rank % 2) * (rank % 2 ? 28 : -28)}"
        controller.animationResourceId="flap" controller.looping="yes" controller.timeOffset="{rank * 0.075}"/>
  </Template>
  <Template id="wedge"><Instance templateId="bird" rank="{replication}"/></Template>

  <Timeline id="world" endTime="12" numberOfLoops="-1" startOnActivate="yes">
    <FixedParameters alpha="0.3"><Instance templateId="cloud" replications="7"/></FixedParameters>
    <Transform id="flock"><Instance templateId="wedge" replications="5"/></Transform>
  </Timeline>

  <Overlay>
    <TextGeometry text="Arrows steer · B adds a bird · P pauses" fontSize="18" anchor="TOP_LEFT" margin="16"/>
  </Overlay>
</Graph>
