<?xml version="1.0"?>
<!-- The ball's radius is 0.55, so it turns by 2 radians in 1.1 units. -->
<Animation>
  <PositionXKey time="0" value="-1.1" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="6" value="1.1" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionXKey time="12" value="-1.1"/>

  <RotationKey time="0" angleZ="2" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="6" angleZ="-2" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="12" angleZ="2"/>
</Animation>
