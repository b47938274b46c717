<Atlas textureSizeX="5" textureSizeY="1">
  <Rectangle name="panel" texCoordX1="0" texCoordSizeX="1"/>
  <Rectangle name="up" texCoordX1="1" texCoordSizeX="1"/>
  <Rectangle name="hover" texCoordX1="2" texCoordSizeX="1"/>
  <Rectangle name="down" texCoordX1="3" texCoordSizeX="1"/>
  <Rectangle name="disabled" texCoordX1="4" texCoordSizeX="1"/>
</Atlas>
