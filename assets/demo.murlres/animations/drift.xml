<?xml version="1.0"?>
<Animation>
  <PositionXKey time="0" value="-0.5" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="12" value="0.5" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="24" value="-0.5"/>
</Animation>
