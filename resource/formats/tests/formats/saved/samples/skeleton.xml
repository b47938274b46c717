<skeleton>
  <bones>
    <bone id="2" name="Tür"><position x="0" y="0.25" z="0"/></bone>
  </bones>
</skeleton>
