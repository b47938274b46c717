<?xml version="1.0"?>
<Animation>
  <RotationKey time="0" angleZ="0deg"/>
  <RotationKey time="24" angleZ="-720deg"/>
</Animation>
