xof 0303txt 0032
template Vector { <3D82AB5E-62DA-11cf-AB39-0020AF71E433> FLOAT x; FLOAT y; FLOAT z; }
AnimTicksPerSecond { 10; }
Material Paint { 1;0.5;0;0.5;; 20; 1;1;1;; 0;0;0;; TextureFilename { "picture.png"; } }
Mesh Quad { <11111111-2222-3333-4444-555555555555>
  4; 0.0;0.0;0.0;, 0.0;1.0;0.0;, 1.0;1.0;0.0;, 1.5e0;0;-0.25;;
  2; 4;0,1,2,3;, 3;0,2,1;; // A quad and a triangle
  MeshNormals { 2; 0;0;1;, 0;0;-1;; 2; 4;0,0,0,0;, 3;1,1,1;; }
  MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;, 1;0;; }
  MeshVertexColors { 1; 2;1;0;0;1;;; }
  MeshMaterialList { 2; 2; 0,1;; {Paint}
    Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; EffectInstance { "a.fx"; EffectParamString { "diffuse"; "picture.png"; } } } }
  DeclData { 1; 15;0;5;1;; 4; 0,1,2,1006632960; }
  FVFData { 64; 4; 255,65280,0,1; }
  XSkinMeshHeader { 1; 1; 1; }
  SkinWeights { "Hand"; 3; 0,1,2; 1,0.5,0.25; 1,0,0,0, 0,1,0,0, 0,0,1,0, -2,0,0,1;; }
}
Frame Hand { FrameTransformMatrix { 1,0.5,0,0, 0,1,0,0, 0,0,-1,0, 2,0,0,1;; } }
Frame Hips { {Quad} {Hand} Frame { {Quad} } } # Twice
AnimationSet Wave {
  Animation { {Hand}
    AnimationKey { 0; 2; 0;4;1,0,0,0;;, 10;4;0.707,0.707,0,0;;; }
    AnimationKey { 1; 1; 0;3;1,2,1;;; }
    AnimationKey { 2; 2; 0;3;2,0,0;;, 10;3;2,4,0;;; } }
  Animation { {Hips} AnimationKey { 4; 1; 5;16;1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;;; } }
}
