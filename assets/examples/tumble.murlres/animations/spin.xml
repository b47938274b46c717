<?xml version="1.0"?>
<Animation>
  <RotationKey time="0" angleX="-25deg" angleY="0deg" rotationOrder="XYZ" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="2" angleX="-25deg" angleY="360deg" rotationOrder="XYZ"/>
  <PositionYKey time="0" value="0.7" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionYKey time="1" value="1" interpolation="SMOOTHSTEP_IN_OUT"/>
  <PositionYKey time="2" value="0.7"/>
</Animation>
