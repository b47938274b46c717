<Font version="1" size="8" spaceWidth="0.25" textureSizeX="64" textureSizeY="32">
  <!-- Tür -->
  <Glyph code="65" advance="2" coordX1="0" coordX2="6" coordY1="0" coordY2="7" texCoordX1="0" texCoordX2="6" texCoordY1="0" texCoordY2="7"/>
</Font>
