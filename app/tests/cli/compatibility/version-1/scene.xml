<?xml version="1.0" encoding="UTF-8"?>
<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="45deg" nearPlane="0.5" farPlane="50"/>
  <CameraTransform id="eye" posZ="8" cameraId="camera"/>
  <CameraState id="state" cameraId="camera"/>
  <Light id="sun" type="DIRECTIONAL" diffuseColor="1f, 0.5f, 0f, 1f" castShadows="yes"/>
  <Template id="post" template.packageId="game" x="0">
    <CubeGeometry id="cube" posX="{x}" scaleFactorY="3"/>
  </Template>
  <PbrMaterial id="paint" roughness="0.25">
    <Namespace id="fence">
      <Node>
        <CubeGeometry id="cube" posX="2.5" scaleFactorY="3"/>
      </Node>
    </Namespace>
  </PbrMaterial>
  <Transform id="arm" posY="1" angleZ="90deg">
    <Transform id="hand" visible="no" posX="2"/>
  </Transform>
  <Timeline id="clock" endTime="2" startOnActivate="yes">
    <Transform id="sled" controller.animationResourceId="game:slide"/>
  </Timeline>
  <Overlay>
    <TextGeometry id="sign" text="Fish &amp; &quot;Chips&quot; &lt;für 2&gt;"/>
  </Overlay>
</Graph>
