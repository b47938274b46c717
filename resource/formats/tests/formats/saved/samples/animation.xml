<Animation>
  <!-- Tür -->
  <PositionKey time="0" posY="0.25"/>
  <PositionKey time="1" posY="2"/>
</Animation>
