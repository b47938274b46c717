use kulisse_render_vk::resource::Mesh;
use kulisse_render_vk::resource::glam::{Affine3A, Mat4, UVec2, Vec3};
use kulisse_render_vk::resource::render::*;
use kulisse_render_vk::{CacheLocation, Options, VulkanRenderer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.cache = CacheLocation::Off;
    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(8), &options)?;

    // The lower left half of clip space.
    let corners = vec![Vec3::new(-1.0, -1.0, 0.5), Vec3::new(1.0, -1.0, 0.5), Vec3::new(-1.0, 1.0, 0.5)];
    let mesh = renderer.create_mesh(&Mesh::new(corners, vec![0, 1, 2])?)?;
    let program = renderer.create_program(&Program::Fixed(FixedProgram::default()))?;

    let instances = [Instance { tint: [255, 0, 0, 255], ..Instance::new(Affine3A::IDENTITY) }];
    let draws = [Draw::new(program, mesh, 0..1)];
    let passes = [Pass::new(Camera::new(Affine3A::IDENTITY, Mat4::IDENTITY), 0..1)];
    let mut frame = Frame::new(Identity::unique());
    (frame.instances, frame.order, frame.draws, frame.passes) = (Table::new(&instances, &[]), &[0], &draws, &passes);
    renderer.render(&frame)?;

    let image = renderer.read_pixels()?;
    let pixel = |x: usize, y: usize| image.data().as_chunks::<4>().0[y * 8 + x];
    assert_eq!([pixel(1, 6), pixel(6, 1)], [[255, 0, 0, 255], [0, 0, 0, 255]]);
    Ok(())
}
