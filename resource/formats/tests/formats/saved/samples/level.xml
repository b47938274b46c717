<level>
  <Mesh name="Tür" xFileName="art/flügel.x"/>
  <Entity name="wing" shadedMesh="Tür" position="1 0.25 3"/>
  <FreeCamera position="0 0 -5" lookAt="0 0 0" fov="2"/>
</level>
