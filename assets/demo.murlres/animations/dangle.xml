<?xml version="1.0"?>
<!-- Twists to and fro on its thread. -->
<Animation>
  <RotationKey time="0" angleY="-35deg" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="3" angleY="35deg" interpolation="SMOOTHSTEP_IN_OUT"/>
  <RotationKey time="6" angleY="-35deg"/>
</Animation>
