//! Descriptor sets and the pipeline layout of a launch.

use std::collections::BTreeMap;

use anyhow::Result;
use ash::vk;

use super::Device;
use super::resources::Resource;
use crate::execute::script::{Argument, Kind};

const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

/// Filled descriptor sets.
pub struct Descriptors {
    pub layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
}

/// The resources at one binding: an array, if there are several.
struct Binding {
    descriptor_type: vk::DescriptorType,
    elements: Vec<Resource>,
}

/// By set and binding number.
type Bindings = BTreeMap<(u32, u32), Binding>;

impl Descriptors {
    pub fn create(device: &Device, arguments: &[Argument], resources: &[Resource], push_size: usize) -> Result<Self> {
        let bindings = bindings(arguments, resources);
        let last_set = bindings.keys().next_back().map_or(0, |&(set, _)| set);
        let set_layouts = (0..=last_set).map(|set| set_layout(device, &bindings, set)).collect::<Result<Vec<_>>>()?;
        let push_range = vk::PushConstantRange::default().stage_flags(STAGES).size(push_size as u32);
        let push_ranges = Vec::from_iter((push_size > 0).then_some(push_range));
        let layout =
            vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&push_ranges);

        let pool_size = |binding: &Binding| vk::DescriptorPoolSize {
            ty: binding.descriptor_type,
            descriptor_count: binding.count(),
        };
        let pool_sizes: Vec<_> = bindings.values().map(pool_size).collect();
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(last_set + 1).pool_sizes(&pool_sizes);
        let pool = unsafe { device.api.create_descriptor_pool(&pool, None) }?;
        let allocation = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
        let sets = unsafe { device.api.allocate_descriptor_sets(&allocation) }?;
        for (&(set, number), binding) in &bindings {
            binding.write(device, sets[set as usize], number);
        }
        Ok(Self { layout: unsafe { device.api.create_pipeline_layout(&layout, None) }?, sets })
    }

    /// Records the binding of the sets and of the push constants.
    pub fn bind(&self, device: &Device, commands: vk::CommandBuffer, point: vk::PipelineBindPoint, push: &[u8]) {
        unsafe { device.api.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &self.sets, &[]) };
        if !push.is_empty() {
            unsafe { device.api.cmd_push_constants(commands, self.layout, STAGES, 0, push) };
        }
    }
}

impl Binding {
    fn count(&self) -> u32 {
        self.elements.len() as u32
    }

    fn write(&self, device: &Device, set: vk::DescriptorSet, number: u32) {
        let write =
            vk::WriteDescriptorSet::default().dst_set(set).dst_binding(number).descriptor_type(self.descriptor_type);
        let image_info = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
        for (element, resource) in (0..).zip(&self.elements) {
            let write = write.dst_array_element(element);
            let update = |write: vk::WriteDescriptorSet| unsafe { device.api.update_descriptor_sets(&[write], &[]) };
            match *resource {
                Resource::Buffer(buffer) => {
                    let whole = vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE);
                    update(write.buffer_info(&[whole]));
                }
                Resource::TexelBuffer(_, view) => update(write.texel_buffer_view(&[view])),
                Resource::Image(image) => update(write.image_info(&[image_info.image_view(image.view)])),
                Resource::Sampler(sampler) => update(write.image_info(&[image_info.sampler(sampler)])),
                Resource::None => {}
            }
        }
    }
}

/// The k-th argument that needs a descriptor has binding k, unless it states another.
fn bindings(arguments: &[Argument], resources: &[Resource]) -> Bindings {
    let bound = arguments.iter().zip(resources);
    let bound = bound.filter_map(|(argument, &resource)| Some((argument, resource, descriptor_type(argument.kind)?)));
    let mut bindings = Bindings::new();
    for (position, (argument, resource, descriptor_type)) in (0..).zip(bound) {
        let place = (argument.set, argument.binding.unwrap_or(position));
        bindings.entry(place).or_insert(Binding { descriptor_type, elements: Vec::new() }).elements.push(resource);
    }
    bindings
}

fn descriptor_type(kind: Kind) -> Option<vk::DescriptorType> {
    Some(match kind {
        Kind::Buffer | Kind::Printf | Kind::SameBuffer { .. } => vk::DescriptorType::STORAGE_BUFFER,
        Kind::UniformBuffer => vk::DescriptorType::UNIFORM_BUFFER,
        Kind::TexelBuffer { writable: true, .. } => vk::DescriptorType::STORAGE_TEXEL_BUFFER,
        Kind::TexelBuffer { writable: false, .. } => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
        Kind::Image { writable: true, .. } => vk::DescriptorType::STORAGE_IMAGE,
        Kind::Image { writable: false, .. } => vk::DescriptorType::SAMPLED_IMAGE,
        Kind::Sampler(_) => vk::DescriptorType::SAMPLER,
        Kind::Value { .. } | Kind::Local { .. } | Kind::Attribute { .. } | Kind::Target { .. } => return None,
    })
}

fn set_layout(device: &Device, bindings: &Bindings, set: u32) -> Result<vk::DescriptorSetLayout> {
    let describe = |(&(_, number), binding): (&(u32, u32), &Binding)| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(number)
            .descriptor_type(binding.descriptor_type)
            .descriptor_count(binding.count())
            .stage_flags(STAGES)
    };
    let entries: Vec<_> = bindings.range((set, 0)..=(set, u32::MAX)).map(describe).collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
    Ok(unsafe { device.api.create_descriptor_set_layout(&info, None) }?)
}
