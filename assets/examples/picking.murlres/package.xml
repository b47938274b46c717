<Package id="picking">
  <Resource id="sky_posx" fileName="sky_posx.png"/>
  <Resource id="sky_negx" fileName="sky_negx.png"/>
  <Resource id="sky_posy" fileName="sky_posy.png"/>
  <Resource id="sky_negy" fileName="sky_negy.png"/>
  <Resource id="sky_posz" fileName="sky_posz.png"/>
  <Resource id="sky_negz" fileName="sky_negz.png"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
