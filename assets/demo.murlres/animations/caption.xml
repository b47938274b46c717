<?xml version="1.0"?>
<!-- Fades in, stays, and fades out. -->
<Animation>
  <AlphaKey time="0" value="0"/>
  <AlphaKey time="0.8" value="1"/>
  <AlphaKey time="7.2" value="1"/>
  <AlphaKey time="8" value="0"/>
</Animation>
