<!-- A key's interpolation shapes the way to the next one. Try EASE_BOUNCE_OUT on the second. -->
<Animation xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="kulisse.xsd">
  <PositionKey time="0" posY="0" interpolation="SMOOTHSTEP_OUT"/>
  <PositionKey time="0.5" posY="0.6" interpolation="SMOOTHSTEP_IN"/>
  <PositionKey time="1" posY="0"/>
</Animation>
