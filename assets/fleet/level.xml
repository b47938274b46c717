<?xml version="1.0" encoding="UTF-8"?>
<!-- kulisse view assets/fleet/level.xml. Coordinates are left-handed, and files are also looked for in media/. -->
<level>
  <!-- Also makes the shaded mesh "ship", in the textures that the file names. -->
  <Mesh name="ship" xFileName="ship.x"/>

  <!-- One material for each submesh: the hull, and then the canopy. -->
  <ShadedMesh name="racer" mesh="ship">
    <Role name="basic">
      <Material technique="basic"><Texture name="kdMap" file="racer.png"/></Material>
      <Material technique="basic"><Texture name="kdMap" file="canopy.png"/></Material>
    </Role>
  </ShadedMesh>

  <ShadedMesh name="goldShip" mesh="ship">
    <Role name="basic">
      <Material technique="basic">
        <Texture name="kdMap" file="steel.png"/>
        <Vector name="kdColor" value.x="1" value.y="0.78" value.z="0.2" value.w="1"/>
      </Material>
      <Material technique="basic"><Texture name="kdMap" file="canopy.png"/></Material>
    </Role>
  </ShadedMesh>

  <ShadedMesh name="copperShip" mesh="ship">
    <Role name="basic">
      <Material technique="basic">
        <Texture name="kdMap" file="steel.png"/>
        <Vector name="kdColor" value="0.85 0.42 0.24 1"/>
      </Material>
      <Material technique="basic"><Texture name="kdMap" file="canopy.png"/></Material>
    </Role>
  </ShadedMesh>

  <!-- The last material also serves the submeshes after it. -->
  <ShadedMesh name="mirrorShip" mesh="ship">
    <Role name="basic">
      <Material technique="envMapped"><CubeTexture name="envMap" file="sky.dds"/></Material>
    </Role>
  </ShadedMesh>

  <!-- Hologram is a material in looks.material. -->
  <ShadedMesh name="ghostShip" mesh="ship">
    <Role name="basic">
      <Material technique="Hologram">
        <Vector name="glow" value="0.2 1 0.7"/>
        <FloatVariable name="linesPerUnit" value="14"/>
      </Material>
    </Role>
  </ShadedMesh>

  <Group>
    <Entity name="mirror" shadedMesh="mirrorShip" position="0 0 2"/>
    <Entity name="gold" shadedMesh="goldShip" position="-3.6 0 0"/>
    <Entity name="copper" shadedMesh="copperShip" position="3.6 0 0"/>
    <Entity name="racer" shadedMesh="racer" position="0 0.9 -2.6"/>
    <Entity name="ghost" shadedMesh="ghostShip" position="-7 0 -2"/>
    <Group>
      <Entity name="escort1" shadedMesh="ship" position="-6 2.2 -6.5"/>
      <Entity name="escort2" shadedMesh="ship" position="-2 2.2 -7"/>
      <Entity name="escort3" shadedMesh="ship" position="2 2.2 -7"/>
    </Group>
  </Group>

  <!-- Light falls off with the square of the distance, so those that are far away are strong. -->
  <Spotlight name="sun" pos="55 62 52" power="9000 8300 7200"/>
  <Spotlight name="sky" pos="-70 60 30" power="3200 3800 4800"/>
  <Spotlight name="clouds" pos="20 -70 70" power="3600 3400 3800"/>
  <Spotlight name="haze" pos="0 10 -100" power="5000 4400 4400"/>
  <Spotlight name="headlight" owner="racer" pos="0 0 1.7" dir="-1 -0.3 0.3" power="3 3 3" focus="8"/>

  <FreeCamera position="4.2 3.1 7.6" lookAt="-0.6 0.3 -0.6" fov="0.8" front="0.1"/>
  <Camera name="chase" owner="racer" eye="0 1.5 -3.6" lookAt="0 0 3" fov="1"/>
  <Background file="sky.dds"/>
</level>
