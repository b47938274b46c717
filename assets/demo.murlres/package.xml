<?xml version="1.0"?>
<!-- A toy theatre. Copy this folder, play it with `kulisse view FOLDER`, and change something. -->
<Package id="demo">
  <Resource id="theatre" fileName="graphs/theatre.xml"/>
  <Resource id="house" fileName="graphs/house.xml"/>
  <Resource id="juggler" fileName="graphs/juggler.xml"/>
  <Resource id="scenery" fileName="graphs/scenery.xml"/>
  <Resource id="sky" fileName="graphs/sky.xml"/>

  <Resource id="caption" fileName="animations/caption.xml"/>
  <Resource id="dangle" fileName="animations/dangle.xml"/>
  <Resource id="drift" fileName="animations/drift.xml"/>
  <Resource id="flap" fileName="animations/flap.xml"/>
  <Resource id="fly" fileName="animations/fly.xml"/>
  <Resource id="roll" fileName="animations/roll.xml"/>
  <Resource id="sway" fileName="animations/sway.xml"/>
  <Resource id="turn" fileName="animations/turn.xml"/>
  <Resource id="twinkle" fileName="animations/twinkle.xml"/>

  <Resource id="ball" fileName="models/ball.glb"/>
  <Resource id="cloud" fileName="models/cloud.glb"/>
  <Resource id="curtain" fileName="models/curtain.glb"/>
  <Resource id="hedge" fileName="models/hedge.glb"/>
  <Resource id="jester" fileName="models/jester.glb"/>
  <Resource id="land" fileName="models/land.glb"/>
  <Resource id="moon" fileName="models/moon.glb"/>
  <Resource id="proscenium" fileName="models/proscenium.glb"/>
  <Resource id="sails" fileName="models/sails.glb"/>
  <Resource id="star" fileName="models/star.glb"/>
  <Resource id="tree" fileName="models/tree.glb"/>

  <Resource id="boards" fileName="images/boards.webp"/>
  <Resource id="dusk" fileName="images/sky.webp"/>
  <Resource id="sprites" fileName="images/sprites.webp"/>
  <Resource id="cells" fileName="images/sprites.xml"/>

  <Resource id="waltz" fileName="sounds/waltz.ogg"/>

  <!-- Only instances put nodes into the scene. This graph brings in the others. -->
  <Instance graphResourceId="theatre"/>
</Package>
