//! Before target extension types, an image or a sampler was a pointer to an opaque structure with a known name.
//! These become the types that clang gives them today.

use spirv_mir::spirv::{AccessQualifier, Dim};
use spirv_mir::{Context, Type};

/// The type that a pointer to the opaque structure `name` stands for, if it is a handle.
pub fn from_struct_name(cx: &Context, name: &str) -> Option<Type> {
    // A third part that is only a number comes from linking modules.
    let mut parts = name.split('.');
    match (parts.next()?, parts.next()?) {
        ("opencl", name) => opencl_type(cx, name.strip_suffix("_t")?),
        ("spirv", name) => spirv_type(cx, name, parts.next().and_then(|rest| rest.strip_prefix('_')).unwrap_or("")),
        _ => None,
    }
}

fn opencl_type(cx: &Context, name: &str) -> Option<Type> {
    let plain = |name| Some(cx.opaque_type(name, &[], &[]));
    let words: Vec<&str> = name.split('_').collect();
    let access = match *words.last()? {
        "wo" => AccessQualifier::WriteOnly,
        "rw" => AccessQualifier::ReadWrite,
        _ => AccessQualifier::ReadOnly,
    };
    let image = |dim: Dim| {
        let has = |word| u32::from(words.contains(&word));
        let operands = [dim as u32, has("depth"), has("array"), has("msaa"), 0, 0, access as u32];
        Some(cx.opaque_type("spirv.Image", &[Type::VOID], &operands))
    };
    match &words[..] {
        ["sampler"] => plain("spirv.Sampler"),
        ["event"] => plain("spirv.Event"),
        ["clk", "event"] => plain("spirv.DeviceEvent"),
        ["queue"] => plain("spirv.Queue"),
        ["reserve", "id"] => plain("spirv.ReserveId"),
        ["pipe", ..] => Some(cx.opaque_type("spirv.Pipe", &[], &[access as u32])),
        ["image1d", "buffer", ..] => image(Dim::DimBuffer),
        ["image1d", ..] => image(Dim::Dim1D),
        ["image2d", ..] => image(Dim::Dim2D),
        ["image3d", ..] => image(Dim::Dim3D),
        ["intel", "sub", "group", motion_estimation @ ..] => {
            let name: String = motion_estimation.iter().map(|word| capitalized(word)).collect();
            plain(&format!("spirv.{name}INTEL"))
        }
        _ => None,
    }
}

fn capitalized(word: &str) -> String {
    word.char_indices().map(|(index, letter)| if index == 0 { letter.to_ascii_uppercase() } else { letter }).collect()
}

/// The Khronos translator's names, such as `spirv.Image._void_1_0_0_0_0_0_0`.
fn spirv_type(cx: &Context, name: &str, operands: &str) -> Option<Type> {
    let (mut types, mut ints) = (Vec::new(), Vec::new());
    for operand in operands.split_terminator('_') {
        match operand {
            "void" => types.push(Type::VOID),
            "char" | "uchar" => types.push(Type::I8),
            "short" | "ushort" => types.push(Type::I16),
            "int" | "uint" => types.push(Type::I32),
            "long" | "ulong" => types.push(Type::I64),
            "half" => types.push(Type::F16),
            "float" => types.push(Type::F32),
            "double" => types.push(Type::F64),
            number => ints.push(number.parse().ok()?),
        }
    }
    Some(cx.opaque_type(&format!("spirv.{name}"), &types, &ints))
}
