<?xml version="1.0"?>
<!-- Shows the rectangles 0 to 5 of the atlas for equal times. -->
<Animation>
  <IndexKey time="0" value="0"/>
  <IndexKey time="0.5" value="6"/>
</Animation>
