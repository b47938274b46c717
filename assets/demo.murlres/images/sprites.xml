<?xml version="1.0"?>
<!-- Six beats of a wing, and two kinds of light. -->
<Atlas textureSizeX="4" textureSizeY="2">
  <Rectangle texCoordX1="0" texCoordY1="0" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle texCoordX1="1" texCoordY1="0" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle texCoordX1="2" texCoordY1="0" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle texCoordX1="3" texCoordY1="0" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle texCoordX1="0" texCoordY1="1" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle texCoordX1="1" texCoordY1="1" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle name="glow" texCoordX1="2" texCoordY1="1" texCoordSizeX="1" texCoordSizeY="1"/>
  <Rectangle name="spark" texCoordX1="3" texCoordY1="1" texCoordSizeX="1" texCoordSizeY="1"/>
</Atlas>
