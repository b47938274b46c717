<?xml version="1.0"?>
<!-- The left curtain gathers towards its side. -->
<Animation>
  <PositionXKey time="0" value="-2.3" interpolation="EASE_IN_OUT"/>
  <PositionXKey time="2.5" value="-3.65"/>
  <ScalingXKey time="0" value="2.3" interpolation="EASE_IN_OUT"/>
  <ScalingXKey time="2.5" value="1"/>
</Animation>
