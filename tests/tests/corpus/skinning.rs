//! Poses of real characters, against a skinning in double precision that shares no arithmetic with the engine.

use kulisse_animation::{Animator, KeyCurve, KeyValue, Keys, SkeletalClip};
use kulisse_formats::{ExportOptions, export_model};
use kulisse_resource::glam::{Affine3A, Vec3};
use kulisse_resource::render::Capabilities;
use kulisse_resource::{File, Model};

use crate::files;
use crate::models::{OGRE, expectations, load};

/// Three rows.
type Matrix = [[f64; 4]; 3];

fn apply(matrix: &Matrix, [x, y, z]: [f64; 3], w: f64) -> [f64; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z + row[3] * w)
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let columns = [0, 1, 2, 3].map(|column| apply(a, b.map(|row| row[column]), f64::from(column == 3)));
    [0, 1, 2].map(|row| columns.map(|column| column[row]))
}

/// Between keys of four components, a rotation goes along its shorter arc.
fn sample<T: KeyValue, const N: usize>(
    keys: Option<&Keys<T>>,
    rest: T,
    time: f64,
    parts: fn(&T) -> [f32; N],
) -> [f64; N] {
    let Some(keys) = keys else { return parts(&rest).map(f64::from) };
    let (times, width) = (keys.times(), keys.curve().values_per_key());
    let value = |key: usize, part: usize| parts(&keys.values()[key * width + part]).map(f64::from);
    let next = times.iter().position(|&key| f64::from(key) > time).unwrap_or(times.len());
    if next == 0 || next == times.len() || keys.curve() == KeyCurve::Step {
        return value(next.saturating_sub(1), width / 2);
    }
    let span = f64::from(times[next]) - f64::from(times[next - 1]);
    let (x, from, to) =
        ((time - f64::from(times[next - 1])) / span, value(next - 1, width / 2), value(next, width / 2));
    let cosine: f64 = from.iter().zip(to).map(|(a, b)| a * b).sum();
    let angle = cosine.abs().min(1.0).acos().max(1e-9);
    std::array::from_fn(|at| match keys.curve() {
        KeyCurve::Cubic => {
            let (leaving, arriving) = (value(next - 1, 2)[at] * span, value(next, 0)[at] * span);
            let (square, cube) = (x * x, x * x * x);
            (2.0 * cube - 3.0 * square + 1.0) * from[at]
                + (cube - 2.0 * square + x) * leaving
                + (3.0 * square - 2.0 * cube) * to[at]
                + (cube - square) * arriving
        }
        _ if N == 4 => {
            (((1.0 - x) * angle).sin() * from[at] + (x * angle).sin() * to[at] * cosine.signum()) / angle.sin()
        }
        _ => from[at] + (to[at] - from[at]) * x,
    })
}

/// The corners of every triangle, part by part.
fn reference(model: &Model, clip: &SkeletalClip, time: f64) -> Vec<[f64; 3]> {
    let (mut nodes, mut morphs) = (Vec::<Matrix>::new(), Vec::new());
    for joint in model.skeleton().joints() {
        let tracks = || clip.tracks().iter().rev().filter(|tracks| tracks.joint == joint.name);
        let t = sample(tracks().find_map(|it| it.translation.as_ref()), joint.rest.translation, time, Vec3::to_array);
        let s = sample(tracks().find_map(|it| it.scale.as_ref()), joint.rest.scale, time, Vec3::to_array);
        let [x, y, z, w] =
            sample(tracks().find_map(|it| it.rotation.as_ref()), joint.rest.rotation, time, |it| it.to_array());
        let k = 2.0 / (x * x + y * y + z * z + w * w);
        let local = [
            [(1.0 - k * (y * y + z * z)) * s[0], k * (x * y - z * w) * s[1], k * (x * z + y * w) * s[2], t[0]],
            [k * (x * y + z * w) * s[0], (1.0 - k * (x * x + z * z)) * s[1], k * (y * z - x * w) * s[2], t[1]],
            [k * (x * z - y * w) * s[0], k * (y * z + x * w) * s[1], (1.0 - k * (x * x + y * y)) * s[2], t[2]],
        ];
        nodes.push(joint.parent.map_or(local, |parent| product(&nodes[parent.index()], &local)));
        let weight = |(target, &rest)| {
            sample(tracks().find_map(|it| it.morph_weights.get::<usize>(target)?.as_ref()), rest, time, |it| [*it])[0]
        };
        morphs.push(Vec::from_iter(joint.morph_weights.iter().enumerate().map(weight)));
    }
    let mut corners = Vec::new();
    for (part, mesh) in model.parts.iter().map(|part| (part, &model.meshes[part.mesh])) {
        for vertex in mesh.indices().iter().map(|&vertex| vertex as usize) {
            let targets = || mesh.morph_targets().iter().zip(&morphs[part.node.index()]);
            let morphed = [0, 1, 2].map(|axis| {
                f64::from(mesh.positions()[vertex][axis])
                    + targets().map(|(it, weight)| f64::from(it.positions[vertex][axis]) * weight).sum::<f64>()
            });
            let skinned = mesh.influences().map(|all| {
                all[vertex].iter().fold([0.0; 3], |sum, (bone, weight)| {
                    let bone = part.bones[usize::from(bone)];
                    let columns = bone.inverse_bind.to_cols_array_2d();
                    let bound = apply(&[0, 1, 2].map(|row| columns.map(|column| column[row].into())), morphed, 1.0);
                    let moved = apply(&nodes[bone.joint.index()], bound, 1.0);
                    [0, 1, 2].map(|axis| sum[axis] + moved[axis] * f64::from(weight))
                })
            });
            corners.push(skinned.unwrap_or_else(|| apply(&nodes[part.node.index()], morphed, 1.0)));
        }
    }
    corners
}

/// The engine's corners. Each must lie within the box by which its part is culled.
fn posed(model: &Model, clip: usize, time: f64) -> Vec<Vec3> {
    let (mut animator, skeleton) = (Animator::new(model.rig.clone()), model.skeleton());
    let (mut nodes, mut weights) =
        (vec![Affine3A::ZERO; skeleton.joints().len()], vec![0.0; skeleton.morph_weight_count()]);
    animator.play(clip).unwrap().once().seek(time);
    animator.matrices(&mut nodes);
    animator.morph_weights(&mut weights);
    let mut corners = Vec::new();
    for (part, stored) in model.parts.iter().map(|part| (part, &model.meshes[part.mesh])) {
        let mesh = model.posed(part, &nodes, &weights).unwrap();
        let outer = stored
            .posed_bounds(&Vec::from_iter(part.palette(&nodes)), &weights[skeleton.morph_weight_range(part.node)]);
        assert!(outer.union(mesh.bounds()).half_size().length() <= outer.half_size().length() * 1.0001 + 1e-6);
        corners.extend(
            stored
                .indices()
                .iter()
                .map(|&vertex| part.matrix(&nodes).transform_point3(mesh.positions()[vertex as usize])),
        );
    }
    corners
}

fn animated() -> impl Iterator<Item = (String, std::sync::Arc<Model>)> {
    let files = expectations().into_iter().map(|(file, _)| file).chain(OGRE.map(|(file, _)| format!("ogre/{file}")));
    files.map(|file| (file.clone(), load(&file).0)).filter(|(_, model)| !model.rig.clips().is_empty())
}

fn exported(model: &Model, edit: impl FnOnce(&mut ExportOptions)) -> Model {
    let (mut options, mut bytes) = (ExportOptions::default(), Vec::new());
    edit(&mut options);
    export_model(model, &options, &mut bytes).unwrap();
    files::with_context(&Capabilities::default(), |context| context.load(&File::new("model", bytes)))
        .unwrap()
        .get::<Model>()
        .unwrap()
        .clone()
}

/// For each corner of `split`, its place among those of `whole`. Triangles are told apart by their stored vertices.
fn places(split: &Model, whole: &Model) -> Vec<usize> {
    let sorted = |model: &Model| {
        let keys = model.parts.iter().flat_map(|part| {
            let mesh = &model.meshes[part.mesh];
            let vertex = move |vertex: u32| {
                let bones = mesh.influences().into_iter().flat_map(|all| all[vertex as usize].iter());
                let bones =
                    Vec::from_iter(bones.map(|(bone, weight)| (part.bones[usize::from(bone)].joint, weight.to_bits())));
                (mesh.positions()[vertex as usize].to_array().map(f32::to_bits), bones)
            };
            mesh.triangles().iter().map(move |triangle| (part.node, triangle.map(vertex)))
        });
        let mut all = Vec::from_iter(keys.zip(0..));
        all.sort();
        all
    };
    let mut places = vec![0; 3 * whole.triangle_count()];
    assert_eq!(split.triangle_count(), whole.triangle_count());
    for ((key, at), (same, from)) in sorted(split).into_iter().zip(sorted(whole)) {
        assert_eq!(key, same);
        (0..3).for_each(|corner| places[3 * at + corner] = 3 * from + corner);
    }
    places
}

corpus_tests! {
    fn posed_vertices_agree_with_double_precision_before_and_after_splitting() {
        let (mut models, mut splits) = (0, 0);
        for (file, model) in animated() {
            let split = exported(&model, |options| (options.bone_limit, options.is_lossless) = (12, true));
            assert!(split.parts.iter().all(|part| part.bones.len() <= 12) && split.skins == model.skins, "{file}");
            (models, splits) = (models + 1, splits + usize::from(split.parts.len() > model.parts.len()));
            let (places, tolerance) = (places(&split, &model), 4e-4 * model.bounds().unwrap().half_size().length());
            for (number, clip) in model.rig.clips().iter().enumerate() {
                for time in [0.0, 0.371, 1.0].map(|share| f64::from(clip.duration() * share)) {
                    let expected = Vec::from_iter(reference(&model, clip, time).into_iter().map(|it| Vec3::from(it.map(|it| it as f32))));
                    let before = posed(&model, number, time).into_iter().zip(0..);
                    let both = before.chain(posed(&split, number, time).into_iter().zip(places.iter().copied()));
                    let worst = both.map(|(corner, place)| corner.distance(expected[place])).fold(0.0, f32::max);
                    assert!(worst <= tolerance, "{file}, {} at {time}: {worst} is above {tolerance}", clip.name());
                }
            }
        }
        assert!(models >= 20 && splits >= 8, "{models} models, {splits} split");
    }

    fn packed_rotations_stay_within_028_degrees() {
        let mut worst = 0_f32;
        for (_, model) in animated() {
            let packed = exported(&model, |options| options.key_error = 0.0);
            let tracks = model.rig.clips().iter().zip(packed.rig.clips()).flat_map(|(a, b)| a.tracks().iter().zip(b.tracks()));
            for (full, packed) in tracks.filter_map(|(a, b)| a.rotation.as_ref().zip(b.rotation.as_ref())) {
                worst = full.times().iter().map(|&time| full.sample(time).apart(packed.sample(time))).fold(worst, f32::max);
            }
        }
        assert!((0.1..0.28).contains(&worst.to_degrees()), "{}", worst.to_degrees());
    }
}
