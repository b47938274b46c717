<?xml version="1.0"?>
<!-- Multiplies the painted sky. -->
<Animation>
  <DiffuseColorKey time="0" color="0.8, 0.65, 0.8" interpolation="EASE_OUT"/>
  <DiffuseColorKey time="4" color="1, 1, 1" interpolation="EASE_IN"/>
  <DiffuseColorKey time="8" color="0.6, 0.4, 0.7" interpolation="EASE_OUT"/>
  <DiffuseColorKey time="12" color="0.16, 0.26, 0.65" interpolation="EASE_IN"/>
  <DiffuseColorKey time="16" color="0.8, 0.65, 0.8"/>
</Animation>
