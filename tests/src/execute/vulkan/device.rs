//! The device, its memory and its queue.

use anyhow::{Context, Result};
use ash::vk;

/// The first device, with every core feature and every shader extension that it has turned on.
pub struct Device {
    pub api: ash::Device,
    memory: vk::PhysicalDeviceMemoryProperties,
    /// Keeps the loader in memory.
    _entry: ash::Entry,
}

/// Drivers list first the queue family that does everything.
const QUEUE_FAMILY: u32 = 0;

impl Device {
    pub fn open() -> Result<Self> {
        let missing = "there is no Vulkan device; has scripts/setup run?";
        let entry = unsafe { ash::Entry::load() }.context(missing)?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let instance = unsafe { entry.create_instance(&info, None) }.context(missing)?;
        let physical = *unsafe { instance.enumerate_physical_devices() }?.first().context(missing)?;

        let mut features_1_1 = vk::PhysicalDeviceVulkan11Features::default();
        let mut features_1_2 = vk::PhysicalDeviceVulkan12Features::default();
        let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut features_1_1)
            .push_next(&mut features_1_2)
            .push_next(&mut features_1_3);
        unsafe { instance.get_physical_device_features2(physical, &mut features) };

        let extensions = unsafe { instance.enumerate_device_extension_properties(physical) }?;
        let names = extensions.iter().filter_map(|extension| extension.extension_name_as_c_str().ok());
        let names: Vec<_> =
            names.filter(|name| name.to_string_lossy().contains("_shader_")).map(|name| name.as_ptr()).collect();
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(QUEUE_FAMILY).queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&names)
            .push_next(&mut features);
        let api = unsafe { instance.create_device(physical, &info, None) }?;
        Ok(Self { api, memory: unsafe { instance.get_physical_device_memory_properties(physical) }, _entry: entry })
    }

    /// Allocates memory that has the `wanted` properties.
    pub fn allocate(&self, needs: vk::MemoryRequirements, wanted: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        let (index, _) = (0..)
            .zip(self.memory.memory_types_as_slice())
            .find(|(index, kind)| needs.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(wanted))
            .with_context(|| format!("the device has no memory that is {wanted:?}"))?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        Ok(unsafe { self.api.allocate_memory(&info, None) }?)
    }

    /// Runs the commands that `record` writes, and waits for them.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(QUEUE_FAMILY);
        unsafe {
            let pool = self.api.create_command_pool(&pool, None)?;
            let allocation = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let buffers = self.api.allocate_command_buffers(&allocation)?;
            self.api.begin_command_buffer(buffers[0], &vk::CommandBufferBeginInfo::default())?;
            record(buffers[0])?;
            self.api.end_command_buffer(buffers[0])?;
            let queue = self.api.get_device_queue(QUEUE_FAMILY, 0);
            self.api.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&buffers)], vk::Fence::null())?;
            Ok(self.api.queue_wait_idle(queue)?)
        }
    }

    /// Makes all earlier writes visible to all later commands and to the host.
    pub fn barrier(&self, commands: vk::CommandBuffer) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        unsafe { self.api.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&barriers)) };
    }
}
