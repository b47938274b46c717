<?xml version="1.0"?>
<!-- Once around the stage, and once around the colours. -->
<Animation>
  <RotationKey time="0" angleY="20deg"/>
  <RotationKey time="8" angleY="380deg"/>

  <DiffuseColorKey time="0" color="FF5A50h"/>
  <DiffuseColorKey time="2" color="B070FFh"/>
  <DiffuseColorKey time="4" color="38B0FFh"/>
  <DiffuseColorKey time="5.5" color="40E0A0h"/>
  <DiffuseColorKey time="6.8" color="FFD040h"/>
  <DiffuseColorKey time="8" color="FF5A50h"/>

  <AmbientColorKey time="0" color="FF5A50h"/>
  <AmbientColorKey time="2" color="B070FFh"/>
  <AmbientColorKey time="4" color="38B0FFh"/>
  <AmbientColorKey time="5.5" color="40E0A0h"/>
  <AmbientColorKey time="6.8" color="FFD040h"/>
  <AmbientColorKey time="8" color="FF5A50h"/>
</Animation>
