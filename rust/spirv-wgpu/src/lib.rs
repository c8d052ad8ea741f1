//! Runs a kernel from `cargo-spirv` through wgpu.
//!
//! Each run uploads the arguments, dispatches once, and reads the outputs back. That suits tools and tests. A program
//! that keeps its data on the GPU binds buffers itself, with the constants that `cargo-spirv` writes.

mod arguments;
mod reflection;

pub use arguments::{Argument, input, output, value};

use arguments::Bytes;
use reflection::{EntryPoint, Reflection, Role, TrapSite};
use std::time::{Duration, Instant};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, Features};

/// Why a kernel did not run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// wgpu or the driver refused.
    #[error("{0}")]
    Gpu(String),
    /// The reflection is not that of one kernel for wgpu.
    #[error("cannot read the kernel's reflection: {0}")]
    Reflection(#[from] serde_json::Error),
    /// The argument at this index is missing, or does not fit the kernel's parameter.
    #[error("argument {0} is missing or does not fit the kernel's parameter")]
    Argument(usize),
    /// An invocation panicked. The others have run, and the outputs have what they wrote.
    #[error("the kernel panicked at {file}:{line}")]
    Panic {
        /// The source file, or the function if that is not known.
        file: String,
        /// From 1; 0 if unknown.
        line: u32,
    },
}

fn refused(error: impl std::fmt::Display) -> Error {
    Error::Gpu(error.to_string())
}

/// A device and its queue.
#[derive(Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

/// A kernel that is ready to run.
pub struct Kernel {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    entry: EntryPoint,
    trap_sites: Vec<TrapSite>,
}

impl Gpu {
    /// Opens the default adapter, with all the limits and arithmetic features that it has.
    pub fn new() -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).map_err(refused)?;
        let useful = Features::SHADER_F16 | Features::SHADER_F64 | Features::SHADER_INT64 | Features::SUBGROUP;
        let (required_features, required_limits) = (adapter.features() & useful, adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(refused)?;
        Ok(Self { device, queue })
    }

    /// Makes a pipeline from a kernel's `SPIRV` and `REFLECTION` constants.
    pub fn load(&self, spirv: &[u8], reflection: &str) -> Result<Kernel, Error> {
        let Reflection { entry_points: [entry], trap_sites } = serde_json::from_str(reflection)?;
        let entries = entry.bindings.iter().map(|binding| {
            let ty = wgpu::BufferBindingType::Storage { read_only: !binding.writable };
            let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            wgpu::BindGroupLayoutEntry {
                binding: binding.binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty,
                count: None,
            }
        });
        let (device, label, entries) = (&self.device, Some(&*entry.name), entries.collect::<Vec<_>>());
        let pipeline = self.checked(|| {
            let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
            let layout =
                wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&group)], immediate_size: 0 };
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&device.create_pipeline_layout(&layout)),
                module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label,
                    source: wgpu::util::make_spirv(spirv),
                }),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        })?;
        Ok(Kernel { gpu: self.clone(), pipeline, entry, trap_sites })
    }

    /// Turns what wgpu would panic on into an error.
    fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let result = work();
        pollster::block_on(scope.pop()).map_or(Ok(result), |error| Err(refused(error)))
    }

    /// Submits commands, and waits for them and all before them.
    fn finish(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<(), Error> {
        self.checked(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            record(&mut encoder);
            self.queue.submit([encoder.finish()]);
        })?;
        self.device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(refused)
    }

    fn upload(&self, bytes: &[u8]) -> wgpu::Buffer {
        // wgpu binds no buffer that is too short for one element.
        let contents = if bytes.is_empty() { &[0; 256] } else { bytes };
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    fn download(&self, buffer: &wgpu::Buffer, into: &mut [u8]) -> Result<(), Error> {
        let (size, usage) = (buffer.size(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let staging =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.finish(|encoder| {
            encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, size);
            encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., drop);
        })?;
        into.copy_from_slice(&staging.get_mapped_range(..).map_err(refused)?[..into.len()]);
        Ok(())
    }
}

impl Kernel {
    /// Runs this many workgroups in each dimension. Gives the time that the dispatch took, without the transfers.
    pub fn run<'a>(
        &'a self,
        [x, y, z]: [u32; 3],
        arguments: impl IntoIterator<Item = Argument<'a>>,
    ) -> Result<Duration, Error> {
        let (gpu, bindings) = (&self.gpu, &self.entry.bindings);
        let contents = arguments::bind(&self.entry, arguments)?;
        let buffers: Vec<_> = gpu.checked(|| contents.iter().map(|bytes| gpu.upload(bytes.as_slice())).collect())?;
        let entries = bindings.iter().zip(&buffers);
        let entries = entries.map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding: binding.binding,
            resource: buffer.as_entire_binding(),
        });
        let (layout, entries) = (&self.pipeline.get_bind_group_layout(0), &entries.collect::<Vec<_>>());
        let group =
            gpu.checked(|| gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }))?;
        gpu.finish(|_| ())?;

        let start = Instant::now();
        gpu.finish(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(x, y, z);
        })?;
        let time = start.elapsed();

        let mut report = [0; size_of::<u32>()];
        for ((binding, buffer), bytes) in bindings.iter().zip(&buffers).zip(contents) {
            match (&binding.role, bytes) {
                (Role::Traps, _) => gpu.download(buffer, &mut report)?,
                (_, Bytes::Updated(bytes)) => gpu.download(buffer, bytes)?,
                (_, Bytes::Read(_)) => {}
            }
        }
        match u32::from_le_bytes(report).checked_sub(1).and_then(|site| self.trap_sites.get(site as usize)) {
            Some(site) => {
                Err(Error::Panic { file: site.file.as_ref().unwrap_or(&site.function).clone(), line: site.line })
            }
            None => Ok(time),
        }
    }
}
