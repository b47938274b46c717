//! The viewer's settings. The toolbar is generated from their declaration.

use kulisse_resource::config::{Config, ConfigError, ConfigNode, Hint};

use super::tools::{CameraMode, ToolSettings};

const VERSION: &str = "0.01 ";
const CAMERAS: [(CameraMode, &str); 3] =
    [(CameraMode::Scene, "Scene"), (CameraMode::Orbit, "Orbit"), (CameraMode::Fly, "Fly")];

pub(super) fn declare() -> Config {
    let group =
        |name, children: Vec<_>| children.into_iter().fold(ConfigNode::group(name, VERSION), ConfigNode::with_child);
    let speed = |name| ConfigNode::new(name, 1.0).with_hint(Hint::Range(0.1..=10.0));
    let switch = ConfigNode::new::<bool>;
    let screenshots = vec![
        ConfigNode::text("Folder", "").with_hint(Hint::Folder),
        ConfigNode::new("Scale", 1).with_hint(Hint::whole_number(1.0..=4.0)),
    ];
    Config::new(group(
        "ViewerConfig",
        vec![
            group(
                "Panels",
                vec![
                    switch("Nodes", true),
                    switch("Inspector", true),
                    switch("Playback", true),
                    switch("Statistics", false),
                ],
            ),
            ConfigNode::text("Camera", "Scene").with_hint(Hint::labels(&CAMERAS.map(|(_, label)| label))),
            group("Overlays", vec![switch("Wireframe", false), switch("Bounds", false), switch("Skeleton", false)]),
            group(
                "Options",
                vec![
                    speed("Move Speed"),
                    speed("Turn Speed"),
                    switch("VSync", true),
                    group("Screenshots", screenshots),
                ],
            ),
        ],
    ))
}

pub(super) struct Preferences {
    pub(super) tools: ToolSettings,
    pub(super) has_nodes: bool,
    pub(super) has_inspector: bool,
    pub(super) has_playback: bool,
    pub(super) has_statistics: bool,
    pub(super) vsync: bool,
    pub(super) screenshot_folder: String,
    pub(super) screenshot_scale: u32,
}

impl Preferences {
    pub(super) fn of(config: &Config) -> Result<Self, ConfigError> {
        Ok(Self {
            tools: ToolSettings {
                camera: CAMERAS[config.choice(&["Camera"])?].0,
                move_speed: config.get(&["Options", "Move Speed"])?,
                turn_speed: config.get(&["Options", "Turn Speed"])?,
                wireframe: config.get(&["Overlays", "Wireframe"])?,
                bounds: config.get(&["Overlays", "Bounds"])?,
                skeleton: config.get(&["Overlays", "Skeleton"])?,
            },
            has_nodes: config.get(&["Panels", "Nodes"])?,
            has_inspector: config.get(&["Panels", "Inspector"])?,
            has_playback: config.get(&["Panels", "Playback"])?,
            has_statistics: config.get(&["Panels", "Statistics"])?,
            vsync: config.get(&["Options", "VSync"])?,
            screenshot_folder: config.get(&["Options", "Screenshots", "Folder"])?,
            screenshot_scale: config.get(&["Options", "Screenshots", "Scale"])?,
        })
    }
}

pub(super) fn set_camera(config: &mut Config, mode: CameraMode) -> Result<(), ConfigError> {
    config.set(&["Camera"], CAMERAS.iter().take_while(|(known, _)| *known != mode).count() as u32)
}
