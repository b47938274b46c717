<?xml version="1.0"?>
<Animation>
  <PositionXKey time="0" value="0.2" interpolation="EASE_OUT"/>
  <PositionXKey time="0.8" value="1.7"/>
  <ScalingKey time="0" scaleX="1.1" scaleY="1.1"/>
  <ScalingKey time="0.8" scaleX="0" scaleY="0"/>
</Animation>
