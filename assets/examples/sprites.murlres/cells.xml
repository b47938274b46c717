<Atlas textureSizeX="512" textureSizeY="384">
  <Rectangle texCoordX1="0" texCoordY1="0" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="128" texCoordY1="0" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="256" texCoordY1="0" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="384" texCoordY1="0" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="0" texCoordY1="128" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="128" texCoordY1="128" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="256" texCoordY1="128" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle texCoordX1="384" texCoordY1="128" texCoordSizeX="128" texCoordSizeY="128" coordSizeX="128" coordSizeY="128"/>
  <Rectangle name="cloud" texCoordX1="0" texCoordY1="256" texCoordSizeX="256" texCoordSizeY="128" coordSizeX="256" coordSizeY="128"/>
</Atlas>
