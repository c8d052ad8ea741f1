//! The extensions that the output may use.

use spirv_mir::{Error, Result};
use std::collections::BTreeSet;
use std::str::FromStr;

/// The names that LLVM 22 knows.
const KNOWN: [&str; 75] = [
    "SPV_ALTERA_arbitrary_precision_fixed_point",
    "SPV_ALTERA_arbitrary_precision_integers",
    "SPV_ALTERA_blocking_pipes",
    "SPV_EXT_arithmetic_fence",
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_EXT_descriptor_indexing",
    "SPV_EXT_fragment_fully_covered",
    "SPV_EXT_fragment_invocation_density",
    "SPV_EXT_fragment_shader_interlock",
    "SPV_EXT_image_raw10_raw12",
    "SPV_EXT_mesh_shader",
    "SPV_EXT_optnone",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_EXT_shader_image_int64",
    "SPV_EXT_shader_stencil_export",
    "SPV_EXT_shader_viewport_index_layer",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type",
    "SPV_INTEL_16bit_atomics",
    "SPV_INTEL_2d_block_io",
    "SPV_INTEL_bfloat16_arithmetic",
    "SPV_INTEL_bfloat16_conversion",
    "SPV_INTEL_bindless_images",
    "SPV_INTEL_cache_controls",
    "SPV_INTEL_float_controls2",
    "SPV_INTEL_fp_max_error",
    "SPV_INTEL_function_pointers",
    "SPV_INTEL_global_variable_fpga_decorations",
    "SPV_INTEL_global_variable_host_access",
    "SPV_INTEL_inline_assembly",
    "SPV_INTEL_int4",
    "SPV_INTEL_joint_matrix",
    "SPV_INTEL_kernel_attributes",
    "SPV_INTEL_long_composites",
    "SPV_INTEL_media_block_io",
    "SPV_INTEL_memory_access_aliasing",
    "SPV_INTEL_optnone",
    "SPV_INTEL_predicated_io",
    "SPV_INTEL_split_barrier",
    "SPV_INTEL_subgroup_matrix_multiply_accumulate",
    "SPV_INTEL_subgroups",
    "SPV_INTEL_tensor_float32_conversion",
    "SPV_INTEL_ternary_bitwise_function",
    "SPV_INTEL_usm_storage_classes",
    "SPV_INTEL_variable_length_array",
    "SPV_KHR_16bit_storage",
    "SPV_KHR_bfloat16",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_cooperative_matrix",
    "SPV_KHR_device_group",
    "SPV_KHR_expect_assume",
    "SPV_KHR_float_controls",
    "SPV_KHR_float_controls2",
    "SPV_KHR_fragment_shader_barycentric",
    "SPV_KHR_fragment_shading_rate",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_maximal_reconvergence",
    "SPV_KHR_multiview",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_physical_storage_buffer",
    "SPV_KHR_post_depth_coverage",
    "SPV_KHR_ray_query",
    "SPV_KHR_ray_tracing",
    "SPV_KHR_shader_clock",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_subgroup_rotate",
    "SPV_KHR_uniform_group_instructions",
    "SPV_KHR_vulkan_memory_model",
    "SPV_NV_shader_atomic_fp16_vector",
    "SPV_NV_shader_subgroup_partitioned",
];

/// A set of SPIR-V extensions. The output declares only those that it uses.
///
/// It parses from the list that `--spirv-ext` takes: `+NAME`, `-NAME`, `all` and `khr`, separated by commas.
/// A name with a minus is left out wherever in the list it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extensions(BTreeSet<&'static str>);

impl Extensions {
    /// Every extension.
    pub fn all() -> Self {
        Self(KNOWN.into())
    }

    /// The names in the set.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }
}

fn known(name: &str) -> Result<&'static str> {
    // This one was renamed, and front ends still use both names.
    let name = name.replace("SPV_INTEL_arbitrary_precision_integers", "SPV_ALTERA_arbitrary_precision_integers");
    let found = KNOWN.into_iter().find(|&known| known == name);
    found.ok_or_else(|| Error::invalid(format!("the extension `{name}` is unknown")))
}

impl FromStr for Extensions {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let (mut groups, mut added, mut removed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            match (item, item.split_at_checked(1)) {
                ("all" | "+all", _) => groups.extend(KNOWN),
                ("-all", _) => groups.clear(),
                ("khr" | "KHR", _) => groups.extend(KNOWN.into_iter().filter(|name| name.starts_with("SPV_KHR_"))),
                (_, Some(("+", name))) => _ = added.insert(known(name)?),
                (_, Some(("-", name))) => _ = removed.insert(known(name)?),
                _ => return Err(Error::invalid(format!("`{item}` needs a + or a - before it"))),
            }
        }
        match added.intersection(&removed).next() {
            Some(name) => Err(Error::invalid(format!("the extension `{name}` is both enabled and disabled"))),
            None => Ok(Self(&(&groups | &added) - &removed)),
        }
    }
}
