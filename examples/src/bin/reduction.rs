//! Sums 1 to 10,000 with workgroup memory, barriers and one atomic addition for each workgroup.

use spirv_examples::{compiled::sum, workgroups_for};
use spirv_wgpu::{Gpu, input, output};

fn main() -> anyhow::Result<()> {
    let (numbers, mut total): (Vec<u32>, _) = ((1..=10_000).collect(), [0u32]);
    let kernel = Gpu::new()?.load(sum::SPIRV, sum::REFLECTION)?;
    kernel.run(workgroups_for(numbers.len(), sum::WORKGROUP_SIZE), [input(&numbers), output(&mut total)])?;
    println!("{}", total[0]);
    Ok(())
}
