//! Runs launches through Vulkan, binding arguments as the kernel ABI says.
//!
//! Nothing is destroyed: the worker process ends after a few launches.

#![allow(unsafe_code, reason = "Vulkan is a C API; each call is given live handles of the one device")]

mod descriptors;
mod device;
mod pipeline;
mod resources;

use std::path::Path;

use anyhow::Result;

use self::descriptors::Descriptors;
pub use self::device::Device;
use self::pipeline::Pipeline;
use self::resources::Resource;
use super::script::{Kind, Launch, Work, three_dimensions};

/// The specialization constant that holds the size of the first local argument. Those before it hold the workgroup's.
const FIRST_LOCAL_SIZE_ID: usize = 3;

/// Runs `launch` on the modules in `folder`, and updates its arguments' bytes.
pub fn run(device: &Device, folder: &Path, launch: &mut Launch) -> Result<()> {
    let mut resources = Vec::new();
    for argument in &launch.arguments {
        resources.push(Resource::create(device, argument, &resources)?);
    }
    let push_constants = push_constants(launch);
    let descriptors = Descriptors::create(device, &launch.arguments, &resources, push_constants.len())?;
    let pipeline = Pipeline { device, folder, launch, resources: &resources, descriptors: &descriptors };
    device.submit(|commands| {
        resources.iter().for_each(|resource| resource.upload(device, commands));
        device.barrier(commands);
        descriptors.bind(device, commands, pipeline.bind_point(), &push_constants);
        pipeline.record(commands, &specializations(launch))?;
        device.barrier(commands);
        resources.iter().for_each(|resource| resource.download(device, commands));
        device.barrier(commands);
        Ok(())
    })?;
    for (argument, resource) in launch.arguments.iter_mut().zip(&resources) {
        resource.read(&mut argument.bytes);
    }
    Ok(())
}

/// The by-value arguments, laid out as a C struct.
fn push_constants(launch: &Launch) -> Vec<u8> {
    let mut block = Vec::new();
    for argument in &launch.arguments {
        if let Kind::Value { alignment } = argument.kind {
            block.resize(block.len().next_multiple_of(alignment), 0);
            block.extend(&argument.bytes);
        }
    }
    block.resize(block.len().next_multiple_of(size_of::<u32>()), 0);
    block
}

/// The constants of the kernel ABI for a kernel, and those that the launch states.
fn specializations(launch: &Launch) -> Vec<(u32, Vec<u8>)> {
    let mut constants = launch.specializations.clone();
    if let Work::Compute { local: Some(local), .. } = &launch.work {
        let workgroup_size: [usize; FIRST_LOCAL_SIZE_ID] = three_dimensions(local);
        let local_sizes = launch.arguments.iter().filter_map(|argument| match argument.kind {
            Kind::Local { size } => Some(size),
            _ => None,
        });
        for (id, size) in (0..).zip(workgroup_size.into_iter().chain(local_sizes)) {
            if constants.iter().all(|(stated, _)| *stated != id) {
                constants.push((id, (size as u32).to_le_bytes().to_vec()));
            }
        }
    }
    constants
}
