<Package id="ui" revision="3">
  <Resource id="logo" fileName="picture.png" includeForLanguages="GERMAN" excludeForGpus="POWERVR"/>
  <Resource id="logo" fileName="picture.png" matteColor="FF8000h" matteThreshold="8" outputStreamFormat="JPG" outputCompressionQuality="60"/>
  <Resource id="raw" fileName="tone.wav" type="BINARY"/>
  <Resource id="cells" fileName="cells.xml" type="ATLAS"/>
  <Text id="title" value="Fish &amp; Chips"/>
  <Package id="inner"><Resource id="puppet" fileName="puppet.x" ticksPerSecond="30" xRotation="axis-angle"/></Package>
  <Package id="other" fileName="other"/>
</Package>
==== cells.xml
<Atlas textureSizeX="4" textureSizeY="4">
  <Rectangle name="door" texCoordX1="0" texCoordSizeX="2" texCoordY1="0" texCoordY2="4" coordSizeX="32" coordOffsetX="1" materialSlot="-1"/>
</Atlas>
==== other/package.xml
<Package id="other"><Text id="word" value="deep"/></Package>
