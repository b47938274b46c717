<Font version="1" textureSizeX="16" textureSizeY="16" size="16" lineHeight="16" baseLine="12" ascent="12" descent="4" spacing="0" leading="0" spaceWidth="4" digitWidth="0" offsetX="0" offsetY="0">
  <Glyph code="32" advance="4" coordX1="0" coordY1="0" coordX2="0" coordY2="0" texCoordX1="0" texCoordY1="0" texCoordX2="0" texCoordY2="0"/>
  <Glyph code="65" advance="8" coordX1="0" coordY1="-1" coordX2="8" coordY2="11" texCoordX1="0" texCoordY1="0" texCoordX2="8" texCoordY2="12"/>
  <Glyph code="86" advance="7" coordX1="1" coordY1="-3" coordX2="7" coordY2="7" texCoordX1="8" texCoordY1="0" texCoordX2="14" texCoordY2="10"/>
  <Kerning left="65" right="86" offset="-2"/>
</Font>
