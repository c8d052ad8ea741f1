//! `y += a * x`, with one invocation for each element.

use spirv_examples::{compiled::saxpy, workgroups_for};
use spirv_wgpu::{Gpu, input, output, value};

fn main() -> anyhow::Result<()> {
    let (x, mut y) = ([1.0f32, 2.0, 3.0, 4.0], [10.0f32; 4]);
    let kernel = Gpu::new()?.load(saxpy::SPIRV, saxpy::REFLECTION)?;
    kernel.run(workgroups_for(y.len(), saxpy::WORKGROUP_SIZE), [value(&2.0f32), input(&x), output(&mut y)])?;
    println!("{y:?}");
    Ok(())
}
