<?xml version="1.0"?>
<!-- Text takes the position, and the parameters around it the alpha. -->
<Animation>
  <PositionYKey time="0" value="2" interpolation="EASE_OUT"/>
  <PositionYKey time="1" value="3.2"/>
  <AlphaKey time="0.6" value="1"/>
  <AlphaKey time="1" value="0"/>
</Animation>
