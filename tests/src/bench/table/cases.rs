//! What the table runs, and what each run must compute.

/// One workload at the length that the table runs it for.
pub(super) struct Case {
    pub(super) name: &'static str,
    pub(super) arguments: &'static [&'static str],
    /// Whether it also runs on a single thread.
    pub(super) scales: bool,
    /// From the peers' reference, which computes in double precision and finds covered pixels by casting rays.
    pub(super) checksum: f64,
    pub(super) tolerance: f64,
    pub(super) peers: &'static [Peer],
}

pub(super) struct Peer {
    pub(super) name: &'static str,
    pub(super) variants: &'static [&'static str],
}

impl Peer {
    /// The others update on one thread, and that time counts at every thread count.
    pub(super) fn has_threads(&self) -> bool {
        self.name == BEVY
    }
}

pub(super) const BEVY: &str = "bevy";
pub(super) const PEER_NAMES: [&str; 3] = [BEVY, "osg", "ogre"];

const OSG: Peer = Peer { name: "osg", variants: &["default"] };
const OGRE: Peer = Peer { name: "ogre", variants: &["nodes", "scene"] };
const MOVING_TREES: &[Peer] = &[Peer { name: BEVY, variants: &["untracked", "tracked"] }, OSG, OGRE];
const ANIMATED_TREES: &[Peer] = &[Peer { name: BEVY, variants: &["fused", "even", "gltf"] }, OSG, OGRE];
const CROWD: &[Peer] = &[Peer { name: BEVY, variants: &["fused", "even", "gltf"] }, OSG];
const CUBES: &[Peer] = &[Peer { name: BEVY, variants: &["cpu-cull", "gpu-cull", "direct"] }];
const STARTUP: &[Peer] = &[Peer { name: BEVY, variants: &["blocking", "background"] }];

const fn sum(name: &'static str, arguments: &'static [&'static str], checksum: f64, peers: &'static [Peer]) -> Case {
    Case { name, arguments, scales: true, checksum, tolerance: 2e-6, peers }
}

const fn picture(name: &'static str, arguments: &'static [&'static str], pixels: u32, peers: &'static [Peer]) -> Case {
    Case { name, arguments, scales: false, checksum: pixels as f64, tolerance: 5e-4, peers }
}

pub(super) const CASES: &[Case] = &[
    sum("hierarchy", &["hierarchy", "--frames", "100"], 688_614.16, MOVING_TREES),
    sum("sparse", &["sparse", "--frames", "100"], 906_247.351, MOVING_TREES),
    sum("keyframes", &["keyframes", "--frames", "100"], 715_996.193, ANIMATED_TREES),
    sum("crowd", &["crowd", "--frames", "100"], 317_874.482, CROWD),
    picture("cubes", &["cubes", "--frames", "20"], 279_149, CUBES),
    picture("cubes --moving", &["cubes", "--moving", "--frames", "20"], 279_089, CUBES),
    picture("startup", &["startup"], 83_197, STARTUP),
];
