<Graph>
  <Transform id="Tür" posX="0.25">
    <PlaneGeometry scaleFactor="2"/>
  </Transform>
</Graph>
