//! Runs launches through OpenCL.

#![allow(unsafe_code, reason = "OpenCL is a C API")]

use std::path::Path;
use std::{fs, ptr};

use anyhow::{Context as _, Result, bail};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::error_codes::ClError;
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{self as cl, Buffer, ClMem, Image};
use opencl3::program::Program;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};

use super::script::{Addressing, Argument, Channel, Format, ImageSize, Kind, Launch, Sampler, Work};

const COPIED_FROM_HOST: u64 = cl::CL_MEM_READ_WRITE | cl::CL_MEM_COPY_HOST_PTR;

/// A device with one program built for it.
pub struct Driver {
    program: Program,
    queue: CommandQueue,
    context: Context,
}

/// What an argument needs on the device.
enum Object {
    None,
    Buffer(Buffer<u8>),
    Image(Image, ImageSize),
    Sampler(cl::Sampler),
}

impl Driver {
    /// Builds `module` for the first device.
    pub fn open(module: &Path, options: &str) -> Result<Self> {
        let devices = get_all_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default();
        let device = *devices.first().context("there is no OpenCL device; has scripts/setup run?")?;
        let context = Context::from_device(&Device::new(device))?;
        let queue = CommandQueue::create_default(&context, 0)?;
        let mut program = Program::create_from_il(&context, &fs::read(module)?)?;
        if let Err(error) = program.build(&[device], options) {
            bail!("the driver cannot build the module: {error}\n{}", program.get_build_log(device)?);
        }
        Ok(Self { program, queue, context })
    }

    /// Runs `launch`, and updates its arguments' bytes.
    pub fn run(&self, launch: &mut Launch) -> Result<()> {
        let Work::Compute { groups, local: Some(local) } = &launch.work else { bail!("OpenCL runs no shaders") };
        let kernel = Kernel::create(&self.program, &launch.entry)?;
        let objects = launch.arguments.iter_mut().map(|argument| self.create(argument)).collect::<Result<Vec<_>>>()?;
        for (index, argument) in launch.arguments.iter().enumerate() {
            let owner = if let Kind::SameBuffer { argument } = argument.kind { argument } else { index };
            let object = objects.get(owner).context("`same` names no argument")?;
            set_argument(&kernel, index as u32, argument, object).with_context(|| format!("argument {index}"))?;
        }
        let global: Vec<usize> = groups.iter().zip(local).map(|(groups, size)| groups * size).collect();
        let dimensions = global.len() as u32;
        // SAFETY: both lists have a size for each dimension, and every argument is set.
        unsafe {
            self.queue.enqueue_nd_range_kernel(
                kernel.get(),
                dimensions,
                ptr::null(),
                global.as_ptr(),
                local.as_ptr(),
                &[],
            )
        }?;
        self.queue.finish()?;
        launch
            .arguments
            .iter_mut()
            .zip(objects)
            .try_for_each(|(argument, object)| self.read(&object, &mut argument.bytes))
    }

    fn create(&self, argument: &mut Argument) -> Result<Object> {
        let (length, contents) = (argument.bytes.len(), argument.bytes.as_mut_ptr().cast());
        Ok(match argument.kind {
            // SAFETY: `contents` has `length` bytes, which are copied.
            Kind::Buffer => {
                Object::Buffer(unsafe { Buffer::create(&self.context, COPIED_FROM_HOST, length, contents) }?)
            }
            Kind::Image { format, size, .. } => {
                let (format, description) = (image_format(format), image_description(size));
                // SAFETY: the parser gave `contents` the image's size.
                let image = unsafe { Image::create(&self.context, COPIED_FROM_HOST, &format, &description, contents) }?;
                Object::Image(image, size)
            }
            Kind::Sampler(state) => Object::Sampler(self.create_sampler(state)?),
            Kind::SameBuffer { .. } | Kind::Value { .. } | Kind::Local { .. } => Object::None,
            _ => bail!("only Vulkan has this kind of argument"),
        })
    }

    fn create_sampler(&self, state: Sampler) -> Result<cl::Sampler> {
        let addressing = match state.addressing {
            Addressing::Edge => cl::CL_ADDRESS_CLAMP_TO_EDGE,
            Addressing::Border => cl::CL_ADDRESS_CLAMP,
            Addressing::Repeat => cl::CL_ADDRESS_REPEAT,
            Addressing::Mirror => cl::CL_ADDRESS_MIRRORED_REPEAT,
        };
        let filter = if state.linear { cl::CL_FILTER_LINEAR } else { cl::CL_FILTER_NEAREST };
        Ok(cl::Sampler::create(&self.context, state.normalized.into(), addressing, filter)?)
    }

    fn read(&self, object: &Object, bytes: &mut [u8]) -> Result<()> {
        // SAFETY: the object was made from `bytes`, so it has their size, and the reads block.
        unsafe {
            match object {
                Object::Buffer(buffer) => self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[])?,
                Object::Image(image, size) => {
                    let (origin, region, to) = ([0; 3], size.extent.as_ptr(), bytes.as_mut_ptr().cast());
                    self.queue.enqueue_read_image(image, CL_BLOCKING, origin.as_ptr(), region, 0, 0, to, &[])?
                }
                Object::None | Object::Sampler(_) => return Ok(()),
            };
        }
        Ok(())
    }
}

fn set_argument(kernel: &Kernel, index: u32, argument: &Argument, object: &Object) -> Result<(), ClError> {
    // SAFETY: each value is passed with its own size, and the driver checks that against the parameter's.
    unsafe {
        match (object, argument.kind) {
            (Object::Buffer(buffer), _) => kernel.set_arg(index, &buffer.get()),
            (Object::Image(image, _), _) => kernel.set_arg(index, &image.get()),
            (Object::Sampler(sampler), _) => kernel.set_arg(index, &sampler.get()),
            (Object::None, Kind::Local { size }) => kernel.set_arg_local_buffer(index, size),
            (Object::None, _) => {
                Ok(set_kernel_arg(kernel.get(), index, argument.bytes.len(), argument.bytes.as_ptr().cast())?)
            }
        }
    }
}

fn image_format(format: Format) -> cl_image_format {
    let image_channel_order = match format.channels {
        1 => cl::CL_R,
        2 => cl::CL_RG,
        _ => cl::CL_RGBA,
    };
    let image_channel_data_type = match format.channel {
        Channel::Unorm8 => cl::CL_UNORM_INT8,
        Channel::Float32 => cl::CL_FLOAT,
        Channel::Signed32 => cl::CL_SIGNED_INT32,
        Channel::Unsigned32 => cl::CL_UNSIGNED_INT32,
    };
    cl_image_format { image_channel_order, image_channel_data_type }
}

fn image_description(size: ImageSize) -> cl_image_desc {
    let types = [cl::CL_MEM_OBJECT_IMAGE1D, cl::CL_MEM_OBJECT_IMAGE2D, cl::CL_MEM_OBJECT_IMAGE3D];
    let [image_width, image_height, image_depth] = size.extent;
    cl_image_desc {
        image_type: types[size.dimensions - 1],
        image_width,
        image_height,
        image_depth,
        image_array_size: 1,
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: ptr::null_mut(),
    }
}
