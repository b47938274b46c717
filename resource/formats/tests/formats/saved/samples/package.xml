<Package id="hall">
  <Resource id="tile" fileName="art/grüne tile.png"/>
  <Package id="annex" fileName="art/annex"/>
  <Text id="sign" value="Tür"/>
  <Instance graphResourceId="annex:room"/>
</Package>
