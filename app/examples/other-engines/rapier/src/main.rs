//! Rapier drops crates onto a pile, and the nodes of a scene follow them.
//!
//!     cargo run -p with-rapier

use kulisse_graph::animation::Transform;
use kulisse_graph::glam::{Quat, Vec3};
use kulisse_graph::{NodeBuilder, Ray, Scene, Selection};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBody, RigidBodyBuilder, Vector};

const CRATES: u8 = 4;
const STEPS: u32 = 240;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut scene, mut world) = (Scene::new(), PhysicsWorld::new());
    let floor = RigidBodyBuilder::fixed().translation(Vector::NEG_Y);
    world.insert(floor, ColliderBuilder::cuboid(10.0, 1.0, 10.0));

    // A body and its node have the same index. Bodies stand in the world, so no node above theirs may move.
    let (mut bodies, mut nodes) = (Vec::new(), Selection::default());
    for number in (0..CRATES).map(f32::from) {
        let body = RigidBodyBuilder::dynamic().translation(Vector::Y * (1.0 + 1.25 * number));
        let (body, _) = world.insert(body.rotation(Vector::Y * 0.2 * number), ColliderBuilder::cuboid(0.5, 0.5, 0.5));
        bodies.push(body);
        nodes.nodes_mut().push(scene.spawn(scene.root(), &NodeBuilder::new("CubeGeometry"))?);
    }

    for _ in 0..STEPS {
        world.step();
        let simulated = &world.bodies;
        scene.set_transforms_by(&mut nodes, |index| transform_of(&simulated[bodies[index]]))?;
        scene.update(world.integration_parameters.dt.into());
        // A game would now call `scene.draw`.
    }

    for &node in nodes.nodes() {
        let (_, rotation, place) = scene.world_transform(node)?.to_scale_rotation_translation();
        println!("A crate rests at the height {:.2} and is turned by {:.2}", place.y, rotation.to_scaled_axis().y);
    }
    let top = scene.cast_ray(Ray::new(Vec3::Y * 10.0, Vec3::NEG_Y), |_| true).ok_or("the pile has fallen")?;
    println!("A ray from above meets the scene at the height {:.2}", top.point.y);
    Ok(())
}

/// Both are right-handed with Y up. Arrays bridge their versions of glam.
fn transform_of(body: &RigidBody) -> Transform {
    let (translation, rotation) = (body.translation().to_array(), body.rotation().to_array());
    Transform { translation: translation.into(), rotation: Quat::from_array(rotation), scale: Vec3::ONE }
}
