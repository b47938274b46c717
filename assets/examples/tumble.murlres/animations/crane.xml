<?xml version="1.0"?>
<!-- Where the camera stands. -->
<Animation>
  <PositionKey time="0" posX="-2.5" posY="2.9" posZ="7.5" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionKey time="1.5" posY="11" posZ="13.5"/>
</Animation>
