<?xml version="1.0"?>
<!-- What the camera looks at. -->
<Animation>
  <PositionKey time="0" posX="-1.6" posY="1.5" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionKey time="1.5" posY="0.3" posZ="0.7"/>
</Animation>
