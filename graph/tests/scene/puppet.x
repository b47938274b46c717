xof 0303txt 0032
// The hips carry a rigid triangle. A skinned one lies at X = 10 and follows the hand, which stands 10 to their right.
AnimTicksPerSecond { 10; }
Frame Hips {
  Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;
    MeshMaterialList { 1; 1; 0;; Material { 0.25;0;0;1;; 0; 0;0;0;; 0;0;0;; } } }
  Frame Hand { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1;; } }
  Frame Tail { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, -3,0,0,1;; } }
}
Mesh Glove { 3; 10;0;0;, 10;0.25;0;, 10.25;0;0;; 1; 3;0,1,2;;
  SkinWeights { "Hand"; 3; 0,1,2; 1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, -10,0,0,1;; } }
AnimationSet Lift {
  Animation { {Hand} AnimationKey { 2; 2; 0;3;10,0,0;;, 10;3;10,40,0;;; } }
  Animation { {Tail} AnimationKey { 2; 2; 0;3;-3,0,0;;, 10;3;-3,8,0;;; } }
}
AnimationSet Walk { Animation { {Hips} AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;4,0,0;;; } } }
AnimationSet Flip { Animation { {Hand} AnimationKey { 1; 1; 0;3;-1,1,1;;; } } }
