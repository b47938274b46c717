//! From the matrices of files to the transforms of nodes.

use kulisse_animation::Transform;
use kulisse_resource::glam::{Affine3A, Mat3, Quat, Vec3};

/// Axes whose cosine is below this count as square.
const LEAST_SHEAR: f32 = 1e-3;
const AXIS_PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// The nearest transform. A mirror becomes a negative scale along X, and a scale of 0 still leaves a rotation.
pub(super) fn decompose(matrix: Affine3A) -> Transform {
    let basis = Mat3::from(matrix.matrix3);
    let mut scale = Vec3::from([0, 1, 2].map(|axis| basis.col(axis).length()));
    if basis.determinant() < 0.0 {
        scale.x = -scale.x;
    }
    let known = [0, 1, 2].map(|axis| (basis.col(axis) / scale[axis]).try_normalize());
    let first = known.iter().position(Option::is_some).unwrap_or(0);
    let [a, b, c] = [0, 1, 2].map(|step| known[(first + step) % 3]);
    let a = a.unwrap_or(Vec3::X);
    let b = b.or(c.map(|c| c.cross(a))).and_then(|b| b.reject_from_normalized(a).try_normalize());
    let b = b.unwrap_or(if a == Vec3::X { Vec3::Y } else { a.any_orthonormal_vector() });
    let mut axes = [a, b, a.cross(b)];
    axes.rotate_right(first);
    Transform {
        translation: matrix.translation.into(),
        rotation: Quat::from_rotation_axes(axes[0], axes[1], axes[2]).normalize(),
        scale,
    }
}

/// For a matrix with shear, the outer and the inner of two transforms that make it.
pub(super) fn split_shear(matrix: Affine3A) -> Option<[Transform; 2]> {
    let (mut basis, mut turn) = (Mat3::from(matrix.matrix3), Mat3::IDENTITY);
    let cosine = |(i, j): (usize, usize)| basis.col(i).normalize_or_zero().dot(basis.col(j).normalize_or_zero()).abs();
    if AXIS_PAIRS.into_iter().all(|pair| cosine(pair) < LEAST_SHEAR) {
        return None;
    }
    // Jacobi's method turns pairs of axes until all are square, which takes a few rounds.
    for (i, j) in AXIS_PAIRS.repeat(6) {
        let (a, b) = (basis.col(i), basis.col(j));
        let (sine, cosine) = (f32::atan2(2.0 * a.dot(b), a.length_squared() - b.length_squared()) / 2.0).sin_cos();
        for columns in [&mut basis, &mut turn] {
            let (a, b) = (columns.col(i), columns.col(j));
            (*columns.col_mut(i), *columns.col_mut(j)) = (a * cosine + b * sine, b * cosine - a * sine);
        }
    }
    Some([Affine3A { matrix3: basis.into(), ..matrix }, Affine3A::from_mat3(turn.transpose())].map(decompose))
}
