<Package id="menu">
  <Resource id="frames" fileName="frames.png"/>
  <Resource id="cells" fileName="cells.xml"/>
  <Text id="story" value="The house lights dim. Somewhere behind the painted hills a stagehand is waiting for your word."/>
  <Resource id="main" fileName="main.xml"/>
  <Instance graphResourceId="main"/>
</Package>
