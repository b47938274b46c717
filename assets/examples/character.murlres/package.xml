<Package id="character">
  <Resource id="puppet" fileName="puppet.x"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
