<Animation>
  <RotationKey time="0" rotationOrder="XYZ" angleY="0deg"/>
  <RotationKey time="40" rotationOrder="XYZ" angleY="360deg"/>
</Animation>
