//! The resource intrinsics.

use super::bindings::{Resource, Resources};
use super::constant_buffers::ConstantBuffers;
use super::texels::{self, TexelBuffer};
use crate::vulkan::reflection::{Register, RegisterClass, Slot};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv::{Decoration as Kind, Op as Spirv, StorageClass};
use spirv_mir::*;

/// What an intrinsic does, with its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intrinsic {
    /// `(set, binding, count, index, name)`
    Handle,
    /// `(order, set, count, index, name)`
    ImplicitHandle,
    /// `(handle, set, binding)`
    Counter,
    /// `(handle, order, set)`
    ImplicitCounter,
    /// `(counter, step)`
    UpdateCounter,
    /// `(handle)`
    Length,
    /// `(handle, index)`
    Pointer,
    /// `(handle, index)`, and for a raw buffer perhaps a byte offset.
    Load,
    /// `(handle, index, value)`
    Store,
    /// `(index)`
    NonUniform,
    /// `(pointer)`
    PushConstants,
}

/// The start of each intrinsic's name, and the least number of arguments that it takes.
const NAMES: [(&str, Intrinsic, usize); 13] = [
    ("llvm.spv.resource.handlefrombinding", Intrinsic::Handle, 4),
    ("llvm.spv.resource.handlefromimplicitbinding", Intrinsic::ImplicitHandle, 4),
    ("llvm.spv.resource.counterhandlefrombinding", Intrinsic::Counter, 3),
    ("llvm.spv.resource.counterhandlefromimplicitbinding", Intrinsic::ImplicitCounter, 3),
    ("llvm.spv.resource.updatecounter", Intrinsic::UpdateCounter, 2),
    ("llvm.spv.resource.getdimensions.x.", Intrinsic::Length, 1),
    ("llvm.spv.resource.getpointer", Intrinsic::Pointer, 2),
    ("llvm.spv.resource.load.typedbuffer", Intrinsic::Load, 2),
    ("llvm.spv.resource.store.typedbuffer", Intrinsic::Store, 3),
    ("llvm.spv.resource.nonuniformindex", Intrinsic::NonUniform, 1),
    ("llvm.spv.pushconstant.getpointer", Intrinsic::PushConstants, 1),
    // Clang emits DirectX's intrinsics for a `Load` that also gives a status.
    ("llvm.dx.resource.load.rawbuffer", Intrinsic::Load, 3),
    ("llvm.dx.resource.load.typedbuffer", Intrinsic::Load, 2),
];

fn classify(function: &Function) -> Option<Intrinsic> {
    let fits = |&&(name, _, arguments): &&(&str, _, usize)| {
        function.name.starts_with(name) && function.params.len() >= arguments
    };
    NAMES.iter().find(fits).map(|&(_, intrinsic, _)| intrinsic)
}

/// Whether calls to a declaration are lowered here.
pub fn is_resource_intrinsic(function: &Function) -> bool {
    classify(function).is_some()
}

/// The intrinsics that a module declares.
pub(super) struct Intrinsics(SecondaryMap<FuncId, Option<Intrinsic>>);

impl Intrinsics {
    pub fn of(module: &Module) -> Self {
        let mut intrinsics = SecondaryMap::new();
        for (id, function) in module.functions.iter().filter(|&(id, _)| module.bodies[id].is_none()) {
            if let Some(intrinsic) = classify(function) {
                intrinsics[id] = Some(intrinsic);
            }
        }
        Self(intrinsics)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn called_by(&self, inst: &Inst) -> Option<Intrinsic> {
        if let Op::Call(callee) = inst.op { self.0[callee] } else { None }
    }

    /// Replaces every call to one in `body`.
    pub fn lower(
        &self,
        module: &mut Module,
        body: &mut Body,
        resources: &mut Resources,
        constant_buffers: &mut ConstantBuffers,
    ) -> Result<()> {
        if body.insts().all(|inst| self.called_by(inst).is_none()) {
            return Ok(());
        }
        let diverges = body.insts().any(|inst| self.called_by(inst) == Some(Intrinsic::NonUniform));
        let (cx, globals) = (&module.cx, &mut module.globals);
        let mut lowering =
            Lowering { cx, globals, resources, diverges, origins: <_>::default(), casts: <_>::default() };
        rewrite(cx, body, |builder, inst| match (self.called_by(inst), inst.op, &builder.args(inst)[..]) {
            (Some(intrinsic), _, args) => lowering.call(builder, intrinsic, builder.body.result_type(inst), args),
            (None, Op::AddrSpaceCast, &[pointer]) => {
                lowering.casts.extend(inst.result.expand().map(Value::from).zip(lowering.global_at(pointer)));
                Ok(Outcome::Keep)
            }
            (None, Op::Store, &[pointer, handle]) => match (lowering.global_at(pointer), lowering.origins.get(&handle))
            {
                (Some(holder), Some(origin)) if constant_buffers.has_handle_in(holder) => {
                    constant_buffers.tie(holder, origin.variable);
                    Ok(Outcome::Remove)
                }
                _ => Ok(Outcome::Keep),
            },
            _ => Ok(Outcome::Keep),
        })?;
        texels::lower(cx, body)
    }
}

/// Where a handle came from.
#[derive(Clone, Copy)]
struct Origin {
    variable: GlobalId,
    count: Option<u32>,
    index: Value,
}

/// The operands of `spirv.VulkanBuffer`.
pub(super) struct Buffer {
    pub contents: Type,
    pub space: AddrSpace,
    is_writable: bool,
}

impl Buffer {
    pub fn new(cx: &Context, handle: Type) -> Result<Self> {
        match cx.as_opaque(handle).map(|opaque| (&*opaque.name, &*opaque.types, &*opaque.ints)) {
            Some(("spirv.VulkanBuffer", &[contents], &[class, writable])) => {
                let is_uniform = class == StorageClass::Uniform as u32;
                let space = if is_uniform { AddrSpace::UNIFORM } else { AddrSpace::STORAGE_BUFFER };
                Ok(Self { contents, space, is_writable: writable != 0 })
            }
            _ => Err(Error::unsupported(format!("a `{}` is used as a buffer", cx.show(handle)))),
        }
    }

    /// The type of its elements. Contents that are no array are the only element.
    fn element(&self, cx: &Context) -> Type {
        if let TypeData::Array { element, .. } = *cx.type_data(self.contents) { element } else { self.contents }
    }

    fn start(&self, builder: &mut Builder<'_>, handle: Value) -> Value {
        builder.emit(Spirv::CopyObject, builder.cx.pointer_type(self.space), &[handle])
    }
}

/// The lowering of one function.
struct Lowering<'a> {
    cx: &'a Context,
    globals: &'a mut PrimaryMap<GlobalId, Global>,
    resources: &'a mut Resources,
    /// Whether the function says of any index that it differs between invocations.
    diverges: bool,
    origins: FxHashMap<Value, Origin>,
    /// The global that each cast of one points to.
    casts: FxHashMap<Value, GlobalId>,
}

impl Lowering<'_> {
    fn call(&mut self, builder: &mut Builder<'_>, intrinsic: Intrinsic, ty: Type, args: &[Value]) -> Result<Outcome> {
        let cx = self.cx;
        let number = |index: usize| {
            let number = cx.as_u64(args[index]).map(|number| number as u32);
            number.ok_or_else(|| Error::unsupported("the set, binding and size of a resource must be constants"))
        };
        Ok(Outcome::Replace(match intrinsic {
            Intrinsic::Handle | Intrinsic::ImplicitHandle => {
                let (set, slot) = match intrinsic {
                    Intrinsic::Handle => (number(0)?, Slot::Explicit(number(1)?)),
                    _ => (number(1)?, Slot::Implicit(number(0)?)),
                };
                let count = Some(number(2)?).filter(|&count| count as i32 > 0);
                let name = args.get(4).and_then(|&name| self.string_at(name)).unwrap_or_default();
                let register = Register { class: register_class(cx, ty), slot, is_counter: false };
                self.handle(builder, Resource { set, slot, handle: ty, count }, register, name, args[3])?
            }
            Intrinsic::Counter => self.counter(builder, ty, args[0], number(1)?, Slot::Explicit(number(2)?))?,
            Intrinsic::ImplicitCounter => self.counter(builder, ty, args[0], number(2)?, Slot::Implicit(number(1)?))?,
            Intrinsic::UpdateCounter => update_counter(builder, args[0], args[1])?,
            Intrinsic::Length => length(builder, args[0])?,
            Intrinsic::Pointer => {
                let pointer = element_pointer(builder, args[0], args[1])?;
                builder.cast(Op::AddrSpaceCast, pointer, ty)
            }
            Intrinsic::Load => load(builder, ty, args)?,
            Intrinsic::Store => {
                let pointer = element_pointer(builder, args[0], args[1])?;
                builder.store(pointer, args[2], cx.align(cx.scalar(builder.ty(args[2]))));
                return Ok(Outcome::Remove);
            }
            Intrinsic::NonUniform => args[0],
            Intrinsic::PushConstants => builder.cast(Op::AddrSpaceCast, args[0], ty),
        }))
    }

    fn global_at(&self, pointer: Value) -> Option<GlobalId> {
        if let Some(&ConstData::Global(id)) = self.cx.data_of(pointer) {
            Some(id)
        } else {
            self.casts.get(&pointer).copied()
        }
    }

    fn string_at(&self, pointer: Value) -> Option<String> {
        let id = self.global_at(pointer)?;
        Some(String::from_utf8_lossy(&self.cx.as_c_string(self.globals[id].initializer?)?).into_owned())
    }

    fn declare(&self, resource: Resource, name: String) -> Result<Global> {
        let cx = self.cx;
        let mut global = match TexelBuffer::new(cx, resource.handle)? {
            Some(image) => Global::new(name, image.ty, AddrSpace::CONSTANT),
            None => {
                let buffer = Buffer::new(cx, resource.handle)?;
                let is_read_only = buffer.space == AddrSpace::STORAGE_BUFFER && !buffer.is_writable;
                let decorations = is_read_only.then(|| Decoration::new(Kind::NonWritable, [])).into_iter().collect();
                Global { decorations, ..Global::new(name, buffer.contents, buffer.space) }
            }
        };
        if resource.count != Some(1) {
            let length = resource.count.map(|count| cx.u32(count));
            global.ty = cx.intern_type(TypeData::TargetArray { element: global.ty, length, stride: None });
        }
        Ok(global)
    }

    fn handle(
        &mut self,
        builder: &mut Builder<'_>,
        resource: Resource,
        register: Register,
        name: String,
        index: Value,
    ) -> Result<Value> {
        let (cx, global) = (self.cx, self.declare(resource, name)?);
        let pointer_type = cx.pointer_type(global.space);
        let variable = self.resources.variable(resource, || self.globals.push(global));
        self.resources.registers.insert(variable, register);
        let mut address = cx.intern_const(pointer_type, ConstData::Global(variable)).into();
        if resource.count != Some(1) {
            address = builder.emit(Spirv::AccessChain, pointer_type, &[address, index]);
            self.note_indexing(resource, variable, index);
        }
        let handle = builder.emit(Spirv::CopyObject, resource.handle, &[address]);
        self.origins.insert(handle, Origin { variable, count: resource.count, index });
        Ok(handle)
    }

    /// Declares what it takes to pick a descriptor of an array by `index`.
    fn note_indexing(&mut self, resource: Resource, variable: GlobalId, index: Value) {
        use spirv::Capability::*;
        let is_image = self.globals[variable].space == AddrSpace::CONSTANT;
        let (dynamic, non_uniform) = match (is_image, self.resources.registers[&variable].class) {
            (true, RegisterClass::U) => {
                (StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing)
            }
            (true, _) => (UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing),
            (false, RegisterClass::B) => (UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing),
            (false, _) => (StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing),
        };
        let is_computed = index.as_const().is_none();
        let diverges = is_computed && self.diverges;
        let needs =
            [(RuntimeDescriptorArray, resource.count.is_none()), (dynamic, is_computed), (non_uniform, diverges)];
        let needed = needs.into_iter().filter(|&(_, is_needed)| is_needed);
        self.resources.capabilities.extend(needed.map(|(capability, _)| (variable, capability)));

        let (decorations, decoration) =
            (&mut self.globals[variable].decorations, Decoration::new(Kind::NonUniform, []));
        if diverges && !decorations.contains(&decoration) {
            decorations.push(decoration);
        }
    }

    /// An array of buffers has an array of counters.
    fn counter(&mut self, builder: &mut Builder<'_>, ty: Type, buffer: Value, set: u32, slot: Slot) -> Result<Value> {
        let origin = self.origins.get(&buffer).copied();
        let origin = origin.ok_or_else(|| Error::unsupported("a counter must be bound where its buffer is"))?;
        let name = format!("{}.counter", self.globals[origin.variable].name);
        let register = Register { is_counter: true, ..self.resources.registers[&origin.variable] };
        self.handle(builder, Resource { set, slot, handle: ty, count: origin.count }, register, name, origin.index)
    }
}

fn register_class(cx: &Context, handle: Type) -> RegisterClass {
    const STORAGE_IMAGE: u32 = 2;
    match (Buffer::new(cx, handle), cx.as_opaque(handle).map(|opaque| &*opaque.ints)) {
        (Ok(Buffer { space: AddrSpace::UNIFORM, .. }), _) => RegisterClass::B,
        (Ok(Buffer { is_writable: true, .. }), _) | (_, Some([_, _, _, _, STORAGE_IMAGE, ..])) => RegisterClass::U,
        _ => RegisterClass::T,
    }
}

/// Gives the index of the element that was added, or of the one that was taken away.
fn update_counter(builder: &mut Builder<'_>, counter: Value, step: Value) -> Result<Value> {
    let cx = builder.cx;
    let (pointer, step) =
        (Buffer::new(cx, builder.ty(counter))?.start(builder, counter), builder.resize_signed(step, Type::I32));
    let add = Op::AtomicRmw(RmwOp::Add, Atomicity { ordering: Ordering::Relaxed, scope: SyncScope::Device });
    let old = builder.emit_aligned(add, Type::I32, &[pointer, step], cx.align(Type::I32));
    let taken = builder.apply(Op::SMin, &[step, builder.u32(0)]);
    Ok(builder.add(old, taken))
}

fn length(builder: &mut Builder<'_>, handle: Value) -> Result<Value> {
    let cx = builder.cx;
    if let Some(image) = TexelBuffer::new(cx, builder.ty(handle))? {
        let image = image.cast(builder, handle);
        return Ok(builder.emit(Spirv::ImageQuerySize, Type::I32, &[image]));
    }
    let buffer = Buffer::new(cx, builder.ty(handle))?;
    let (start, stride) = (buffer.start(builder, handle), cx.size(buffer.element(cx)).max(1));
    Ok(builder.emit(Spirv::ArrayLength, Type::I32, &[start, cx.literal(stride as u32)]))
}

fn element_pointer(builder: &mut Builder<'_>, handle: Value, index: Value) -> Result<Value> {
    let cx = builder.cx;
    if TexelBuffer::new(cx, builder.ty(handle))?.is_some() {
        return Ok(builder.emit(texels::POINTER, cx.pointer_type(AddrSpace::STORAGE_BUFFER), &[handle, index]));
    }
    let buffer = Buffer::new(cx, builder.ty(handle))?;
    let start = buffer.start(builder, handle);
    Ok(match (cx.type_data(buffer.contents), cx.as_u64(index)) {
        (TypeData::Struct(_), Some(field)) if field < cx.member_count(buffer.contents) => {
            builder.ptr_add(start, cx.member_offset(buffer.contents, field) as i64, &[])
        }
        _ => builder.ptr_add(start, 0, &[(index, buffer.element(cx))]),
    })
}

/// Gives an element, or a pair of it and whether it is resident, which it always is.
fn load(builder: &mut Builder<'_>, ty: Type, args: &[Value]) -> Result<Value> {
    let cx = builder.cx;
    let mut pointer = element_pointer(builder, args[0], args[1])?;
    if let Some(&offset) = args.get(2).filter(|&&offset| !cx.is_undef(offset) && !cx.is_zero(offset)) {
        pointer = builder.ptr_add(pointer, 0, &[(offset, Type::I8)]);
    }
    Ok(match *cx.type_data(ty).members() {
        [element, Type::BOOL] => {
            let value = builder.load(element, pointer, cx.align(cx.scalar(element)));
            builder.construct(ty, &[value, cx.bool(true).into()])
        }
        _ => builder.load(ty, pointer, cx.align(cx.scalar(ty))),
    })
}
