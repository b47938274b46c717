<Animation>
  <RotationKey time="0" rotationOrder="XYZ" angleX="25deg" angleY="30deg"/>
  <RotationKey time="8" rotationOrder="XYZ" angleX="25deg" angleY="390deg"/>
</Animation>
