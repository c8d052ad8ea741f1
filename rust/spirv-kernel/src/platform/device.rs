//! The device's side: calls that the backend turns into built-in variables and instructions.

unsafe extern "C" {
    safe fn __spirv_ControlBarrier(execution: u32, memory: u32, semantics: u32);
    safe fn abort() -> !;
}

macro_rules! built_ins {
    ($($function:ident = $symbol:ident,)*) => {$(
        #[inline]
        pub fn $function() -> [u32; 3] {
            unsafe extern "C" {
                safe fn $symbol(dimension: i32) -> u32;
            }
            [$symbol(0), $symbol(1), $symbol(2)]
        }
    )*};
}

built_ins! {
    global_id = __spirv_BuiltInGlobalInvocationId,
    local_id = __spirv_BuiltInLocalInvocationId,
    workgroup_id = __spirv_BuiltInWorkgroupId,
    workgroup_size = __spirv_BuiltInWorkgroupSize,
    workgroup_count = __spirv_BuiltInNumWorkgroups,
}

#[inline]
pub fn barrier(covers_buffers: bool) {
    const WORKGROUP: u32 = 2;
    const ACQUIRE_RELEASE: u32 = 0x8;
    const WORKGROUP_MEMORY: u32 = 0x100;
    const CROSS_WORKGROUP_MEMORY: u32 = 0x200;
    let memory = if covers_buffers { WORKGROUP_MEMORY | CROSS_WORKGROUP_MEMORY } else { WORKGROUP_MEMORY };
    __spirv_ControlBarrier(WORKGROUP, WORKGROUP, ACQUIRE_RELEASE | memory);
}

/// The backend ends the invocation where a panic starts, and reports that place.
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    // If nothing used the place, the optimizer would stop passing it.
    core::hint::black_box(info.location());
    abort()
}

#[doc(hidden)]
#[macro_export]
macro_rules! entry_point {
    ($symbol:literal $entry_point:item $dispatch:item) => {
        #[unsafe(export_name = $symbol)]
        $entry_point
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! describe_kernel {
    ($symbol:literal, $length:literal, $description:literal) => {
        const _: () = {
            #[unsafe(export_name = $symbol)]
            static DESCRIPTION: [u8; $length] = *$description;
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! in_workgroup_section {
    ($static:item) => {
        #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".workgroup"))]
        // Mach-O wants a segment and a section.
        #[cfg_attr(target_vendor = "apple", unsafe(link_section = ".workgroup.,data"))]
        $static
    };
}
