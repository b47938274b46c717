<Image sizeX="2" sizeY="2">
  <Source id="Tür" imageFileName="art/grüne tile.png"/>
  <Destination sourceId="Tür" destinationComponent="RED" sourceComponent="GREEN"/>
</Image>
