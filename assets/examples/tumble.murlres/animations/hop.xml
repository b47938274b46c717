<?xml version="1.0"?>
<!-- Once a beat. -->
<Animation>
  <PositionYKey time="0" value="0" interpolation="EASE_OUT"/>
  <PositionYKey time="0.2" value="0.18" interpolation="EASE_IN"/>
  <PositionYKey time="0.4" value="0"/>
</Animation>
