//! Times three kernels against the same algorithms in GLSL, on one device. It needs `glslang` on the path.

use anyhow::{Context, Result, ensure};
use kernels::path_tracer::Camera;
use spirv_examples::{SCENE, compiled, workgroups_for};
use spirv_wgpu::{Error, Gpu, Kernel, input, output, value};
use std::process::Command;
use std::time::Duration;

/// Many short runs, so that the best is one that nothing interrupted.
const ROUNDS: usize = 200;

fn main() -> Result<()> {
    use compiled::{multiply, render, saxpy};
    let gpu = Gpu::new()?;
    println!("| Kernel | Rust | GLSL | Ratio |\n|---|---|---|---|");

    let x = vec![1.0f32; 500_000];
    compare(&gpu, "saxpy", saxpy::SPIRV, saxpy::REFLECTION, x.len(), |kernel, y| {
        kernel.run(workgroups_for(x.len(), saxpy::WORKGROUP_SIZE), [value(&2.0f32), input(&x), output(y)])
    })?;

    let size = 96u32;
    let (matrix, tiles) = (&x[..size.pow(2) as usize], size / multiply::WORKGROUP_SIZE[0]);
    compare(&gpu, "multiply", multiply::SPIRV, multiply::REFLECTION, matrix.len(), |kernel, product| {
        kernel.run([tiles, tiles, 1], [value(&size), input(matrix), input(matrix), output(product)])
    })?;

    let camera = Camera { width: 128, height: 56, samples: 4, focal_length: 1.5 };
    let count = (camera.width * camera.height) as usize;
    compare(&gpu, "render", render::SPIRV, render::REFLECTION, count, |kernel, pixels| {
        kernel.run(workgroups_for(count, render::WORKGROUP_SIZE), [value(&camera), input(&SCENE), output(pixels)])
    })
}

/// Prints the best time of each version. The GLSL has the same bindings, so one reflection serves both.
fn compare(
    gpu: &Gpu,
    name: &str,
    spirv: &[u8],
    reflection: &str,
    words: usize,
    run: impl Fn(&Kernel, &mut [u32]) -> Result<Duration, Error>,
) -> Result<()> {
    let kernels = [gpu.load(spirv, reflection)?, gpu.load(&glslang(name)?, reflection)?];
    let (mut best, mut results) = ([Duration::MAX; 2], [vec![0; words], vec![0; words]]);
    for version in [0, 1].repeat(ROUNDS) {
        best[version] = best[version].min(run(&kernels[version], &mut results[version])?);
    }
    let differing = results[0].iter().zip(&results[1]).filter(|(rust, glsl)| rust != glsl).count();
    ensure!(differing < words / 20, "the two versions of {name} differ in {differing} of {words} words");
    println!("| {name} | {:.1?} | {:.1?} | {:.2} |", best[0], best[1], best[0].div_duration_f64(best[1]));
    Ok(())
}

fn glslang(name: &str) -> Result<Vec<u8>> {
    let (source, module) =
        (format!("{}/glsl/{name}.comp", env!("CARGO_MANIFEST_DIR")), format!("{}/{name}.spv", env!("OUT_DIR")));
    let mut command = Command::new("glslang");
    let status = command.args(["--quiet", "--target-env", "vulkan1.1", &source, "-o", &module]).status();
    ensure!(status.context("cannot run glslang")?.success(), "glslang failed");
    Ok(std::fs::read(module)?)
}
