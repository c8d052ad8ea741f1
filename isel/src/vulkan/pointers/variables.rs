//! Declares the variable of each arena, with its type and first contents.

use super::arenas::{Arena, ArenaId, Arenas, Form};
use super::constants::{Evaluator, read_unit};
use super::layout::{Layout, is_block, storage_capability};
use super::roots::{Class, Object};
use super::survey::{Action, Survey};
use crate::Target;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv::Decoration as Kind;
use spirv_mir::*;

/// What a bound variable stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A global that the host supplies.
    Resource(GlobalId),
    /// The mutable globals, with their first bytes.
    Globals(Vec<u8>),
}

/// A variable through which one entry point reaches something of the host's.
#[derive(Clone, Debug)]
pub struct Bound {
    pub entry: FuncId,
    pub source: Source,
    pub variable: GlobalId,
    pub writes: bool,
}

/// Tells variables apart: the arena, the entry point if each has its own, and the type if it is a handle.
type Key = (ArenaId, Option<FuncId>, Type);

/// The variables of all arenas.
pub struct Variables {
    globals: FxHashMap<Key, GlobalId>,
    /// The arenas that are variables of each function, with their types.
    pub locals: SecondaryMap<FuncId, Vec<(ArenaId, Type)>>,
    pub bound: Vec<Bound>,
}

/// How one variable is used.
struct Usage {
    key: Key,
    reads: bool,
    writes: bool,
    volatile: bool,
}

impl Variables {
    pub fn declare(module: &mut Module, target: &Target, survey: &Survey, arenas: &Arenas) -> Result<Self> {
        let mut variables = Self { globals: FxHashMap::default(), locals: SecondaryMap::new(), bound: Vec::new() };
        let old_globals = module.globals.len();
        for usage in usages(survey, arenas) {
            let (id, entry, handle) = usage.key;
            let arena = &arenas.all[id];
            let Some(ty) = variable_type(module, arena, handle) else { continue };
            if let (AddrSpace::FUNCTION, Object::Stack(function)) = (arena.space, arena.members[0].0) {
                variables.locals[function].push((id, ty));
                continue;
            }
            let image = arena.class.map(|_| Evaluator { module, survey, arenas }.image(arena)).transpose()?.flatten();
            let mut global = named_like(module, arena, ty);
            global.initializer = initializer(&module.cx, target, arena, &global, image.as_deref())?;
            if arena.space == AddrSpace::STORAGE_BUFFER {
                // Without `Coherent`, not even a barrier makes one invocation's stores visible to another. wgpu has no
                // such decoration, and promises that much without it.
                let communicates = usage.volatile || (survey.synchronizes_buffers && usage.reads && usage.writes);
                describe_buffer(module, &mut global, arena, usage.writes, communicates && !target.wgpu);
            }
            let variable = module.globals.push(global);
            variables.globals.insert(usage.key, variable);
            if let Some(entry) = entry {
                let globals = || {
                    let mut bytes = image.unwrap_or_default();
                    bytes.resize(buffer_size(arena), 0);
                    Source::Globals(bytes)
                };
                let source = arena.resource().map_or_else(globals, Source::Resource);
                variables.bound.push(Bound { entry, source, variable, writes: usage.writes });
            }
        }
        module.globals.values_mut().take(old_globals).for_each(|global| global.linkage = Linkage::Internal);
        Ok(variables)
    }

    /// The global through which code of this entry point reaches an arena. `handle` is `void` for memory.
    pub fn global(&self, arenas: &Arenas, id: ArenaId, entry: Option<FuncId>, handle: Type) -> Option<GlobalId> {
        self.globals.get(&key(arenas, id, entry, handle)).copied()
    }
}

/// The bytes that the variable of an arena reaches, in whole words.
fn buffer_size(arena: &Arena) -> usize {
    let reach = match &arena.form {
        Form::Inferred(layout) if layout.is_array() => arena.size.next_multiple_of(layout.stride),
        _ => arena.size,
    };
    reach.max(1).next_multiple_of(4) as usize
}

fn key(arenas: &Arenas, id: ArenaId, entry: Option<FuncId>, handle: Type) -> Key {
    (id, entry.filter(|_| arenas.all[id].is_per_entry()), handle)
}

/// The variables that are needed, in the order of their first use.
fn usages(survey: &Survey, arenas: &Arenas) -> Vec<Usage> {
    let (mut usages, mut indices) = (Vec::new(), FxHashMap::default());
    for access in &survey.accesses {
        for id in arenas.targets(survey, access.function, access.place.node, access.action) {
            let key = key(arenas, id, survey.owners.functions[access.function], access.action.handle());
            let index = *indices.entry(key).or_insert_with(|| {
                usages.push(Usage { key, reads: false, writes: false, volatile: false });
                usages.len() - 1
            });
            usages[index].reads |= access.action != Action::Store;
            usages[index].writes |= access.action.writes();
            usages[index].volatile |= access.volatile;
        }
    }
    usages
}

/// A new variable for an arena. If that has one global in it, the variable takes its name and decorations.
fn named_like(module: &Module, arena: &Arena, ty: Type) -> Global {
    let name = match arena.class {
        Some(Class::Mutable) => "globals",
        Some(Class::Constant) => "constants",
        Some(Class::Workgroup) => "shared",
        _ => "stack",
    };
    let mut global = Global::new(name, ty, arena.space);
    if let [(Object::Global(id), _)] = arena.members[..] {
        let old = &module.globals[id];
        (global.name, global.attachments) = (old.name.clone(), old.attachments.clone());
        let stays = |decoration: &&Decoration| arena.class.is_none() && decoration.kind != Kind::NonUniform;
        global.decorations = old.decorations.iter().filter(stays).cloned().collect();
    }
    global
}

fn describe_buffer(module: &mut Module, global: &mut Global, arena: &Arena, is_written: bool, is_coherent: bool) {
    for (kind, applies) in [(Kind::NonWritable, !is_written), (Kind::Coherent, is_coherent)] {
        if applies && global.decorations.iter().all(|decoration| decoration.kind != kind) {
            global.decorations.push(Decoration::new(kind, []));
        }
    }
    let Form::Inferred(layout) = &arena.form else { return };
    for field in &layout.fields {
        if let Some((capability, _)) = storage_capability(&module.cx, field.ty) {
            module.retain(spirv::Op::Capability, &[Value::literal(capability as i32)]);
        }
    }
}

fn variable_type(module: &Module, arena: &Arena, handle: Type) -> Option<Type> {
    let cx = &module.cx;
    let length = match arena.resource().map(|id| cx.type_data(module.globals[id].ty)) {
        Some(&TypeData::TargetArray { length, .. }) => length,
        _ => None,
    };
    let element = match &arena.form {
        Form::Unused => return None,
        Form::Inferred(layout) => memory_type(cx, layout, arena.space, length),
        Form::Declared(ty) => *ty,
        Form::Handle(_) => handle,
    };
    Some(if arena.is_array { cx.intern_type(TypeData::TargetArray { element, length, stride: None }) } else { element })
}

/// The type of a layout. `bytes` is the size of workgroup memory that the host specializes.
fn memory_type(cx: &Context, layout: &Layout, space: AddrSpace, bytes: Option<Const>) -> Type {
    let structure = |fields: Box<[Type]>, offsets, block| {
        let layout = if is_block(space) { StructLayout::Explicit { offsets, block } } else { StructLayout::Natural };
        cx.intern_type(TypeData::Struct(StructType { name: None, fields, layout }))
    };
    let array = |element, count: Option<u32>, stride| match (count, is_block(space)) {
        (Some(count), false) => cx.array_type(element, count.into()),
        (_, true) => {
            let length = count.map(|count| cx.u32(count));
            cx.intern_type(TypeData::TargetArray { element, length, stride: Some(stride) })
        }
        (None, false) => {
            let length = bytes.map(|bytes| divide_rounding_up(cx, bytes, stride));
            cx.intern_type(TypeData::TargetArray { element, length, stride: None })
        }
    };
    let record = if layout.has_members(space) {
        let (types, offsets) =
            (layout.fields.iter().map(|field| field.ty), layout.fields.iter().map(|field| field.offset));
        structure(types.collect(), offsets.collect(), !layout.is_array())
    } else {
        layout.fields[0].ty
    };
    let records = match layout.row {
        _ if !layout.is_array() => return record,
        None => array(record, layout.count, layout.stride),
        Some(length) => {
            let row =
                if is_block(space) { cx.vector_type(record, length) } else { cx.array_type(record, length.into()) };
            array(row, layout.count.map(|count| count.div_ceil(length)), layout.stride.wrapping_mul(length))
        }
    };
    if is_block(space) { structure([records].into(), [0].into(), true) } else { records }
}

fn divide_rounding_up(cx: &Context, bytes: Const, stride: u32) -> Const {
    let apply = |opcode: spirv::Op, left: Const, right: u32| {
        let args = [Value::literal(opcode as i32), left.into(), cx.u32(right).into()];
        cx.const_inst(spirv::Op::SpecConstantOp, Type::I32, &args)
    };
    apply(spirv::Op::UDiv, apply(spirv::Op::IAdd, bytes, stride - 1), stride)
}

fn initializer(
    cx: &Context,
    target: &Target,
    arena: &Arena,
    global: &Global,
    image: Option<&[u8]>,
) -> Result<Option<Const>> {
    let (Some(image), Form::Inferred(layout)) = (image, &arena.form) else { return Ok(None) };
    let is_zero = || image.iter().all(|&byte| byte == 0);
    match arena.space {
        AddrSpace::STORAGE_BUFFER => Ok(None),
        // Vulkan takes only a null here, even for a number. wgpu clears the memory itself, and refuses to be asked.
        AddrSpace::WORKGROUP if is_zero() => {
            Ok((!target.wgpu).then(|| cx.const_inst(spirv::Op::ConstantNull, global.ty, &[])))
        }
        _ if is_zero() => Ok(Some(cx.zero(global.ty))),
        AddrSpace::WORKGROUP => {
            Err(Error::unsupported(format!("workgroup memory cannot start with the contents of `{}`", global.name)))
        }
        _ => Ok(Some(contents(cx, layout, global.ty, image, &mut 0))),
    }
}

/// The constant of an array, a row or a record of a layout. It takes its records from `next` on.
fn contents(cx: &Context, layout: &Layout, ty: Type, image: &[u8], next: &mut u64) -> Const {
    if let &TypeData::Array { element, length } = cx.type_data(ty) {
        return cx.aggregate(ty, (0..length).map(|_| contents(cx, layout, element, image, next)).collect::<Vec<_>>());
    }
    let start = *next * u64::from(layout.stride);
    *next += 1;
    let field =
        |index: usize| read_unit(cx, image, start + u64::from(layout.fields[index].offset), layout.fields[index].ty);
    if cx.is_aggregate(ty) {
        cx.aggregate(ty, (0..layout.fields.len()).map(field).collect::<Vec<_>>())
    } else {
        field(0)
    }
}
