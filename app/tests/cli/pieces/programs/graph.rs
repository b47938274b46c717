use kulisse_graph::animation::Transform;
use kulisse_graph::glam::{UVec2, Vec3};
use kulisse_graph::resource::render::*;
use kulisse_graph::resource::{Image, Mesh};
use kulisse_graph::{NodeBuilder, Scene};

/// Notes where each object of a frame stands, and how many triangles it has.
struct Surveyor {
    identity: Identity,
    capabilities: Capabilities,
    free_queue: FreeQueue,
    meshes: Vec<Mesh>,
    seen: Vec<(Vec3, usize)>,
}

fn no_textures<T>() -> Result<T, RenderError> {
    Err(RenderError::Unsupported("this renderer has no textures".into()))
}

impl Renderer for Surveyor {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn size(&self) -> UVec2 {
        UVec2::splat(100)
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        self.meshes.push(mesh.clone());
        Ok(MeshId::new(self.meshes.len() as u32 - 1, 0))
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        self.meshes[id.index() as usize] = mesh.clone();
        Ok(())
    }

    fn free_mesh(&mut self, _: MeshId) {}

    fn create_texture(&mut self, _: &Image, _: &Texture) -> Result<TextureId, RenderError> {
        no_textures()
    }

    fn update_texture(&mut self, _: TextureId, _: &Image, _: &Texture) -> Result<(), RenderError> {
        no_textures()
    }

    fn create_target(&mut self, _: UVec2, _: TargetFormat, _: &Sampler) -> Result<TextureId, RenderError> {
        no_textures()
    }

    fn free_texture(&mut self, _: TextureId) {}

    fn create_program(&mut self, _: &Program) -> Result<ProgramId, RenderError> {
        Ok(ProgramId::new(0, 0))
    }

    fn free_program(&mut self, _: ProgramId) {}

    fn free_queue(&self) -> &FreeQueue {
        &self.free_queue
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        FreeQueue::drain(self);
        self.seen.clear();
        for draw in frame.draws {
            let triangles = self.meshes[draw.mesh.index() as usize].triangles().len();
            let rows = draw.instances.clone().map(|at| frame.instances.rows[frame.order[at as usize] as usize]);
            self.seen.extend(rows.map(|row| (row.world().translation.into(), triangles)));
        }
        Ok(Outcome::Drawn)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut scene, node) = (Scene::new(), NodeBuilder::new);
    let root = scene.root();
    let view = scene.spawn(root, &node("View"))?;
    let camera = scene.spawn(root, &node("Camera").with("viewId", view).with("verticalAngle", "60deg"))?;
    scene.spawn(root, &node("CameraTransform").with("cameraId", camera).with("posZ", "10"))?;
    scene.spawn(root, &node("CameraState").with("cameraId", camera))?;
    let program = scene.spawn(root, &node("FixedProgram"))?;
    let material = scene.spawn(root, &node("Material").with("programId", program))?;
    let cart = scene.spawn(material, &node("Transform").child(node("CubeGeometry").with("posY", "1")))?;

    let (capabilities, free_queue, meshes, seen) = Default::default();
    let mut renderer = Surveyor { identity: Identity::unique(), capabilities, free_queue, meshes, seen };
    for (x, in_view) in [(2.0, &[(Vec3::new(2.0, 1.0, 0.0), 12)][..]), (100.0, &[])] {
        scene.set_transform(cart, Transform::from_translation(Vec3::X * x))?;
        scene.update(1.0 / 60.0);
        scene.draw(&mut renderer)?;
        assert_eq!(renderer.seen, in_view);
    }
    Ok(())
}
