//! Integrates how much of an even light the GGX lobe reflects. Only the build script compiles this.

use std::f64::consts::TAU;

/// The first and the last texel stand for 0 and 1.
const SIDE: u32 = 32;
const SAMPLES: u32 = 1024;

/// Pairs of little-endian floats, with n·v across and the roughness down.
pub(crate) fn table() -> Vec<u8> {
    let share = |index: u32| f64::from(index) / f64::from(SIDE - 1);
    let pairs = (0..SIDE * SIDE).flat_map(|index| albedo(share(index % SIDE).max(0.01), share(index / SIDE).powi(2)));
    pairs.flat_map(|number| (number as f32).to_le_bytes()).collect()
}

/// The factor on F0 and the addend. Half vectors are drawn from the visible normals, as points on a spherical cap.
fn albedo(view_z: f64, alpha: f64) -> [f64; 2] {
    let view_x = (1.0 - view_z * view_z).sqrt();
    let stretched = |z: f64| (z * z + alpha * alpha * (1.0 - z * z)).sqrt();
    let (length, mut sums) = (stretched(view_z), [0.0; 2]);
    let (cap_x, cap_z) = (alpha * view_x / length, view_z / length);
    for sample in 0..SAMPLES {
        let height = 1.0 - (f64::from(sample) + 0.5) / f64::from(SAMPLES) * (1.0 + cap_z);
        let (sine, cosine) = (TAU * f64::from(sample.reverse_bits()) / 2_f64.powi(32)).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        let (x, y, z) = (alpha * (radius * cosine + cap_x), alpha * radius * sine, height + cap_z);
        let norm = (x * x + y * y + z * z).sqrt();
        let view_half = (view_x * x + view_z * z) / norm;
        let light_z = 2.0 * view_half * z / norm - view_z;
        if light_z > 0.0 {
            // Smith's height-correlated G2 over G1.
            let seen = light_z * (view_z + length) / (light_z * length + view_z * stretched(light_z));
            let fresnel = (1.0 - view_half).powi(5);
            sums = [sums[0] + seen * (1.0 - fresnel), sums[1] + seen * fresnel];
        }
    }
    sums.map(|sum| sum / f64::from(SAMPLES))
}
