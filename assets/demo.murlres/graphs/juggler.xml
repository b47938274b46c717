<?xml version="1.0"?>
<!-- One animation, two nodes: the first takes its position, and the ball its rotation. -->
<Graph>
  <Transform id="juggler" posY="1.6" posZ="1.1"
             controller.animationResourceId="roll" controller.animationKeys="POSITION_X" controller.looping="yes">
    <Model id="jester" modelResourceId="jester" clip="Juggle" autoplay="yes" posY="-0.5"/>
    <Model id="ball" modelResourceId="ball" posY="-1.05"
           controller.animationResourceId="roll" controller.animationKeys="ROTATION" controller.looping="yes"/>
  </Transform>
</Graph>
