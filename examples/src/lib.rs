//! What the examples and their tests share.

use kernels::path_tracer::Sphere;

/// The compiled kernels.
pub mod compiled {
    include!(concat!(env!("OUT_DIR"), "/kernels/kernels.rs"));
}

/// The workgroups that a row of this many invocations needs.
pub fn workgroups_for(invocations: usize, workgroup_size: [u32; 3]) -> [u32; 3] {
    [(invocations as u32).div_ceil(workgroup_size[0]), 1, 1]
}

/// The path tracer's scene. The largest sphere is the ground.
pub const SCENE: [Sphere; 6] = [
    Sphere { centre: [0.0, -101.0, -5.0], radius: 100.0, colour: [0.55, 0.55, 0.5], polish: 0.0 },
    Sphere { centre: [0.0, 0.0, -5.5], radius: 1.0, colour: [0.9, 0.9, 0.9], polish: 1.0 },
    Sphere { centre: [-2.1, -0.12, -5.0], radius: 0.9, colour: [0.8, 0.2, 0.1], polish: 0.0 },
    Sphere { centre: [2.1, -0.12, -5.0], radius: 0.9, colour: [0.9, 0.65, 0.25], polish: 0.85 },
    Sphere { centre: [-0.8, -0.66, -3.8], radius: 0.35, colour: [0.1, 0.3, 0.8], polish: 0.0 },
    Sphere { centre: [0.75, -0.71, -3.6], radius: 0.3, colour: [0.2, 0.7, 0.3], polish: 0.5 },
];
