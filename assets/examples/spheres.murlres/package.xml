<Package id="spheres">
  <Resource id="dusk" fileName="dusk.hdr"/>
  <Resource id="tile" fileName="tile_normal.png"/>
  <Resource id="turn" fileName="turn.xml"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
