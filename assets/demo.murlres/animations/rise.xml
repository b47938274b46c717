<?xml version="1.0"?>
<!-- Two arcs over the hills. Behind them, the index swaps the sun for the moon. -->
<Animation>
  <IndexKey time="0" value="0" interpolation="CONSTANT"/>
  <IndexKey time="8" value="1"/>

  <PositionXKey time="0" value="-3"/>
  <PositionXKey time="8" value="6"/>
  <PositionXKey time="8" value="-5"/>
  <PositionXKey time="16" value="4"/>

  <PositionYKey time="0" value="-0.5" interpolation="SMOOTHSTEP_OUT"/>
  <PositionYKey time="4" value="4.1" interpolation="SMOOTHSTEP_IN"/>
  <PositionYKey time="8" value="-0.5" interpolation="SMOOTHSTEP_OUT"/>
  <PositionYKey time="12" value="4.6" interpolation="SMOOTHSTEP_IN"/>
  <PositionYKey time="16" value="-0.5"/>
</Animation>
