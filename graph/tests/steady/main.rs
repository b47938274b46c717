//! Steady frames allocate nothing, on any thread. This test has a process to itself, so that it can count them all.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod outputs;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kulisse_animation::InstructionSet;
use kulisse_graph::glam::{Quat, Vec2, Vec3};
use kulisse_graph::{NodeBuilder, Scene, SceneOptions, Selection};
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{File, LoadContext, Loaders, Sound};
use outputs::{Mute, Screen};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes to the system's allocator as it is. The provided `realloc` goes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const THREADS: usize = 3;
const CUBES: usize = 40_000;
/// One loop of the timeline, after which nothing happens for the first time but that the camera turns further.
const WARM_UP: usize = 40;

const KEYS: &str = r#"<Animation>
    <RotationKey/><RotationKey time="0.5" angleY="360deg"/>
    <DiffuseColorKey color="1, 0, 0"/><DiffuseColorKey time="0.5" color="0, 0, 1"/>
    <VolumeKey value="1"/><VolumeKey time="0.5" value="0"/>
    <IndexKey value="0"/><IndexKey time="0.5" value="3"/>
</Animation>"#;

const BLINK: &str = r#"<Animation><VisibleKey value="yes"/><VisibleKey time="0.2" value="no"/></Animation>"#;

const ATLAS: &str = r#"<Atlas><Rectangle/><Rectangle coordSizeX="5" texCoordSizeX="2"/></Atlas>"#;

const GRAPH: &str = r#"<Graph>
    <View id="view"/><Camera id="camera" viewId="view" fieldOfViewX="2"/><CameraState cameraId="camera"/>
    <CameraTransform id="eye" cameraId="camera"/>
    <Light id="sun" type="DIRECTIONAL" castShadows="yes"/><LightState lightId="sun"/><LightTransform lightId="sun" @/>
    <FixedProgram id="program" coloringEnabled="yes"/>
    <Material id="opaque" programId="program"/><MaterialState materialId="opaque"/>
    <Material id="glass" programId="program" depthBufferMode="NONE"/><MaterialState materialId="glass" slot="1"/>
    <Material id="tinted" programId="program" depthBufferMode="READ_ONLY"/><MaterialState materialId="tinted" slot="2"/>
    <AudioSource id="source" audioResourceId="sound"/>
    <Timeline id="clock" endTime="0.5" numberOfLoops="-1" startOnActivate="yes">
        <Listener><AudioSequence audioSourceIds="source" bus="music" posX="2" @/></Listener>
        <Node controller.animationResourceId="blink"><LayerState index="1"/><PlaneGeometry posZ="-3"/></Node>
        <LayerState/>
        <Switch @>
            <CubeGeometry posZ="-3"/>
            <Material programId="program" clearDepthBuffer="yes"><PlaneGeometry posZ="-3" @/></Material>
            <FixedParameters @><PlaneGeometry posZ="-3" materialSlot="1"/></FixedParameters>
        </Switch>
        <Switch id="flipped"><CubeGeometry posX="3"/><PlaneGeometry posX="3"/></Switch>
        <Shader id="shader" shaderResourceId="probe"/><ShaderProgram id="own" shaderId="shader"/>
        <FlatTexture id="drawn"/><FrameBuffer id="buffer" colorTextureId="drawn"/><View id="inner" frameBufferId="buffer"/>
        <Camera viewId="inner" fieldOfViewX="2">
            <Material programId="own"><CubeGeometry posZ="-3"/><CubeGeometry posZ="-4" @/></Material>
        </Camera>
        <PbrMaterial @><SphereGeometry posZ="-3"/></PbrMaterial>
        <PbrProgram id="pbr"/><Material programId="pbr"><CubeGeometry posY="-9" scaleFactorX="300" scaleFactorZ="300"/></Material>
        <Template id="lamp"><Namespace>
            <Light id="it" range="30" @/><LightTransform lightId="it" posZ="-40" @/>
        </Namespace></Template>
        <Instance templateId="lamp" replications="50"/>
        <Light id="bulb" castShadows="yes" range="25"/><Transform @><LightTransform lightId="bulb" posY="9" posZ="-50"/></Transform>
        <FixedParameters id="crowd" @/>
        <Template id="puppet">
      <Model modelResourceId="puppet" autoplay="yes" timeScale="4" posZ="-90" lodDistance="99" rootMotionJoint="Hips">
        <Attachment joint="Hand"><Model modelResourceId="puppet" clip="Lift"/></Attachment>
        <Model modelResourceId="puppet" sharesSkeleton="yes"/><ClipEvent name="step"/>
      </Model>
    </Template>
    <Instance templateId="puppet" replications="30"/>
    <Overlay>
            <Aligner anchor="CENTER">
                <Button sizeX="99" sizeY="99"><TextGeometry text="steady" @/></Button>
                <PlaneSequenceGeometry atlasResourceId="atlas" @/>
            </Aligner>
        </Overlay>
        <LightTransform lightId="sun" lookAtId="flipped" followId="eye" posY="3" damping="0.2"/>
    </Timeline>
</Graph>"#;

fn scene(instruction_set: InstructionSet) -> Scene {
    let mut options = SceneOptions::default().with_threads(THREADS);
    options.instruction_set = instruction_set;
    let mut scene = Scene::with_options(options);
    let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
    kulisse_formats::register(&mut loaders);
    let graph = GRAPH.replace('@', r#"controller.animationResourceId="keys""#);
    for (id, xml) in [
        ("keys", KEYS),
        ("blink", BLINK),
        ("atlas", ATLAS),
        ("puppet", include_str!("../scene/puppet.x")),
        ("probe", include_str!("../scene/probe.wgsl")),
        ("graph", &graph),
    ] {
        let resource = LoadContext::new(&loaders, &vfs).load(&File::new(id, xml.to_owned())).unwrap();
        scene.library_mut().insert_resource(id, resource);
    }
    scene.library_mut().insert("sound", Sound::mono("sound", 1, [0.0; 8]).unwrap());
    scene.spawn(scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", "graph")).unwrap();
    scene.move_pointer(Some(Vec2::splat(128.0)));
    scene
}

/// The scene's workers that have started.
#[cfg(target_os = "linux")]
fn workers() -> usize {
    let name = |task: std::fs::DirEntry| std::fs::read_to_string(task.path().join("comm")).unwrap_or_default();
    std::fs::read_dir("/proc/self/task")
        .unwrap()
        .flatten()
        .map(name)
        .filter(|name| name.starts_with("kulisse-"))
        .count()
}

#[test]
fn two_hundred_threaded_frames_allocate_nothing() {
    InstructionSet::available().into_iter().map(scene).for_each(play);
}

fn play(mut scene: Scene) {
    let [crowd, eye, flipped] = ["crowd", "eye", "flipped"].map(|id| scene.find(id).unwrap());
    let holders: Vec<_> = (0..CUBES).map(|_| scene.spawn(crowd, &NodeBuilder::new("Transform")).unwrap()).collect();
    for (index, &holder) in holders.iter().enumerate() {
        let slot = if index % 10 == 0 { 1 + (index / 10 % 2) as u8 } else { 0 };
        let cube = NodeBuilder::new("CubeGeometry").with("materialSlot", slot);
        scene.spawn(holder, &cube.with("controller.animationResourceId", "keys")).unwrap();
    }
    assert!(scene.take_diagnostics().is_empty());

    let (mut screen, mut speaker) = (Screen::new(), Mute::default());
    let mut selection = Selection::new(&*holders);
    let mut frame = |number: usize| {
        // A spiral that grows denser, so that the camera sees ever more as it turns.
        let angle = |index: usize| -(index as f32 / CUBES as f32).sqrt() * 6.0;
        let place = |index: usize| {
            Quat::from_rotation_y(angle(index)) * Vec3::new(0.0, 0.0, -20.0 - ((index + number) % 97) as f32)
        };
        scene.set_translations_by(&mut selection, place).unwrap();
        scene.set_scales([(holders[number], Vec3::splat(2.0))]).unwrap();
        scene.set_rotation(eye, Quat::from_rotation_y(number as f32 * -0.02)).unwrap();
        scene.set_attribute(flipped, "index", (number % 2) as u8).unwrap();
        scene.update(1.0 / 60.0);
        scene.play_audio(&mut speaker).unwrap();
        scene.draw(&mut screen).unwrap()
    };
    let warm = (0..WARM_UP).map(&mut frame).fold(0, |most, report| most.max(report.instances));
    #[cfg(target_os = "linux")]
    assert!(workers() >= THREADS - 1);

    let before = ALLOCATIONS.load(Relaxed);
    let most = (WARM_UP..WARM_UP + 200).map(&mut frame).fold(0, |most, report| most.max(report.instances));
    assert_eq!(ALLOCATIONS.load(Relaxed) - before, 0);
    assert!(before > 0 && most > 2 * warm && most > 10_000, "{warm} instances, then {most}");
    assert!(speaker.voices >= 8 && speaker.volume_changes > 200);
}
