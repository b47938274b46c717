<?xml version="1.0"?>
<!-- A toy theatre. Copy this folder, change something, and play it with `kulisse view FOLDER`. -->
<Package id="demo">
  <Resource id="stage" fileName="graphs/stage.xml"/>
  <Resource id="scenery" fileName="graphs/scenery.xml"/>
  <Resource id="dancer" fileName="graphs/dancer.xml"/>
  <Resource id="curtains" fileName="graphs/curtains.xml"/>

  <Resource id="sway" fileName="animations/sway.xml"/>
  <Resource id="daylight" fileName="animations/daylight.xml"/>
  <Resource id="rise" fileName="animations/rise.xml"/>
  <Resource id="circle" fileName="animations/circle.xml"/>
  <Resource id="hop" fileName="animations/hop.xml"/>
  <Resource id="open" fileName="animations/open.xml"/>

  <Resource id="sky" fileName="images/sky.webp"/>
  <Resource id="sun" fileName="images/sun.webp"/>
  <Resource id="moon" fileName="images/moon.webp"/>
  <Resource id="hills" fileName="images/hills.webp"/>
  <Resource id="boards" fileName="images/boards.webp"/>
  <Resource id="block" fileName="images/block.webp"/>
  <Resource id="spot" fileName="images/spot.webp"/>
  <Resource id="curtain" fileName="images/curtain.webp"/>
  <Resource id="valance" fileName="images/valance.webp"/>

  <Resource id="chime" fileName="sounds/chime.ogg"/>

  <!-- Only instances put nodes into the scene. This graph brings in the others. -->
  <Instance graphResourceId="stage"/>
</Package>
