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
    pub(super) targets: Targets,
}

#[derive(Clone, Copy)]
pub(super) struct Targets {
    /// The fastest peer's time over ours.
    pub(super) lead: f64,
    /// The same on a real GPU.
    pub(super) lead_on_gpu: f64,
    /// Bevy's peak memory over ours.
    pub(super) thrift: f64,
}

pub(super) struct Peer {
    pub(super) name: &'static str,
    pub(super) variants: &'static [&'static str],
}

impl Peer {
    /// The others update on one thread, and that time counts at every thread count.
    pub(super) fn has_threads(&self) -> bool {
        [BEVY, LIMIT].contains(&self.name)
    }
}

pub(super) const BEVY: &str = "bevy";
/// Bare loops. It is a yardstick, and never counts as the fastest peer.
pub(super) const LIMIT: &str = "limit";
pub(super) const PEER_NAMES: [&str; 3] = [BEVY, "osg", "ogre"];

const OSG: Peer = Peer { name: "osg", variants: &["default"] };
const OGRE: Peer = Peer { name: "ogre", variants: &["nodes", "scene"] };
const WIDE: Peer = Peer { name: LIMIT, variants: &["wide"] };
const TRANSFORMS: Peer = Peer { name: BEVY, variants: &["untracked", "tracked"] };
const ANIMATED_TREES: &[Peer] = &[Peer { name: BEVY, variants: &["fused", "even", "gltf"] }, OSG, OGRE, WIDE];
const CROWD: &[Peer] = &[Peer { name: BEVY, variants: &["fused", "even", "gltf"] }, OSG];
const CUBES: &[Peer] = &[Peer { name: BEVY, variants: &["cpu-cull", "gpu-cull", "direct"] }];
const STARTUP: &[Peer] = &[Peer { name: BEVY, variants: &["blocking", "background"] }];

type Arguments = &'static [&'static str];

const fn targets(lead: f64, thrift: f64) -> Targets {
    Targets { lead, lead_on_gpu: lead, thrift }
}

const DRAWING: Targets = Targets { lead_on_gpu: 3.0, ..targets(1.1, 2.0) };

const fn sum(arguments: Arguments, checksum: f64, peers: &'static [Peer], targets: Targets) -> Case {
    Case { name: arguments[0], arguments, scales: true, checksum, tolerance: 2e-6, peers, targets }
}

const fn picture(
    name: &'static str,
    arguments: Arguments,
    pixels: u32,
    peers: &'static [Peer],
    targets: Targets,
) -> Case {
    Case { name, arguments, scales: false, checksum: pixels as f64, tolerance: 5e-4, peers, targets }
}

pub(super) const CASES: &[Case] = &[
    sum(&["hierarchy", "--frames", "100"], 688_614.16, &[TRANSFORMS, OSG, OGRE, WIDE], targets(10.0, 2.0)),
    sum(&["sparse", "--frames", "100"], 906_247.351, &[TRANSFORMS, OSG, OGRE], targets(10.0, 2.0)),
    sum(&["keyframes", "--frames", "100"], 715_996.193, ANIMATED_TREES, targets(15.0, 3.0)),
    sum(&["crowd", "--frames", "100"], 317_874.482, CROWD, targets(20.0, 2.0)),
    picture("cubes", &["cubes", "--frames", "20"], 279_149, CUBES, DRAWING),
    picture("cubes --moving", &["cubes", "--moving", "--frames", "20"], 279_089, CUBES, DRAWING),
    picture("startup", &["startup"], 83_197, STARTUP, targets(5.0, 2.0)),
];
