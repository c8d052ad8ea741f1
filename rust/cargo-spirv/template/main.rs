use spirv_wgpu::{Error, Gpu, input, output, value};

mod kernels {
    include!(concat!(env!("OUT_DIR"), "/kernels/kernels.rs"));
}

fn main() -> Result<(), Error> {
    let x = [1.0f32, 2.0, 3.0, 4.0];
    let mut y = [10.0f32; 4];

    let saxpy = Gpu::new()?.load(kernels::saxpy::SPIRV, kernels::saxpy::REFLECTION)?;
    let workgroups = (y.len() as u32).div_ceil(kernels::saxpy::WORKGROUP_SIZE[0]);
    saxpy.run([workgroups, 1, 1], [value(&2.0f32), input(&x), output(&mut y)])?;
    println!("{y:?}");
    Ok(())
}
