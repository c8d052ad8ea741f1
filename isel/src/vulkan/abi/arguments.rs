//! Replaces a kernel's parameters by globals that the host binds.

use super::{Entry, Interface};
use crate::Target;
use crate::vulkan::entries::Owners;
use crate::vulkan::pointers::is_handle;
use crate::vulkan::reflection::{Argument, ArgumentKind, Meaning, Role};
use crate::vulkan::replace_on_entry;
use spirv::{AccessQualifier, Decoration as Kind};
use spirv_mir::*;

/// The push constants that every device has room for.
const MAX_PUSH_CONSTANT_BYTES: u64 = 128;
/// The most that by-value arguments may take. Every device can bind a buffer of this size.
const MAX_VALUE_BYTES: u64 = 1 << 27;
/// The specialization constant of the first local argument. Those before it are the workgroup size.
const FIRST_LOCAL_ID: u32 = 3;
/// Where an image type has its access qualifier.
const ACCESS_OPERAND: usize = 6;

/// Where the kernel finds an argument.
#[derive(Clone, Copy)]
enum Location {
    /// It points to this global, or is its handle.
    Global(GlobalId),
    /// It lies at this offset among the by-value arguments.
    Value(u64, Align),
    /// It points to that place.
    PointerToValue(u64),
}

impl Interface {
    pub(super) fn pass_arguments(
        &mut self,
        module: &mut Module,
        target: &Target,
        owners: &mut Owners,
        entry: &mut Entry,
    ) -> Result<()> {
        let params = std::mem::take(&mut module.functions[entry.id].params);
        let (mut locations, mut value_bytes, mut next_local) = (Vec::new(), 0u64, FIRST_LOCAL_ID);
        for (index, param) in params.iter().enumerate() {
            let name = argument_name(module, entry.id, index);
            let label = name.clone().unwrap_or_else(|| format!("argument{index}"));
            let cx = &module.cx;
            let copied = param.pointee.filter(|_| param.attributes.contains(ParamAttributes::BY_VALUE));
            let (kind, location) = if copied.is_none() && cx.space(param.ty) == Some(AddrSpace::WORKGROUP) {
                let global = self.local_memory(cx, target, label, next_local)?;
                next_local += 1;
                (
                    ArgumentKind::Local { specialization_id: next_local - 1 },
                    Location::Global(module.globals.push(global)),
                )
            } else if copied.is_none() && (cx.space(param.ty).is_some() || is_handle(cx, param.ty)) {
                let global = module.globals.push(resource(cx, label, param));
                self.roles.insert(global, Role::Argument);
                entry.resources.push(global);
                (ArgumentKind::Resource { binding: entry.resources.len() as u32 - 1 }, Location::Global(global))
            } else {
                let ty = copied.unwrap_or(param.ty);
                check_value(cx, &label, ty)?;
                let align = param.align.filter(|_| copied.is_some()).unwrap_or(cx.align(ty));
                let offset = align.round_up(value_bytes);
                value_bytes = offset.saturating_add(cx.size(ty));
                let location =
                    if copied.is_some() { Location::PointerToValue(offset) } else { Location::Value(offset, align) };
                (ArgumentKind::Value { offset: offset as u32, size: cx.size(ty) as u32 }, location)
            };
            if let Location::Global(global) = location {
                owners.globals[global] = Some(entry.id);
            }
            entry.reflected.arguments.push(Argument { name, kind });
            locations.push(location);
        }
        if !locations.is_empty() {
            let values = self.values(module, target, entry, value_bytes)?;
            owners.globals[values] = Some(entry.id);
            receive(module, entry.id, &locations, values);
        }
        Ok(())
    }

    fn local_memory(&mut self, cx: &Context, target: &Target, name: String, id: u32) -> Result<Global> {
        if target.wgpu {
            let error = Error::unsupported(format!("wgpu has no workgroup memory that the host sizes, as `{name}` is"));
            return Err(error.help("declare an array of a fixed length in the kernel"));
        }
        let length = Some(self.specialized(cx, id, Meaning::LocalBytes));
        let ty = cx.intern_type(TypeData::TargetArray { element: Type::I8, length, stride: None });
        Ok(Global::new(name, ty, AddrSpace::WORKGROUP))
    }

    /// The global that holds the by-value arguments.
    fn values(&mut self, module: &mut Module, target: &Target, entry: &mut Entry, bytes: u64) -> Result<GlobalId> {
        if bytes > MAX_VALUE_BYTES {
            return Err(Error::limit(format!("the by-value arguments take more than {MAX_VALUE_BYTES} bytes")));
        }
        let size = bytes.next_multiple_of(4);
        let is_buffer = size > MAX_PUSH_CONSTANT_BYTES || target.wgpu;
        let space = if is_buffer { AddrSpace::STORAGE_BUFFER } else { AddrSpace::PUSH_CONSTANT };
        let global = module.globals.push(Global::new("values", module.cx.array_type(Type::I8, size), space));
        if !is_buffer {
            entry.reflected.push_constant_bytes = size as u32;
        } else if size > 0 {
            self.roles.insert(global, Role::Values { size: size as u32 });
            entry.resources.push(global);
        }
        Ok(global)
    }
}

/// The name that clang's metadata or the register gives a parameter.
fn argument_name(module: &Module, id: FuncId, index: usize) -> Option<String> {
    let (metadata, body) = (&module.metadata, module.bodies[id].as_deref()?);
    let listed = module.functions[id].attachments.get("kernel_arg_name");
    let listed = listed.and_then(|names| metadata.string(metadata.operand(names, index)?));
    let own = || body.names.iter().find(|(vreg, _)| *vreg == body.params()[index]).map(|(_, name)| &**name);
    listed.or_else(own).map(str::to_owned)
}

fn resource(cx: &Context, name: String, param: &Param) -> Global {
    let (ty, space, decoration) = match cx.as_opaque(param.ty) {
        Some(handle) => {
            let is_write_only = handle.ints.get(ACCESS_OPERAND) == Some(&(AccessQualifier::WriteOnly as u32));
            (param.ty, AddrSpace::CONSTANT, is_write_only.then_some(Kind::NonReadable))
        }
        // The host may bind one buffer twice, unless the kernel forbids it.
        None if param.attributes.contains(ParamAttributes::NO_ALIAS) => {
            (Type::I8, AddrSpace::STORAGE_BUFFER, Some(Kind::Restrict))
        }
        None => (Type::I8, AddrSpace::STORAGE_BUFFER, Some(Kind::Aliased)),
    };
    let decorations = decoration.map(|kind| Decoration::new(kind, [])).into_iter().collect();
    Global { decorations, ..Global::new(name, ty, space) }
}

fn check_value(cx: &Context, name: &str, ty: Type) -> Result<()> {
    if cx.contents(ty).contains(Contents::OPAQUE) {
        return Err(Error::unsupported(format!("Vulkan cannot pass `{name}`, which is a `{}`", cx.show(ty))));
    }
    Ok(())
}

/// Takes the parameters from the body, which gets their values from where the host puts them.
fn receive(module: &mut Module, id: FuncId, locations: &[Location], values: GlobalId) {
    let Some(mut body) = module.bodies[id].take() else { return };
    let entry = body.entry();
    let params = std::mem::take(&mut body.blocks[entry].params);
    body.names.retain(|(vreg, _)| !params.contains(vreg));
    let values = Value::from(module.global_address(values));
    replace_on_entry(&module.cx, &mut body, |builder| {
        let argument = |(&param, &location): (&VReg, &Location)| {
            let ty = builder.body.vregs[param];
            let mut value_at = |offset| builder.ptr_add(values, offset as i64, &[]);
            let (pointer, align) = match location {
                Location::Global(global) => (module.global_address(global).into(), None),
                Location::PointerToValue(offset) => (value_at(offset), None),
                Location::Value(offset, align) => (value_at(offset), Some(align)),
            };
            let value = match align {
                Some(align) => builder.load(ty, pointer, align),
                None => builder.emit(spirv::Op::CopyObject, ty, &[pointer]),
            };
            (param.into(), value)
        };
        params.iter().zip(locations).map(argument).collect()
    });
    module.bodies[id] = Some(body);
}
