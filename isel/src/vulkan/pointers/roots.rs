//! The objects that pointers point into, and the values that can point to them.

use crate::Target;
use crate::vulkan::reflection::Descriptor;
use spirv::{AccessQualifier, Dim};
use spirv_mir::*;

/// Roots of one class can share a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The stack, and globals of which each invocation has its own.
    Private,
    /// Memory of a fixed size that a workgroup shares.
    Workgroup,
    /// Data that never changes. Merged with the stack, it would be copied for every invocation.
    Constant,
    /// Globals that all invocations share.
    Mutable,
}

/// What a root stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    /// An alloca in this function.
    Stack(FuncId),
    /// A global of the module, or one that stands for something that the host binds.
    Global(GlobalId),
}

impl Object {
    /// The function on whose stack it lies.
    pub fn frame(self) -> Option<FuncId> {
        if let Self::Stack(function) = self { Some(function) } else { None }
    }
}

/// What the types of two images or samplers must agree on, for one descriptor to serve as both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandleKind {
    pub descriptor: Descriptor,
    /// The `Dim`, `Arrayed` and `MS` operands.
    shape: [u32; 3],
}

impl HandleKind {
    /// The kind of a handle, or of an array of them.
    pub fn of(cx: &Context, ty: Type) -> Self {
        const STORAGE: u32 = 2;
        let operands = cx.as_opaque(cx.member(ty, 0).unwrap_or(ty)).map_or(&[][..], |handle| &handle.ints);
        let &[dim, _depth, arrayed, multisampled, sampled, _format, ref access @ ..] = operands else {
            return Self { descriptor: Descriptor::Sampler, shape: [0; 3] };
        };
        let is_written = access.first().is_some_and(|&access| access != AccessQualifier::ReadOnly as u32);
        let descriptor = match (dim == Dim::DimBuffer as u32, sampled == STORAGE || is_written) {
            (false, false) => Descriptor::SampledImage,
            (false, true) => Descriptor::StorageImage,
            (true, false) => Descriptor::UniformTexelBuffer,
            (true, true) => Descriptor::StorageTexelBuffer,
        };
        Self { descriptor, shape: [dim, arrayed, multisampled] }
    }
}

/// The class of a global, unless the host supplies it and so it stays alone.
pub fn class_of(cx: &Context, target: &Target, global: &Global) -> Option<Class> {
    match global.space {
        AddrSpace::STORAGE_BUFFER | AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT => None,
        AddrSpace::INPUT | AddrSpace::OUTPUT => None,
        _ if matches!(cx.type_data(global.ty), TypeData::TargetArray { .. }) => None,
        AddrSpace::CONSTANT if global.initializer.is_none() && is_handle(cx, global.ty) => None,
        AddrSpace::WORKGROUP => Some(Class::Workgroup),
        _ if global.constant || global.space == AddrSpace::CONSTANT => Some(Class::Constant),
        AddrSpace::PRIVATE => Some(Class::Private),
        _ if global.thread_local || target.kernels.private_globals => Some(Class::Private),
        _ => Some(Class::Mutable),
    }
}

/// Whether each entry point reaches a global through a variable of its own.
pub fn is_per_entry(cx: &Context, target: &Target, global: &Global) -> bool {
    matches!(class_of(cx, target, global), None | Some(Class::Mutable))
}

/// Whether a value of this type names a resource.
pub fn is_handle(cx: &Context, ty: Type) -> bool {
    const HANDLES: [&str; 4] = ["spirv.Image", "spirv.SignedImage", "spirv.Sampler", "spirv.VulkanBuffer"];
    cx.as_opaque(ty).is_some_and(|opaque| HANDLES.contains(&&*opaque.name))
}

/// Whether a value of this type is one pointer without a pointee, or one handle.
pub fn is_address(cx: &Context, ty: Type) -> bool {
    matches!(cx.type_data(ty), TypeData::Pointer { pointee: None, .. }) || is_handle(cx, ty)
}

/// Whether a value of this type is an address, or may have one among its members.
#[inline]
pub fn holds_address(cx: &Context, ty: Type) -> bool {
    cx.contents(ty).intersects(Contents::POINTER | Contents::OPAQUE)
        && (is_address(cx, ty) || !cx.type_data(ty).members().is_empty())
}

/// The type with each address in it replaced by an integer of its size.
pub fn without_addresses(cx: &Context, ty: Type) -> Type {
    if !holds_address(cx, ty) {
        return ty;
    }
    match cx.type_data(ty) {
        &TypeData::Vector { element, lanes } => cx.vector_type(without_addresses(cx, element), lanes),
        &TypeData::Array { element, length } => cx.array_type(without_addresses(cx, element), length),
        TypeData::Struct(structure) => {
            cx.struct_type(structure.fields.iter().map(|&field| without_addresses(cx, field)).collect::<Vec<_>>())
        }
        _ => cx.address_type(cx.space(ty).unwrap_or(AddrSpace::FUNCTION)),
    }
}
