//! The spellings of handle types in manglings, in kernel metadata, and as the structures of typed pointers.

use super::{IMAGE, Image, SAMPLED_IMAGE, SAMPLER};
use spirv::{AccessQualifier, Dim};
use spirv_mir::{Context, Type};

/// The handle that a name stands for: `ocl_image2d_ro`, `opencl.image2d_ro_t`, `image2d_t`, `__spirv_Sampler`,
/// `spirv.Image._void_1_0_0_0_0_0_0` and so on.
pub fn named(cx: &Context, name: &str) -> Option<Type> {
    if let Some(name) = name.strip_prefix("__spirv_").or_else(|| name.strip_prefix("spirv.")) {
        return spirv_type(cx, name);
    }
    let name = name.strip_prefix("opencl.").unwrap_or(name);
    opencl_type(cx, name.strip_prefix("ocl_").or_else(|| name.strip_suffix("_t"))?)
}

fn opencl_type(cx: &Context, name: &str) -> Option<Type> {
    let access = match name.rsplit('_').next() {
        Some("wo") => AccessQualifier::WriteOnly,
        Some("rw") => AccessQualifier::ReadWrite,
        _ => AccessQualifier::ReadOnly,
    } as u32;
    let plain = match name {
        "sampler" => SAMPLER,
        "event" => "spirv.Event",
        "clkevent" | "clk_event" => "spirv.DeviceEvent",
        "queue" => "spirv.Queue",
        "reserveid" | "reserve_id" => "spirv.ReserveId",
        "pipe_ro" | "pipe_wo" => return Some(cx.opaque_type("spirv.Pipe", &[], &[access])),
        _ => {
            let dim = match name.strip_prefix("image")?.get(..2)? {
                "1d" if name.contains("buffer") => Dim::DimBuffer,
                "1d" => Dim::Dim1D,
                "2d" => Dim::Dim2D,
                "3d" => Dim::Dim3D,
                _ => return None,
            };
            let [is_depth, is_array, is_multisampled] = ["depth", "array", "msaa"].map(|word| name.contains(word));
            return Some(Image { dim, is_depth, is_array, is_multisampled, access }.ty(cx));
        }
    };
    Some(cx.opaque_type(plain, &[], &[]))
}

fn spirv_type(cx: &Context, name: &str) -> Option<Type> {
    let (kind, parameters) = name.split_once("__").or_else(|| name.split_once("._")).unwrap_or((name, ""));
    let name = format!("spirv.{kind}");
    let ints: Vec<u32> = parameters.split('_').filter_map(|word| word.parse().ok()).collect();
    match (&*name, parameters.split('_').next()?) {
        (SAMPLER | "spirv.Event" | "spirv.DeviceEvent" | "spirv.Queue" | "spirv.ReserveId" | "spirv.Pipe", _) => {
            Some(cx.opaque_type(&name, &[], &ints))
        }
        // SYCL names a sampled image after the image of OpenCL C.
        (SAMPLED_IMAGE, _) if parameters.starts_with("image") => super::sampled(cx, opencl_type(cx, parameters)?),
        (IMAGE | SAMPLED_IMAGE, channel) => {
            let channel = match channel {
                "void" => Type::VOID,
                "half" => Type::F16,
                "float" => Type::F32,
                "int" | "uint" => Type::I32,
                _ => return None,
            };
            Some(cx.opaque_type(&name, &[channel], &ints))
        }
        _ => None,
    }
}
