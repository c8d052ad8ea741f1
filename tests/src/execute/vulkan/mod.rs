//! Runs launches through Vulkan, binding arguments as the kernel ABI says.
//!
//! Nothing is destroyed: the worker process ends after a few launches.

#![allow(unsafe_code, reason = "Vulkan is a C API; each call is given live handles of the one device")]

mod descriptors;
mod device;
mod pipeline;
mod reflection;
mod resources;

use std::path::Path;

use anyhow::Result;

use self::descriptors::Descriptors;
pub use self::device::Device;
use self::pipeline::Pipeline;
use self::reflection::Reflection;
use self::resources::Resource;
use super::REFLECTION_FILE;
use super::script::{Kind, Launch, Work, three_dimensions};

/// The specialization constant that holds the size of the first local argument. Those before it hold the workgroup's.
const FIRST_LOCAL_SIZE_ID: usize = 3;

/// What a launch passes outside its descriptors.
struct Constants {
    push: Vec<u8>,
    /// By id.
    specializations: Vec<(u32, Vec<u8>)>,
}

/// Runs `launch` on the modules in `folder`, and updates its arguments' bytes. A reflection there decides the binding.
pub fn run(device: &Device, folder: &Path, launch: &mut Launch) -> Result<()> {
    let reflection = folder.join(REFLECTION_FILE);
    if !reflection.exists() {
        let constants = Constants { push: push_constants(launch), specializations: specializations(launch) };
        return submit(device, folder, launch, &constants);
    }
    let reflection = Reflection::read(&reflection)?;
    let constants = reflection.bind(launch)?;
    submit(device, folder, launch, &constants)?;
    reflection.print_records(launch)
}

fn submit(device: &Device, folder: &Path, launch: &mut Launch, constants: &Constants) -> Result<()> {
    let mut resources = Vec::new();
    for argument in &launch.arguments {
        resources.push(Resource::create(device, argument, &resources)?);
    }
    let descriptors = Descriptors::create(device, &launch.arguments, &resources, constants.push.len())?;
    let pipeline = Pipeline { device, folder, launch, resources: &resources, descriptors: &descriptors };
    device.submit(|commands| {
        resources.iter().for_each(|resource| resource.upload(device, commands));
        device.barrier(commands);
        descriptors.bind(device, commands, pipeline.bind_point(), &constants.push);
        pipeline.record(commands, &constants.specializations)?;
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
        for (id, size) in workgroup_size.into_iter().chain(local_sizes).enumerate() {
            if constants.iter().all(|(stated, _)| *stated as usize != id) {
                constants.push(word_constant(id, size));
            }
        }
    }
    constants
}

fn word_constant(id: usize, value: usize) -> (u32, Vec<u8>) {
    (id as u32, (value as u32).to_le_bytes().to_vec())
}
