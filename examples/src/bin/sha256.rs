//! Hashes each command-line argument with the sha2 crate, on the GPU.

use spirv_examples::{compiled::sha256, workgroups_for};
use spirv_wgpu::{Gpu, input, output};

fn main() -> anyhow::Result<()> {
    let mut messages: Vec<String> = std::env::args().skip(1).collect();
    if messages.is_empty() {
        messages.push("abc".into());
    }
    let (mut text, mut bounds) = (Vec::new(), vec![0]);
    for message in &messages {
        text.extend(message.bytes());
        bounds.push(u32::try_from(text.len())?);
    }
    let mut digests = vec![[0u8; 32]; messages.len()];

    let kernel = Gpu::new()?.load(sha256::SPIRV, sha256::REFLECTION)?;
    let workgroups = workgroups_for(messages.len(), sha256::WORKGROUP_SIZE);
    kernel.run(workgroups, [input(&text), input(&bounds), output(&mut digests)])?;
    for (digest, message) in digests.iter().zip(messages) {
        println!("{}  {message}", digest.map(|byte| format!("{byte:02x}")).concat());
    }
    Ok(())
}
