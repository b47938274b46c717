<?xml version="1.0"?>
<!-- What stays from play to play: the frame, the curtains, the boards and the footlights. -->
<Graph>
  <!-- The limelight stands in the audience, and shines through these. -->
  <Model id="proscenium" modelResourceId="proscenium" posZ="2.5" castShadows="no"/>

  <!-- The curtains have a timeline of their own, which plays once. -->
  <Timeline id="opening" endTime="3" startOnActivate="yes">
    <Model id="curtain" modelResourceId="curtain" clip="Open" posZ="2.1" castShadows="no"/>
    <!-- A reference shows the same nodes again, here in a mirror. -->
    <Scale scaleFactorX="-1"><Reference targetId="curtain"/></Scale>
  </Timeline>

  <PbrMaterial id="boards" baseImageResourceId="boards" roughness="0.5" textureScaleX="4" textureScaleY="1.5">
    <PlaneGeometry id="floor" posZ="0.5" angleX="-90deg" scaleFactorX="14.4" scaleFactorY="6" castShadows="no"/>
  </PbrMaterial>

  <!-- {replication} counts the copies, and braces can calculate. -->
  <Template id="footlight">
    <Instance templateId="glow" x="{replication * 1.4 - 4.2}" y="0.12" z="3.15" width="1.7" height="1.3" color="1, 0.62, 0.25"/>
  </Template>
  <Instance templateId="footlight" replications="7"/>

  <MaterialState materialId="cut_out"/>
  <TextGeometry id="title" text="Kulisse" systemFontName="SansBold" fontSize="0.56" textColor="FFD27Ah" posY="5.38" posZ="2.72"/>

  <Template id="caption">
    <FixedParameters controller.animationResourceId="caption" controller.timeOffset="{-start}">
      <TextGeometry text="{text}" fontSize="0.19" textColor="F0DDB8h" posY="-0.31" posZ="3.52"/>
    </FixedParameters>
  </Template>
  <Instance templateId="caption" start="0" text="A scene is a few pages of text"/>
  <Instance templateId="caption" start="8" text="Save a file, and the stage follows"/>
  <Instance templateId="caption" start="16" text="Begin your own:  kulisse new my-play"/>
</Graph>
