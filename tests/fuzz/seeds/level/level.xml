<?xml version="1.0" encoding="ISO-8859-2"?>
<level>
  <!-- Slips -- as people make them -->
  <Mesh name=puppet xFileName="models\puppet.x">
  <ShadedMesh name="gold & red" mesh="puppet">
    <Role name="basic"><Material technique="basic">
      <Texture name="kdMap" file="picture.png"/>
      <Vector name="kdColor" value.x="1" value.y="0.8f"value.z=0.3/>
    </Material></ROLE>
    <Role name="mirror"><Material technique="envMapped"><CubeTexture name="envMap" file="sky.dds"/></Role>
  </ShadedMesh>
  <Group>
    <Entity name="gold" shadedMesh="gold &amp; red" p0="-2" p0="1"/>
    <RigidBody position="2 0 0"><ShadedEntity shadedMesh="puppet"/></RigidBody>
  </Group>
  <FreeCamera name="free" position="4 4 4" lookAt="0 0 0" front="0.1" back="100"/>
  <Camera name="chase" owner="gold" eye="0 1 -4" lookAt="0 0 0" up="0 1 0" fov="0.9"/>
  <Spotlight owner="gold" pos.y="5" dir.y="-1" power="25 25 25" focus="2"/>
  <Background file="sky.dds"/>
</level>
