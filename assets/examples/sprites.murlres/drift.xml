<Animation>
  <PositionKey time="0" posX="1000"/>
  <PositionKey time="12" posX="-1000"/>
</Animation>
