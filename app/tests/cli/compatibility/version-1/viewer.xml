<?xml version="1.0" encoding="UTF-8"?>
<ViewerConfig value="" version="0.01 ">
  <config name="Panels" value="" version="0.01 ">
    <config name="Nodes" value="FALSE"/>
    <config name="Inspector" value="TRUE"/>
    <config name="Playback" value="TRUE"/>
    <config name="Statistics" value="FALSE"/>
  </config>
  <config name="Camera" value="Scene"/>
  <config name="Overlays" value="" version="0.01 ">
    <config name="Wireframe" value="FALSE"/>
    <config name="Bounds" value="FALSE"/>
    <config name="Skeleton" value="FALSE"/>
  </config>
  <config name="Options" value="" version="0.01 ">
    <config name="Move Speed" value="1"/>
    <config name="Turn Speed" value="1"/>
    <config name="VSync" value="TRUE"/>
    <config name="Screenshots" value="" version="0.01 ">
      <config name="Folder" value=""/>
      <config name="Scale" value="1"/>
    </config>
  </config>
</ViewerConfig>
