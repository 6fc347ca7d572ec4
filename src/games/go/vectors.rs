//! The arithmetic of the solvers' small networks, on rows whose length is a multiple of eight.

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], scale: f32) {
    for unit in 0..N {
        sum[unit] += scale * row[unit];
    }
}

/// Adds in eight lanes, which the compiler may not do by itself.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for first in (0..N).step_by(8) {
        for lane in 0..8 {
            lanes[lane] += a[first + lane] * b[first + lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
pub fn rectified<const N: usize>(mut row: [f32; N]) -> [f32; N] {
    for value in &mut row {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    row
}
