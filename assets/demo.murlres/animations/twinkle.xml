<?xml version="1.0"?>
<Animation>
  <ScalingKey time="0" scaleX="0.4" scaleY="0.4" interpolation="SMOOTHSTEP_IN_OUT"/>
  <ScalingKey time="1.5" interpolation="SMOOTHSTEP_IN_OUT"/>
  <ScalingKey time="3" scaleX="0.4" scaleY="0.4"/>
</Animation>
