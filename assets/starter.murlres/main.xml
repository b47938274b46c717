<!-- A graph is a tree of nodes. X is right, Y is up, and Z points at you. Change a number and save. -->
<Graph xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="kulisse.xsd">

  <!-- A camera draws into a view. Its transform places it, and its state makes it current for all that follows. -->
  <View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="32deg" hdr="yes" clearColorBuffer="yes" colorClearValue="1C1628h"/>
  <CameraTransform cameraId="camera" posY="3.6" posZ="9.4" lookAtId="middle"/>
  <CameraState cameraId="camera"/>
  <Transform id="middle" posY="0.55"/>

  <!-- Soft light from all around, and a sun that casts shadows. -->
  <Environment intensity="0.45"/>
  <Light id="sun" type="DIRECTIONAL" diffuseColor="FFF0DCh" intensity="0.9" castShadows="yes"/>
  <LightTransform lightId="sun" posX="-4" posY="7" posZ="3" lookAtId="middle"/>

  <!-- A material holds for its children. Shapes are one unit across until they are scaled. -->
  <PbrMaterial baseColor="0.16f, 0.1f, 0.26f" roughness="0.8">
    <CubeGeometry id="floor" posY="-0.1" angleY="45deg" scaleFactorX="4.6" scaleFactorY="0.2" scaleFactorZ="4.6"/>
  </PbrMaterial>

  <!-- A template makes nothing by itself. Braces hold its parameters, and can compute. -->
  <Template id="ball" color="1f, 1f, 1f" count="6">
    <Transform angleY="{replication * 360 / count}deg">
      <PbrMaterial baseColor="{color}" roughness="0.25">
        <Transform posY="0.25" posZ="1.9">
          <SphereGeometry scaleFactor="0.5" controller.animationResourceId="hop"
              controller.looping="yes" controller.timeOffset="{replication / count}"/>
        </Transform>
      </PbrMaterial>
    </Transform>
  </Template>

  <!-- A timeline is the clock of the controllers below it. This one runs for eight seconds, again and again. -->
  <Timeline id="clock" endTime="8" numberOfLoops="-1" startOnActivate="yes">
    <PbrMaterial id="gold" baseColor="0.9f, 0.42f, 0.08f" metallic="0.3" roughness="0.55">
      <CubeGeometry id="cube" posY="1.1" scaleFactor="1.1" controller.animationResourceId="spin"/>
    </PbrMaterial>
    <Instance templateId="ball" replications="6" count="6" color="0.03f, 0.5f, 0.6f"/>
  </Timeline>

  <!-- An overlay lies over the picture, and counts in pixels. -->
  <Overlay>
    <TextGeometry id="title" text="Curtain up" systemFontName="SansBold" fontSize="44" anchor="TOP" margin="32"/>
    <TextGeometry id="hint" text="Edit main.xml and save" fontSize="20" textColor="D6AA5Ch" anchor="BOTTOM_LEFT" margin="24"/>
  </Overlay>
</Graph>
