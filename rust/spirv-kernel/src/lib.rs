//! GPU kernels in stable Rust.
//!
//! `cargo spirv build` compiles a `no_std` crate's kernels to SPIR-V. In any other build they run on the CPU, so that
//! tests can call them:
//!
//! ```
//! use spirv_kernel::prelude::*;
//!
//! #[kernel(workgroup_size(4))]
//! pub fn saxpy(a: f32, x: &[f32], mut y: Output<f32>) {
//!     if let Some(y) = y.own() {
//!         *y += a * x[global_index()];
//!     }
//! }
//!
//! let mut y = [1.0; 6];
//! saxpy::dispatch([2, 1, 1], 2.0, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], &mut y);
//! assert_eq!(y, [1.0, 3.0, 5.0, 7.0, 9.0, 11.0]);
//! ```
//!
//! All invocations share the buffers, so a kernel cannot take a `&mut`:
//!
//! ```compile_fail
//! #[spirv_kernel::kernel(workgroup_size(4))]
//! pub fn race(shared: &mut [u32]) {}
//! ```

#![cfg_attr(spirv, no_std)]

mod float;
mod invocation;
mod memory;
#[cfg_attr(spirv, path = "platform/device.rs")]
#[cfg_attr(not(spirv), path = "platform/cpu.rs")]
mod platform;
#[doc(hidden)]
pub mod raw;
pub mod subgroup;

pub use float::{Float, native};
pub use invocation::*;
pub use memory::{Output, Owner, PerInvocation, PerWorkgroup, Workgroup};
pub use spirv_kernel_macros::kernel;

/// All that a kernel usually needs.
pub mod prelude {
    pub use crate::invocation::*;
    pub use crate::subgroup::Number;
    pub use crate::{Float, Output, PerWorkgroup, kernel, native, subgroup, workgroup};
}
