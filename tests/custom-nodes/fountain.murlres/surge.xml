<Animation>
  <VolumeKey time="0" value="400" interpolation="CONSTANT"/>
  <VolumeKey time="4" value="0"/>
</Animation>
