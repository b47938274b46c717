//! The tags of the dialect that are not implemented. Each loads as a group with a transform.

use kulisse_resource::{Code, Diagnostic};

const RARE: &str = "ResetTransform CloneTransform ReferenceTransform Anchor AnchorState \
    AnchorStateCopy BoneStateCopy CameraStateCopy CullerStateCopy IslandStateCopy LightStateCopy ListenerStateCopy \
    MaterialStateCopy ParametersStateCopy SurfaceStateCopy TextureStateCopy TimelineStateCopy \
    MultiMaterial MultiTimeline MultiParameters MultiTexture MultiLight MultiCamera \
    GenericParameters GenericParameter GenericParameterGroup ShaderParameter ShaderParameterGroup \
    ConstantBufferParameters ConstantBufferParameter ConstantBufferParameterGroup \
    GenericGeometry TextTexture HeightField Bone BoneState \
    ShadowCamera ResourceShadowGeometry Culler CullerState ResourceMeshCuller \
    Clip ClipSequencer ClipTransition Variable VideoSource VideoSequence \
    Island IslandState Body CubeCollider SphereCollider PlaneCollider ResourceMeshCollider Surface SurfaceState \
    Contact Field Spring BallJoint HingeJoint Comment";

/// The bare form of such a tag, and the warning for it.
pub(super) fn find(tag: &str) -> Option<(&'static str, Diagnostic)> {
    let bare = ["Murl::Graph::", "Graph::"].iter().find_map(|prefix| tag.strip_prefix(prefix)).unwrap_or(tag);
    let known = RARE.split(' ').find(|known| *known == bare)?;
    let message = format!("<{known}> is a rare node that Kulisse does not implement, so each loads as a plain group");
    Some((known, Diagnostic::warning(Code::UNSUPPORTED, message)))
}
