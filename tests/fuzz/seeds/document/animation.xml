<?xml version="1.0" encoding="UTF-8"?>
<Animation startTime="0" endTime="2">
  <Clip name="open" startTime="0" endTime="2">
    <PositionKey time="0" posX="1" interpolation="EASE_BOUNCE_OUT"/><PositionKey time="2" posY="3"/>
    <RotationKey time="0" quatR="1"/><RotationKey time="1" quatR="0.5" quatK="0.5"/>
    <AlphaKey time="0" value="1" interpolation="CUBIC_BEZIER" startWeight="0.3" startDelta="1" endWeight="0.3" endDelta="-1"/>
    <AlphaKey time="1" value="0"/>
    <BlendFactorKey time="0" index="1" value="0.5"/>
  </Clip>
  <Clip name="shut"><RotationXKey time="0" value="10deg" rotationOrder="XYZ"/><DiffuseColorKey time="1" color="FF8000h"/></Clip>
</Animation>
