<Graph>
  <View id="view"/>
  <OrthographicCamera id="camera" viewId="view" fieldOfViewY="10" nearPlane="-1" farPlane="1"/>
  <CameraState cameraId="camera"/>
  <MyApp::Material glows="yes">
    <Timeline endTime="4" startOnActivate="yes">
      <Emitter id="fountain" posY="-4" speed="12" gravity="9" spread="35deg" lifetime="2.5" scaleFactor="0.15"
          paletteResourceId="embers" controller.animationResourceId="surge"/>
    </Timeline>
  </MyApp::Material>
</Graph>
