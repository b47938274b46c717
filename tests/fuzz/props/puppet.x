xof 0303txt 0032
AnimTicksPerSecond { 10; }
Frame Hips {
  Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;
    SkinWeights { "Hand"; 2; 0,1; 1,0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, -1,0,0,1;; } }
  Frame Hand { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; } }
}
AnimationSet Walk { Animation { {Hips} AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;4,0,0;;; } } }
