<Package id="hello">
  <Resource id="spin" fileName="spin.xml"/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
