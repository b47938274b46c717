<?xml version="1.0"?>
<!-- From behind one wing to behind the other. -->
<Animation>
  <PositionKey time="0" posX="-9" posY="-0.3"/>
  <PositionKey time="24" posX="9" posY="0.7"/>
</Animation>
