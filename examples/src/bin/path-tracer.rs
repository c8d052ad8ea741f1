//! Renders spheres to a PNG file: `path-tracer [FILE [SAMPLES]]`.

use kernels::path_tracer::Camera;
use spirv_examples::{SCENE, compiled::render, workgroups_for};
use spirv_wgpu::{Gpu, input, output, value};

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or("path-tracer.png".into());
    let samples = arguments.next().map_or(Ok(64), |samples| samples.parse())?;
    let camera = Camera { width: 640, height: 280, samples, focal_length: 1.5 };
    let mut pixels = vec![0u32; (camera.width * camera.height) as usize];

    let kernel = Gpu::new()?.load(render::SPIRV, render::REFLECTION)?;
    let workgroups = workgroups_for(pixels.len(), render::WORKGROUP_SIZE);
    kernel.run(workgroups, [value(&camera), input(&SCENE), output(&mut pixels)])?;

    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, camera.width, camera.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(bytemuck::cast_slice(&pixels))?;
    println!("wrote {path}");
    Ok(())
}
