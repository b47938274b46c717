<mesh>
  <sharedgeometry vertexcount="3">
    <vertexbuffer positions="true">
      <vertex><position x="0" y="0" z="0"/></vertex>
      <vertex><position x="0.25" y="0" z="0"/></vertex>
      <vertex><position x="0" y="1" z="0"/></vertex>
    </vertexbuffer>
  </sharedgeometry>
  <submeshes>
    <submesh material="Tür" usesharedvertices="true">
      <faces><face v1="0" v2="1" v3="2"/></faces>
    </submesh>
  </submeshes>
</mesh>
