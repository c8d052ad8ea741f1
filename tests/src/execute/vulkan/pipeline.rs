//! Builds the compute or graphics pipeline of a launch, and records its dispatch or draw.

use std::ffi::{CStr, CString};
use std::path::Path;

use anyhow::{Context, Result};
use ash::vk;

use super::Device;
use super::descriptors::Descriptors;
use super::resources::{Image, Resource, vulkan_format};
use crate::execute::module_path;
use crate::execute::script::{Format, Kind, Launch, Work, three_dimensions};
use crate::validate::Binary;

/// All that a pipeline is made from.
pub struct Pipeline<'a> {
    pub device: &'a Device,
    /// Holds the modules.
    pub folder: &'a Path,
    pub launch: &'a Launch,
    pub resources: &'a [Resource],
    pub descriptors: &'a Descriptors,
}

type Stage<'a> = vk::PipelineShaderStageCreateInfo<'a>;

impl Pipeline<'_> {
    pub fn bind_point(&self) -> vk::PipelineBindPoint {
        match self.launch.work {
            Work::Compute { .. } => vk::PipelineBindPoint::COMPUTE,
            Work::Draw { .. } => vk::PipelineBindPoint::GRAPHICS,
        }
    }

    /// Records the launch, with these values for specialization constants.
    pub fn record(&self, commands: vk::CommandBuffer, constants: &[(u32, Vec<u8>)]) -> Result<()> {
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for &(constant_id, ref bytes) in constants {
            entries.push(vk::SpecializationMapEntry { constant_id, offset: data.len() as u32, size: bytes.len() });
            data.extend(bytes);
        }
        let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
        let entry = CString::new(self.launch.entry.as_str())?;
        match &self.launch.work {
            Work::Compute { groups, .. } => {
                let stage = self.stage("compute", vk::ShaderStageFlags::COMPUTE, &entry)?;
                self.dispatch(commands, stage.specialization_info(&specialization), groups)
            }
            Work::Draw { pixel_entry, vertices } => {
                let pixel_entry = CString::new(pixel_entry.as_str())?;
                let stages = [
                    self.stage("vertex", vk::ShaderStageFlags::VERTEX, &entry)?,
                    self.stage("pixel", vk::ShaderStageFlags::FRAGMENT, &pixel_entry)?,
                ];
                self.draw(commands, &stages.map(|stage| stage.specialization_info(&specialization)), *vertices)
            }
        }
    }

    fn stage<'a>(&self, name: &str, stage: vk::ShaderStageFlags, entry: &'a CStr) -> Result<Stage<'a>> {
        let Binary(words) = Binary::read(&module_path(self.folder, name))?;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        Ok(Stage::default()
            .stage(stage)
            .module(unsafe { self.device.api.create_shader_module(&info, None) }?)
            .name(entry))
    }

    fn bind(
        &self,
        commands: vk::CommandBuffer,
        created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<()> {
        let pipelines = created.map_err(|(_, error)| error).context("the driver cannot build the pipeline")?;
        unsafe { self.device.api.cmd_bind_pipeline(commands, self.bind_point(), pipelines[0]) };
        Ok(())
    }

    fn dispatch(&self, commands: vk::CommandBuffer, stage: Stage, groups: &[usize]) -> Result<()> {
        let api = &self.device.api;
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.descriptors.layout);
        self.bind(commands, unsafe { api.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) })?;
        let [x, y, z] = three_dimensions(groups).map(|count| count as u32);
        unsafe { api.cmd_dispatch(commands, x, y, z) };
        Ok(())
    }

    fn draw(&self, commands: vk::CommandBuffer, stages: &[Stage], vertices: u32) -> Result<()> {
        let (mut attributes, mut target) = (Vec::new(), None);
        for (argument, resource) in self.launch.arguments.iter().zip(self.resources) {
            match (argument.kind, *resource) {
                (Kind::Attribute { format }, Resource::Buffer(buffer)) => {
                    let location = attributes.len() as u32;
                    unsafe { self.device.api.cmd_bind_vertex_buffers(commands, location, &[buffer.handle], &[0]) };
                    attributes.push(format);
                }
                (Kind::Target { .. }, Resource::Image(image)) => target = Some(image),
                _ => {}
            }
        }
        let target = target.context("a draw needs a TARGET")?;
        self.bind_graphics_pipeline(commands, stages, &attributes, &target)?;
        let attachments = [vk::RenderingAttachmentInfo::default()
            .image_view(target.view)
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE)];
        let rendering = vk::RenderingInfo::default().render_area(area(&target)).layer_count(1);
        unsafe {
            self.device.api.cmd_begin_rendering(commands, &rendering.color_attachments(&attachments));
            self.device.api.cmd_draw(commands, vertices, 1, 0, 0);
            self.device.api.cmd_end_rendering(commands);
        }
        Ok(())
    }

    /// Each attribute comes from a buffer of its own. Nothing is culled or blended.
    fn bind_graphics_pipeline(
        &self,
        commands: vk::CommandBuffer,
        stages: &[Stage],
        attributes: &[Format],
        target: &Image,
    ) -> Result<()> {
        let describe = |(binding, &format): (u32, &Format)| {
            let buffer =
                vk::VertexInputBindingDescription::default().binding(binding).stride(format.texel_size() as u32);
            let attribute = vk::VertexInputAttributeDescription::default().location(binding).binding(binding);
            (buffer, attribute.format(vulkan_format(format)))
        };
        let (buffers, attributes): (Vec<_>, Vec<_>) = (0..).zip(attributes).map(describe).unzip();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let (width, height) = (target.extent.width as f32, target.extent.height as f32);
        let (viewports, scissors) =
            ([vk::Viewport::default().width(width).height(height).max_depth(1.0)], [area(target)]);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let writes = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let formats = [target.format];
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .layout(self.descriptors.layout)
            .push_next(&mut rendering);
        self.bind(commands, unsafe {
            self.device.api.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        })
    }
}

fn area(image: &Image) -> vk::Rect2D {
    vk::Extent2D { width: image.extent.width, height: image.extent.height }.into()
}
