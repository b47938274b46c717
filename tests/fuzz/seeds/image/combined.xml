<Image sizeX="6" sizeY="3" matteColor="FF8000h">
  <Source id="color" imageFileName="picture.png"/>
  <Source id="sky" imageFileName="sky.dds"/>
  <Destination destinationComponent="RED" sourceId="color" sourceComponent="GREEN"/>
  <Destination destinationComponent="ALPHA" sourceId="sky" sourceComponent="RED"/>
</Image>
