<Atlas>
  <Rectangle name="Tür" texCoordX1="0.25" texCoordX2="1" materialSlot="2"/>
</Atlas>
