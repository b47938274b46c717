<?xml version="1.0"?>
<!-- What lies over the picture. The game chooses one child of the switch. -->
<Graph>
  <Template id="panel" width="260" height="56">
    <FixedParameters diffuseColor="{color}">
      <NinePatchPlaneSequenceGeometry atlasResourceId="cells" rectangleName="panel" frameSizeX="{width}" frameSizeY="{height}"
          capCoordSizeX1="28" capCoordSizeX2="28" capCoordSizeY1="28" capCoordSizeY2="28"
          capTexCoordSizeX1="0.49" capTexCoordSizeX2="0.49" capTexCoordSizeY1="0.49" capTexCoordSizeY2="0.49"/>
    </FixedParameters>
  </Template>

  <!-- These two are made inside a screen's namespace, which is why their paths begin at the root. -->
  <Template id="button">
    <Button id="{name}" sizeX="260" sizeY="56" upStateChildIndex="0" hoverStateChildIndex="1">
      <Instance templateId="/panel" color="{color}"/>
      <Instance templateId="/panel" color="{hover}" width="272" height="60"/>
      <TextGeometry text="{label}" systemFontName="SansBold" fontSize="22" posY="1"/>
    </Button>
  </Template>
  <Template id="choice">
    <Instance templateId="/button" name="go" label="{label}" color="D8283Fh" hover="F5455Ah"/>
    <Transform posY="-68"><Instance templateId="/button" name="quit" label="Quit" color="43306Eh" hover="5E4696h"/></Transform>
  </Template>

  <Template id="heart">
    <PlaneSequenceGeometry atlasResourceId="cells" rectangleName="heart" posX="{replication * 46}" scaleFactor="42"/>
  </Template>

  <Overlay>
    <TextureState textureId="sprites"/>

    <Node id="status" visible="no">
      <Aligner axis="Y" order="DESCENDING" objectAlignmentX="LEFT" spacing="-8" anchor="TOP_LEFT" marginX="32" marginY="12">
        <TextGeometry id="score" text="0" systemFontName="SansBold" fontSize="56" textColor="FFD060h"/>
        <TextGeometry id="streak" fontSize="20"/>
      </Aligner>
      <FixedParameters diffuseColor="F5455Ah" anchor="TOP_RIGHT" margin="32">
        <Instance id="hearts" templateId="heart" replications="3"/>
      </FixedParameters>
    </Node>

    <Switch id="screens" index="0">
      <Namespace id="menu">
        <Transform anchor="LEFT" marginX="70">
          <Instance templateId="/panel" color="0.07, 0.04, 0.14, 0.88" width="440" height="480"/>
          <TextGeometry text="Tumble" systemFontName="SansBold" fontSize="84" textColor="FFD060h" posY="160"/>
          <TextGeometry text="Catch the stars. Ram the bullies.&#10;Stay in the ring." fontSize="21" posY="62"/>
          <Transform posY="-30"><Instance templateId="/choice" label="Play"/></Transform>
          <TextGeometry text="Arrows or WASD roll · Space dashes&#10;Escape pauses" fontSize="17" textColor="B8A8D8h" posY="-180"/>
        </Transform>
      </Namespace>

      <Node id="playing"/>

      <Namespace id="paused">
        <Instance templateId="/panel" color="0.07, 0.04, 0.14, 0.88" width="380" height="300"/>
        <TextGeometry text="Interval" systemFontName="SansBold" fontSize="52" textColor="FFD060h" posY="85"/>
        <Transform posY="-10"><Instance templateId="/choice" label="Go on"/></Transform>
      </Namespace>

      <Namespace id="over">
        <Instance templateId="/panel" color="0.07, 0.04, 0.14, 0.88" width="380" height="370"/>
        <TextGeometry text="Curtain!" systemFontName="SansBold" fontSize="52" textColor="FFD060h" posY="120"/>
        <TextGeometry id="result" fontSize="21" posY="42"/>
        <Transform posY="-45"><Instance templateId="/choice" label="Play again"/></Transform>
      </Namespace>
    </Switch>
  </Overlay>
</Graph>
