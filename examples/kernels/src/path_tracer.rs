//! A path tracer for spheres under a sky.

use bytemuck::{Pod, Zeroable};
use core::f32::consts::TAU;
use glam::Vec3;
use spirv_kernel::prelude::*;

const BOUNCES: u32 = 6;
/// Hits nearer than this are the surface that the ray has just left.
const NEAREST: f32 = 0.002;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sphere {
    pub centre: [f32; 3],
    pub radius: f32,
    pub colour: [f32; 3],
    /// From 0 for chalk to 1 for a mirror.
    pub polish: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    pub samples: u32,
    pub focal_length: f32,
}

/// A linear congruential generator, whose upper bits are good enough here.
struct Random(u32);

impl Random {
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn direction(&mut self) -> Vec3 {
        let (z, angle) = (2.0 * self.unit() - 1.0, TAU * self.unit());
        let radius = (1.0 - z * z).sqrt();
        Vec3::new(radius * native::cos(angle), radius * native::sin(angle), z)
    }
}

fn unit(vector: Vec3) -> Vec3 {
    vector * (1.0 / vector.length_squared().sqrt())
}

/// The distance to the first sphere on a ray, and its index, which is past the end if there is none.
fn first_hit(spheres: &[Sphere], origin: Vec3, direction: Vec3) -> (f32, usize) {
    let mut first = (f32::MAX, spheres.len());
    for (index, sphere) in spheres.iter().enumerate() {
        let to_centre = Vec3::from(sphere.centre) - origin;
        let along = to_centre.dot(direction);
        let half_chord_squared = sphere.radius * sphere.radius - to_centre.length_squared() + along * along;
        let distance = along - half_chord_squared.abs().sqrt();
        if half_chord_squared > 0.0 && distance > NEAREST && distance < first.0 {
            first = (distance, index);
        }
    }
    first
}

fn trace(spheres: &[Sphere], mut direction: Vec3, random: &mut Random) -> Vec3 {
    let (mut origin, mut carried) = (Vec3::ZERO, Vec3::ONE);
    for _ in 0..BOUNCES {
        let (distance, index) = first_hit(spheres, origin, direction);
        let Some(sphere) = spheres.get(index) else {
            return carried * Vec3::ONE.lerp(Vec3::new(0.4, 0.6, 1.0), 0.5 + 0.5 * direction.y);
        };
        origin += direction * distance;
        let normal = (origin - Vec3::from(sphere.centre)) / sphere.radius;
        direction = unit((normal + random.direction()).lerp(direction.reflect(normal), sphere.polish));
        carried *= Vec3::from(sphere.colour);
    }
    Vec3::ZERO
}

/// Renders one RGBA pixel for each invocation, row by row.
#[kernel(workgroup_size(64))]
pub fn render(camera: Camera, spheres: &[Sphere], mut pixels: Output<u32>) {
    let Some(pixel) = pixels.own() else { return };
    let index = global_index() as u32;
    let (x, y) = ((index % camera.width) as f32, (index / camera.width) as f32);
    let (width, height) = (camera.width as f32, camera.height as f32);
    let mut random = Random(index.wrapping_mul(index ^ 0x9e37_79b9));
    let mut light = Vec3::ZERO;
    for _ in 0..camera.samples {
        let (right, up) = (x + random.unit() - 0.5 * width, 0.5 * height - y - random.unit());
        light += trace(spheres, unit(Vec3::new(right, up, -camera.focal_length * height)), &mut random);
    }
    let [red, green, blue] = (light / camera.samples as f32).to_array().map(|channel| (255.0 * channel.sqrt()) as u8);
    *pixel = u32::from_le_bytes([red, green, blue, u8::MAX]);
}
