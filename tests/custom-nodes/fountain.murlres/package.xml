<Package id="fountain">
  <Resource id="embers" fileName="embers.palette"/>
  <Resource id="surge" fileName="surge.xml"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
