//! Scenes written as XML, and what they draw.

mod random;
mod recorder;

use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, SceneOptions};
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{Diagnostic, Diagnostics, File, GraphDescription, Image, LoadContext, Loaders, Resource};
pub(crate) use random::Random;
pub(crate) use recorder::{Drawn, Event, Recorder, Shaded, ShadowMap, Shining};

/// A camera that sees 100 units each way from the origin, and a material that uses colours and textures.
pub(crate) const SETTING: &str = r#"<View id="view"/>
    <OrthographicCamera id="camera" viewId="view" fieldOfViewX="200" nearPlane="-100" farPlane="100"/>
    <CameraState cameraId="camera"/>
    <FixedProgram id="program" coloringEnabled="yes" textureUnit0Enabled="yes" textureUnit1Enabled="yes"/>
    <Material id="opaque" programId="program"/>
    <Material id="glass" programId="program" depthBufferMode="READ_ONLY" blendMode="ALPHA"/>
    <MaterialState materialId="opaque"/>"#;

pub(crate) fn parse(name: &str, xml: &str) -> Resource {
    let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
    kulisse_formats::register(&mut loaders);
    let mut context = LoadContext::new(&loaders, &vfs);
    let resource = context.load(&File::new(name, xml.to_owned())).unwrap();
    assert_eq!(summary(&context.take_diagnostics()), [""; 0]);
    resource
}

pub(crate) fn xml_of(graph: &GraphDescription) -> String {
    let mut text = Vec::new();
    kulisse_formats::write_graph(graph, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// One texel, which a [`Recorder`] knows by `mark`.
pub(crate) fn image(mark: u8) -> Image {
    Image::rgba8(1, 1, vec![mark; 4]).unwrap()
}

/// Each diagnostic as `line:column severity code`.
pub(crate) fn summary(diagnostics: &[Diagnostic]) -> Vec<String> {
    let line = |diagnostic: &Diagnostic| {
        let (line, column) = diagnostic.location().and_then(|place| place.line_and_column()).unwrap_or_default();
        format!("{line}:{column} {} {}", diagnostic.severity(), diagnostic.code())
    };
    diagnostics.iter().map(line).collect()
}

#[track_caller]
pub(crate) fn faults<T: std::fmt::Debug>(result: Result<T, SceneError>) -> Diagnostics {
    match result {
        Err(SceneError::Content(diagnostics)) => diagnostics,
        other => panic!("expected faults, got {other:?}"),
    }
}

#[track_caller]
pub(crate) fn assert_near(actual: impl Into<Vec3>, expected: [f32; 3]) {
    let actual = actual.into();
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}

/// A scene and its renderer.
pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) renderer: Recorder,
}

impl Stage {
    pub(crate) fn empty() -> Self {
        Self::with_options(SceneOptions::default())
    }

    pub(crate) fn with_options(options: SceneOptions) -> Self {
        Self { scene: Scene::with_options(options), renderer: Recorder::new(200, 200) }
    }

    /// The [`SETTING`], followed by `nodes`.
    #[track_caller]
    pub(crate) fn new(nodes: &str) -> Self {
        Self::empty().showing(nodes)
    }

    #[track_caller]
    pub(crate) fn showing(mut self, nodes: &str) -> Self {
        self.add(&format!("{SETTING}{nodes}"));
        self
    }

    /// Puts an XML file into the library.
    pub(crate) fn with(mut self, id: &str, xml: &str) -> Self {
        self.scene.library_mut().insert_resource(id, parse(&format!("{id}.xml"), xml));
        self
    }

    /// Spawns nodes, which begin on line 2 of `main.xml`.
    pub(crate) fn try_add(&mut self, nodes: &str) -> Result<NodeId, SceneError> {
        self.scene.library_mut().insert_resource("main", parse("main.xml", &format!("<Graph>\n{nodes}</Graph>")));
        self.scene.spawn(self.scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", "main"))
    }

    /// Spawns nodes that must not earn even a warning.
    #[track_caller]
    pub(crate) fn add(&mut self, nodes: &str) -> NodeId {
        let instance = self.try_add(nodes).unwrap();
        let warnings = self.scene.take_diagnostics();
        assert!(warnings.is_empty(), "{warnings}");
        instance
    }

    #[track_caller]
    pub(crate) fn node(&self, path: &str) -> NodeId {
        self.scene.find(path).unwrap()
    }

    #[track_caller]
    pub(crate) fn set(&mut self, path: &str, name: &str, value: &str) {
        self.scene.set_attribute(self.node(path), name, value).unwrap();
    }

    /// Where a node stands in the world after a tick of `seconds`.
    #[track_caller]
    pub(crate) fn position_after(&mut self, seconds: f64, path: &str) -> Vec3 {
        self.scene.update(seconds);
        self.scene.world_transform(self.node(path)).unwrap().translation.into()
    }

    pub(crate) fn draw(&mut self) -> Vec<Drawn> {
        self.scene.draw(&mut self.renderer).unwrap();
        self.renderer.drawn()
    }

    /// The X of everything that is drawn, in order: the tests tell geometry apart by it.
    pub(crate) fn xs(&mut self) -> Vec<f32> {
        self.draw().iter().map(|drawn| drawn.world.translation.x).collect()
    }

    /// The red of everything that is drawn, in order.
    pub(crate) fn reds(&mut self) -> Vec<f32> {
        self.draw().iter().map(|drawn| drawn.parameters.diffuse.r).collect()
    }
}
