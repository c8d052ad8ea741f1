//! The examples' kernels.

#![no_std]

pub mod path_tracer;

use core::sync::atomic::{AtomicI32, AtomicU32, Ordering};
use sha2::{Digest, Sha256};
use spirv_kernel::prelude::*;

/// `y += a * x`.
#[kernel(workgroup_size(64))]
pub fn saxpy(a: f32, x: &[f32], mut y: Output<f32>) {
    if let Some(y) = y.own() {
        *y += a * x[global_index()];
    }
}

const GROUP: usize = sum::WORKGROUP_SIZE[0] as usize;

/// Adds all `numbers` to `total[0]`. Each workgroup halves its share until one is left, and adds that.
#[kernel(workgroup_size(64))]
pub fn sum(numbers: &[u32], total: &[AtomicU32]) {
    workgroup! { static PARTIAL: [u32; GROUP]; }
    let own = local_index();
    let mut partial = numbers.get(global_index()).copied().unwrap_or(0);
    for level in (0..GROUP.ilog2()).rev() {
        let half = 1 << level;
        if (half..2 * half).contains(&own) {
            // SAFETY: each element is written once, by its own invocation.
            unsafe { PARTIAL.write(own, partial) };
        }
        barrier();
        if own < half {
            // SAFETY: it was written before the barrier.
            partial = partial.wrapping_add(unsafe { PARTIAL.read(own + half) });
        }
    }
    if own == 0 {
        total[0].fetch_add(partial, Ordering::Relaxed);
    }
}

/// The SHA-256 digest of each message. Message `i` is `text[bounds[i]..bounds[i + 1]]`.
#[kernel(workgroup_size(64))]
pub fn sha256(text: &[u8], bounds: &[u32], mut digests: Output<[u8; 32]>) {
    let index = global_index();
    if let Some(digest) = digests.own() {
        *digest = Sha256::digest(&text[bounds[index] as usize..bounds[index + 1] as usize]).into();
    }
}

const TILE: usize = multiply::WORKGROUP_SIZE[0] as usize;

/// The product of two square matrices, whose `size` is a multiple of the workgroup's.
#[kernel(workgroup_size(16, 16))]
pub fn multiply(size: u32, left: &[f32], right: &[f32], mut product: Output<f32>) {
    workgroup! {
        static LEFT: [f32; TILE * TILE];
        static RIGHT: [f32; TILE * TILE];
    }
    let [column, row, _] = global_id();
    let [x, y, _] = local_id().map(|id| id % TILE as u32);
    let mut sum = 0.0;
    for tile in 0..size / TILE as u32 {
        let start = tile * TILE as u32;
        let element =
            |matrix: &[f32], row: u32, column: u32| matrix.get((row * size + column) as usize).copied().unwrap_or(0.0);
        let (x, y, a, b) = (x as usize, y as usize, element(left, row, start + x), element(right, start + y, column));
        // SAFETY: each invocation writes its own elements, and barriers lie between the writes and the reads.
        unsafe {
            LEFT.write(y * TILE + x, a);
            RIGHT.write(y * TILE + x, b);
            barrier();
            for step in 0..TILE {
                sum += LEFT.read(y * TILE + step) * RIGHT.read(step * TILE + x);
            }
            barrier();
        }
    }
    if let Some(product) = product.own() {
        *product = sum;
    }
}

/// Sums within each subgroup, then across them.
#[kernel(workgroup_size(64))]
pub fn subgroup_sum(numbers: &[u32], total: &[AtomicU32]) {
    let partial = numbers.get(global_index()).copied().unwrap_or(0).subgroup_sum();
    if subgroup::lane() == 0 {
        total[0].fetch_add(partial, Ordering::Relaxed);
    }
}

/// Some of the float functions, for each number.
#[kernel(workgroup_size(64))]
pub fn functions(numbers: &[f32], mut results: Output<[f32; 12]>) {
    if let Some(results) = results.own() {
        let x = numbers[global_index()];
        let (sin, cos) = x.sin_cos();
        let powers = [x.powf(7.3), x.powi(-3), x.cbrt(), (x / 100.0).exp()];
        results[..4].copy_from_slice(&powers);
        results[4..].copy_from_slice(&[
            sin,
            cos,
            x.tan(),
            x.ln(),
            x.log10(),
            x.atan2(9.0),
            x.fract(),
            x.mul_add(x, -1.0),
        ]);
    }
}

/// Operations that depend on a sign, for each pair of numbers; and the least and the greatest of the first ones.
#[kernel(workgroup_size(64))]
pub fn signs(pairs: &[[i32; 2]], mut results: Output<[i32; 8]>, range: &[AtomicI32]) {
    if let Some(results) = results.own() {
        let [x, y] = pairs[global_index()];
        let (scaled, wide) = (x as f32 * 0.75, i64::from(x) * i64::from(y));
        *results = [x / y, x % y, x >> (y & 31), x.min(y), x.max(y), x.abs(), scaled as i32, (wide >> 20) as i32];
        range[0].fetch_min(x.subgroup_min(), Ordering::Relaxed);
        range[1].fetch_max(x, Ordering::Relaxed);
    }
}
