<?xml version="1.0"?>
<!-- Flats of cut paper, one behind the other. As in any theatre, most of their light is painted on: only the hedge is lit. -->
<Graph>
  <Model id="left_wing" modelResourceId="tree" posX="-4.9" posZ="-0.9"/>
  <Model id="right_wing" modelResourceId="tree" posX="5.2" posZ="-1.4" scaleFactorX="-1"/>
  <Model id="hedge" modelResourceId="hedge" posZ="-2.4" castShadows="no"/>
  <Model id="sails" modelResourceId="sails" posX="3.7" posY="2.05" posZ="-2.95" controller.animationResourceId="turn"/>
  <Model id="land" modelResourceId="land" castShadows="no"/>
</Graph>
