//! Buffers, images and samplers, and how their bytes travel to and from the host.

use std::ptr;

use anyhow::{Context, Result};
use ash::vk;

use super::Device;
use crate::execute::script::{Addressing, Argument, Channel, Format, ImageSize, Kind, Sampler};

/// What an argument needs on the device.
#[derive(Clone, Copy)]
pub enum Resource {
    None,
    Buffer(Buffer),
    TexelBuffer(Buffer, vk::BufferView),
    Image(Image),
    Sampler(vk::Sampler),
}

/// A buffer that stays mapped.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub handle: vk::Buffer,
    mapped: *mut u8,
}

/// An image in the general layout, and the buffer through which the host reaches it.
#[derive(Clone, Copy)]
pub struct Image {
    pub view: vk::ImageView,
    pub extent: vk::Extent3D,
    pub format: vk::Format,
    handle: vk::Image,
    staging: Buffer,
}

const WHOLE_IMAGE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

impl Resource {
    /// `earlier` holds the resources of the arguments before this one.
    pub fn create(device: &Device, argument: &Argument, earlier: &[Self]) -> Result<Self> {
        let buffer = || Buffer::create(device, &argument.bytes);
        let image = |format, size, usage| Ok(Self::Image(Image::create(device, format, size, usage, buffer()?)?));
        match argument.kind {
            Kind::Buffer | Kind::Printf | Kind::UniformBuffer | Kind::Attribute { .. } => Ok(Self::Buffer(buffer()?)),
            Kind::SameBuffer { argument } => earlier.get(argument).copied().context("`same` names no earlier argument"),
            Kind::TexelBuffer { format, .. } => {
                let buffer = buffer()?;
                let info = vk::BufferViewCreateInfo::default().buffer(buffer.handle).format(vulkan_format(format));
                let view = unsafe { device.api.create_buffer_view(&info.range(vk::WHOLE_SIZE), None) }?;
                Ok(Self::TexelBuffer(buffer, view))
            }
            Kind::Image { format, size, .. } => {
                image(format, size, vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::STORAGE)
            }
            Kind::Target { format, size } => image(format, size, vk::ImageUsageFlags::COLOR_ATTACHMENT),
            Kind::Sampler(state) => Ok(Self::Sampler(create_sampler(device, state)?)),
            Kind::Value { .. } | Kind::Local { .. } => Ok(Self::None),
        }
    }

    /// Records what must happen before the launch.
    pub fn upload(&self, device: &Device, commands: vk::CommandBuffer) {
        let Self::Image(image) = self else { return };
        let layout = vk::ImageLayout::GENERAL;
        let transitions = [vk::ImageMemoryBarrier2::default()
            .dst_stage_mask(vk::PipelineStageFlags2::TRANSFER)
            .dst_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .new_layout(layout)
            .image(image.handle)
            .subresource_range(WHOLE_IMAGE)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&transitions);
        unsafe {
            device.api.cmd_pipeline_barrier2(commands, &dependency);
            device.api.cmd_copy_buffer_to_image(commands, image.staging.handle, image.handle, layout, &image.region());
        }
    }

    /// Records what must happen after the launch.
    pub fn download(&self, device: &Device, commands: vk::CommandBuffer) {
        let Self::Image(image) = self else { return };
        let (layout, staging) = (vk::ImageLayout::GENERAL, image.staging.handle);
        unsafe { device.api.cmd_copy_image_to_buffer(commands, image.handle, layout, staging, &image.region()) };
    }

    /// Overwrites the bytes that this was made from with its contents.
    pub fn read(&self, bytes: &mut [u8]) {
        if let Self::Buffer(buffer) | Self::TexelBuffer(buffer, _) | Self::Image(Image { staging: buffer, .. }) = self {
            unsafe { ptr::copy_nonoverlapping(buffer.mapped, bytes.as_mut_ptr(), bytes.len()) };
        }
    }
}

impl Buffer {
    fn create(device: &Device, bytes: &[u8]) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::STORAGE_BUFFER
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::VERTEX_BUFFER
            | Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST;
        let size = bytes.len().max(1).next_multiple_of(size_of::<u32>()) as u64;
        unsafe {
            let handle = device.api.create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)?;
            let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let memory = device.allocate(device.api.get_buffer_memory_requirements(handle), mappable)?;
            device.api.bind_buffer_memory(handle, memory, 0)?;
            let mapped = device.api.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast();
            ptr::copy_nonoverlapping(bytes.as_ptr(), mapped, bytes.len());
            Ok(Self { handle, mapped })
        }
    }
}

impl Image {
    fn create(
        device: &Device,
        format: Format,
        size: ImageSize,
        usage: vk::ImageUsageFlags,
        staging: Buffer,
    ) -> Result<Self> {
        let (image_type, view_type) = match size.dimensions {
            1 => (vk::ImageType::TYPE_1D, vk::ImageViewType::TYPE_1D),
            2 => (vk::ImageType::TYPE_2D, vk::ImageViewType::TYPE_2D),
            _ => (vk::ImageType::TYPE_3D, vk::ImageViewType::TYPE_3D),
        };
        let [width, height, depth] = size.extent.map(|length| length as u32);
        let (extent, format) = (vk::Extent3D { width, height, depth }, vulkan_format(format));
        let info = vk::ImageCreateInfo::default()
            .image_type(image_type)
            .format(format)
            .extent(extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        unsafe {
            let handle = device.api.create_image(&info, None)?;
            let needs = device.api.get_image_memory_requirements(handle);
            device.api.bind_image_memory(handle, device.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?, 0)?;
            let info = vk::ImageViewCreateInfo::default().image(handle).view_type(view_type).format(format);
            let view = device.api.create_image_view(&info.subresource_range(WHOLE_IMAGE), None)?;
            Ok(Self { view, extent, format, handle, staging })
        }
    }

    fn region(&self) -> [vk::BufferImageCopy; 1] {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        [vk::BufferImageCopy::default().image_subresource(layers).image_extent(self.extent)]
    }
}

fn create_sampler(device: &Device, state: Sampler) -> Result<vk::Sampler> {
    let addressing = match state.addressing {
        Addressing::Edge => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        Addressing::Border => vk::SamplerAddressMode::CLAMP_TO_BORDER,
        Addressing::Repeat => vk::SamplerAddressMode::REPEAT,
        Addressing::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
    };
    let filter = if state.linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .address_mode_u(addressing)
        .address_mode_v(addressing)
        .address_mode_w(addressing)
        .unnormalized_coordinates(!state.normalized);
    Ok(unsafe { device.api.create_sampler(&info, None) }?)
}

/// Vulkan's name for a format.
pub fn vulkan_format(format: Format) -> vk::Format {
    use vk::Format as F;
    let by_channel_count = match format.channel {
        Channel::Unorm8 => [F::R8_UNORM, F::R8G8_UNORM, F::R8G8B8A8_UNORM],
        Channel::Float32 => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32A32_SFLOAT],
        Channel::Signed32 => [F::R32_SINT, F::R32G32_SINT, F::R32G32B32A32_SINT],
        Channel::Unsigned32 => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32A32_UINT],
    };
    by_channel_count[format.channels.ilog2() as usize]
}
