<?xml version="1.0"?>
<Atlas textureSizeX="4" textureSizeY="1">
  <Rectangle name="glow" texCoordX1="0" texCoordSizeX="1"/>
  <Rectangle name="spark" texCoordX1="1" texCoordSizeX="1"/>
  <Rectangle name="heart" texCoordX1="2" texCoordSizeX="1"/>
  <Rectangle name="panel" texCoordX1="3" texCoordSizeX="1"/>
</Atlas>
