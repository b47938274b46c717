<Animation>
  <RotationKey time="0"/>
  <RotationKey time="24" angleY="360deg"/>
</Animation>
