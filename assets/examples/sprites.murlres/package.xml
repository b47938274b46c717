<Package id="sprites">
  <Resource id="sheet" fileName="sheet.png"/>
  <Resource id="cells" fileName="cells.xml"/>
  <Resource id="flap" fileName="flap.xml"/>
  <Resource id="drift" fileName="drift.xml"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
