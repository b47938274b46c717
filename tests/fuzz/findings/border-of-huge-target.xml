<Graph>
  <FlatTexture id="t" sizeX="4294967295"/><FrameBuffer id="f" colorTextureId="t"/><View id="v" frameBufferId="f"/>
  <Camera viewId="v" fieldOfViewX="1" fieldOfViewY="1" enableBorderMask="yes"/>
</Graph>
