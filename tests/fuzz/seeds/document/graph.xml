<Graph xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" size="2">
  <Graph::Namespace id="stage"><![CDATA[]]>
    <Graph::Transform id='door' posX="{size}" controller.timeScale="2"/>
  </Graph::Namespace>
</Graph>
