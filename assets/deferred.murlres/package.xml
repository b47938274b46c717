<Package id="deferred">
  <Resource id="looks" fileName="looks.material"/>
  <Resource id="turn" fileName="turn.xml"/>
  <Resource id="court" fileName="court.xml"/>
  <Resource id="lamps" fileName="lamps.xml"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
