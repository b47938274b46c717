<Graph>
  <View id="view"/>
  <Camera viewId="view" clearColorBuffer="yes" colorClearValue="3A2440h"/>

  <Template id="frame" width="280" height="52">
    <NinePatchPlaneSequenceGeometry atlasResourceId="cells" rectangleName="{cell}" frameSizeX="{width}" frameSizeY="{height}"
        capCoordSizeX1="18" capCoordSizeX2="18" capCoordSizeY1="18" capCoordSizeY2="18"
        capTexCoordSizeX1="0.375" capTexCoordSizeX2="0.375" capTexCoordSizeY1="0.375" capTexCoordSizeY2="0.375"/>
  </Template>

  <Template id="entry" enabled="yes">
    <Namespace id="{name}">
      <Button id="button" sizeX="280" sizeY="52" enabled="{enabled}"
          upStateChildIndex="0" hoverStateChildIndex="1" downStateChildIndex="2" disabledStateChildIndex="3">
        <Instance templateId="../frame" cell="up"/>
        <Instance templateId="../frame" cell="hover"/>
        <Instance templateId="../frame" cell="down"/>
        <Instance templateId="../frame" cell="disabled"/>
        <TextGeometry id="label" text="{label}" fontSize="20" posY="2" textColor="{enabled ? 'FFFFFFh' : '8C8898h'}"/>
      </Button>
    </Namespace>
  </Template>

  <Overlay>
    <FlatTexture imageResourceId="frames" useMipMaps="no">
      <Instance templateId="frame" cell="panel" width="360" height="470"/>
      <Aligner axis="Y" order="DESCENDING" spacing="10">
        <TextGeometry text="Kulisse" systemFontName="SansBold" fontSize="52" textColor="D6AA5Ch"/>
        <TextGeometry textResourceId="story" containerSizeX="280" containerSizeY="84" textAlignmentY="TOP" enableWordWrapping="yes"/>
        <Instance templateId="entry" name="applaud" label="Applaud"/>
        <Instance templateId="entry" name="screen" label="Full screen"/>
        <Instance templateId="entry" name="encore" label="Encore" enabled="no"/>
        <Instance templateId="entry" name="quit" label="Quit"/>
      </Aligner>
    </FlatTexture>
    <TextGeometry id="status" text="No applause yet" anchor="BOTTOM_LEFT" margin="16"/>
    <TextGeometry text="Three rounds earn an encore" anchor="BOTTOM_RIGHT" margin="16" textColor="B8A4C0h"/>
  </Overlay>
</Graph>
