<?xml version="1.0"?>
<!-- All that the example `tumble` shows and plays. Its rules are in app/examples/tumble. -->
<Package id="tumble">
  <Resource id="arena" fileName="graphs/arena.xml"/>
  <Resource id="screens" fileName="graphs/screens.xml"/>

  <Resource id="aim" fileName="animations/aim.xml"/>
  <Resource id="crane" fileName="animations/crane.xml"/>
  <Resource id="hop" fileName="animations/hop.xml"/>
  <Resource id="rise" fileName="animations/rise.xml"/>
  <Resource id="scatter" fileName="animations/scatter.xml"/>
  <Resource id="spin" fileName="animations/spin.xml"/>

  <Resource id="ball" fileName="models/ball.glb"/>
  <Resource id="bully" fileName="models/bully.glb"/>
  <Resource id="jester" fileName="models/jester.glb"/>
  <Resource id="ring" fileName="models/ring.glb"/>
  <Resource id="star" fileName="models/star.glb"/>

  <Resource id="tent" fileName="images/tent.webp"/>
  <Resource id="sprites" fileName="images/sprites.webp"/>
  <Resource id="cells" fileName="images/sprites.xml"/>

  <Resource id="bump" fileName="sounds/bump.ogg"/>
  <Resource id="cheer" fileName="sounds/cheer.ogg"/>
  <Resource id="chime" fileName="sounds/chime.ogg"/>
  <Resource id="dash" fileName="sounds/dash.ogg"/>
  <Resource id="end" fileName="sounds/end.ogg"/>
  <Resource id="fall" fileName="sounds/fall.ogg"/>
  <Resource id="polka" fileName="sounds/polka.ogg"/>

  <Instance graphResourceId="arena"/>
  <Instance graphResourceId="screens"/>
</Package>
