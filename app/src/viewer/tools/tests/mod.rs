#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod bench;
mod cameras;
mod inspector;
mod overlays;
mod playback;
mod tree;

/// A hand at X = 2 that carries a triangle. `Lift` raises it by 3 in 30 frames, and `Walk` moves the hips 6 to the right.
const PUPPET: (&str, &str) = (
    "puppet.x",
    r#"xof 0303txt 0032
    AnimTicksPerSecond { 10; }
    Frame Hips { Frame Hand { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; } } }
    Mesh Glove { 3; 2;0;0;, 2;1;0;, 3;0;0;; 1; 3;0,1,2;;
      SkinWeights { "Hips"; 1; 1; 1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
      SkinWeights { "Hand"; 2; 0,2; 1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, -2,0,0,1;; } }
    AnimationSet Lift { Animation { {Hand} AnimationKey { 2; 2; 0;3;2,0,0;;, 30;3;2,3,0;;; } } }
    AnimationSet Walk { Animation { {Hips} AnimationKey { 2; 2; 0;3;0,0,0;;, 30;3;6,0,0;;; } } }"#,
);
