<?xml version="1.0"?>
<!-- Crouch, leap, turn over, bounce, rest. -->
<Animation startTime="0" endTime="4">
  <ScalingKey time="0.1" scaleX="1" scaleY="1" scaleZ="1" interpolation="EASE_OUT"/>
  <ScalingKey time="0.5" scaleX="1.2" scaleY="0.7" scaleZ="1.2" interpolation="EASE_ELASTIC_OUT"/>
  <ScalingKey time="1.5" scaleX="1" scaleY="1" scaleZ="1"/>

  <PositionKey time="0.1" posY="0.45" interpolation="EASE_OUT"/>
  <PositionKey time="0.5" posY="0.315" interpolation="EASE_OUT"/>
  <PositionKey time="1.2" posY="2.5" interpolation="EASE_BOUNCE_OUT"/>
  <PositionKey time="2.7" posY="0.45"/>

  <RotationKey time="0.55" angleX="0deg" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="1.65" angleX="-180deg"/>
</Animation>
