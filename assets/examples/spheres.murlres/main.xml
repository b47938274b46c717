<!-- Roughness rises from left to right. The front row is paint, and the back row gold. -->
<Graph>
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="40deg" nearPlane="0.5" farPlane="300" bloom="0.25"/>
  <CameraTransform cameraId="camera" posX="2" posY="3.5" posZ="8.2" lookAtId="middle"/>
  <CameraState cameraId="camera"/>
  <Transform id="middle" posX="0.2" posY="0.9"/>

  <Environment imageResourceId="dusk" sky="yes"/>
  <Light id="sun" type="DIRECTIONAL" diffuseColor="1f, 0.72f, 0.48f" intensity="1.5" castShadows="yes" shadowDistance="24"/>
  <LightTransform lightId="sun" posX="-9" posY="4.7" posZ="3" lookAtId="middle"/>

  <PbrMaterial baseColor="0.3f, 0.29f, 0.28f" roughness="0.5" normalImageResourceId="tile" textureScaleX="14" textureScaleY="14">
    <CubeGeometry posY="-0.25" scaleFactorX="14" scaleFactorY="0.5" scaleFactorZ="14"/>
  </PbrMaterial>

  <Template id="pair">
    <Transform posX="{replication * 1.25 - 3.125}" posY="0.5">
      <PbrMaterial baseColor="0.6f, 0.03f, 0.04f" roughness="{0.05 + replication * 0.17}">
        <SphereGeometry posZ="1.3"/>
      </PbrMaterial>
      <PbrMaterial baseColor="1f, 0.77f, 0.34f" metallic="1" roughness="{0.05 + replication * 0.17}">
        <SphereGeometry posZ="-1.5"/>
      </PbrMaterial>
    </Transform>
  </Template>
  <Instance templateId="pair" replications="6"/>

  <!-- A bulb glows by its emission, and the light inside it does the lighting. -->
  <Template id="lamp" color="1f, 1f, 1f">
    <Namespace>
      <Transform angleY="{turns * 6.2832}">
        <Light id="light" diffuseColor="{color}" intensity="0.6" constantAttenuation="0" quadraticAttenuation="1" range="4"/>
        <LightTransform lightId="light" posY="0.55" posZ="4.4">
          <PbrMaterial baseColor="0f, 0f, 0f" emissiveColor="{color}" emissiveStrength="30">
            <SphereGeometry scaleFactor="0.14" castShadows="no"/>
          </PbrMaterial>
        </LightTransform>
      </Transform>
    </Namespace>
  </Template>
  <Timeline endTime="24" numberOfLoops="-1" startOnActivate="yes">
    <Transform controller.animationResourceId="turn">
      <Instance templateId="lamp" turns="0.17" color="0.1f, 0.45f, 1f"/>
      <Instance templateId="lamp" turns="0.37" color="1f, 0.35f, 0.08f"/>
      <Instance templateId="lamp" turns="0.57" color="0.15f, 1f, 0.35f"/>
      <Instance templateId="lamp" turns="0.77" color="1f, 0.1f, 0.5f"/>
      <Instance templateId="lamp" turns="0.97" color="1f, 0.8f, 0.5f"/>
    </Transform>
  </Timeline>
</Graph>
