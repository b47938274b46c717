xof 0303txt 0032
Frame Tür {
  FrameTransformMatrix { 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,0.25,0.0,1.0;; }
  Mesh {
    3;
    0.0;0.0;0.0;,
    0.25;0.0;0.0;,
    0.0;1.0;0.0;;
    1;
    3;0,1,2;;
    MeshMaterialList {
      1; 1; 0;;
      Material { 1.0;0.25;1.0;1.0;; 8.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;;
        TextureFilename { "art/grüne tile.png"; }
      }
    }
  }
}
