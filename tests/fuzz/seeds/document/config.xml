<Editor value="" version="0.01 ">
  <!-- Kept when it is saved. -->
  <config name="Brush" value="">
    <config name="Size" value="12"/>
    <configentry name="Title" value="Fish &amp; Chips&#10;"></configentry>
  </config>
</Editor>
