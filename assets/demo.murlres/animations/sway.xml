<?xml version="1.0"?>
<!-- The camera leans from side to side, which shows the depth of the stage. -->
<Animation>
  <PositionXKey time="0" value="-0.7" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="12" value="0.7" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="24" value="-0.7"/>
</Animation>
