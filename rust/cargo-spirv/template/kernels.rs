#![no_std]

use spirv_kernel::prelude::*;

/// `y += a * x`, with one invocation for each element.
#[kernel(workgroup_size(64))]
pub fn saxpy(a: f32, x: &[f32], mut y: Output<f32>) {
    if let Some(y) = y.own() {
        *y += a * x[global_index()];
    }
}

#[test]
fn saxpy_scales_and_adds() {
    let mut y = [10.0; 3];
    saxpy::dispatch([1, 1, 1], 2.0, &[1.0, 2.0, 3.0], &mut y);
    assert_eq!(y, [12.0, 14.0, 16.0]);
}
