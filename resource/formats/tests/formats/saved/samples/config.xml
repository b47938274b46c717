<Studio value="" version="1">
  <config name="Tür" value="0.25"/>
  <config name="Hinges" value="2"/>
</Studio>
