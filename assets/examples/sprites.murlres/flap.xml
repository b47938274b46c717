<Animation>
  <IndexKey time="0" value="0"/>
  <IndexKey time="0.6" value="8"/>
</Animation>
