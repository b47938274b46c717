<?xml version="1.0"?>
<!-- A key's interpolation shapes the way to the next key. -->
<Animation>
  <RotationKey time="0" angleY="-2.5deg" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="8" angleY="2.5deg" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="16" angleY="-2.5deg"/>
</Animation>
