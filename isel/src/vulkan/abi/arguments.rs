//! Replaces a kernel's parameters by globals that the host binds.

use super::{Entry, Interface};
use crate::Target;
use crate::vulkan::entries::Owners;
use crate::vulkan::pointers::{HandleKind, is_handle};
use crate::vulkan::reflection::{Argument, ArgumentKind, Descriptor, Meaning, Role};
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
        let (id, params) = (entry.id, std::mem::take(&mut module.functions[entry.id].params));
        if params.is_empty() {
            return Ok(());
        }
        let mut passing = Passing { interface: self, module, target, owners, entry, value_bytes: 0, locals: 0 };
        let locations: Result<Vec<_>> =
            params.iter().enumerate().map(|(index, param)| passing.pass(index, param)).collect();
        let (locations, values) = (locations?, passing.values()?);
        receive(module, id, &locations, values);
        Ok(())
    }
}

/// Gives out places to the arguments of one kernel, in order.
struct Passing<'a> {
    interface: &'a mut Interface,
    module: &'a mut Module,
    target: &'a Target,
    owners: &'a mut Owners,
    entry: &'a mut Entry,
    value_bytes: u64,
    locals: u32,
}

impl Passing<'_> {
    fn pass(&mut self, index: usize, param: &Param) -> Result<Location> {
        let name = argument_name(self.module, self.entry.id, index);
        let label = name.clone().unwrap_or_else(|| format!("argument{index}"));
        let copied = param.copied_type();
        let (kind, location) = match (copied, self.module.cx.space(param.ty)) {
            (Some(ty), _) => self.value(&label, ty, param.align, |offset, _| Location::PointerToValue(offset))?,
            (None, Some(AddrSpace::WORKGROUP)) => self.local_memory(label)?,
            (None, None) if !is_handle(&self.module.cx, param.ty) => {
                self.value(&label, param.ty, None, Location::Value)?
            }
            _ => self.resource(label, param)?,
        };
        self.entry.reflected.arguments.push(Argument { name, kind });
        Ok(location)
    }

    fn value(
        &mut self,
        name: &str,
        ty: Type,
        align: Option<Align>,
        location: fn(u64, Align) -> Location,
    ) -> Result<(ArgumentKind, Location)> {
        let cx = &self.module.cx;
        if cx.contents(ty).contains(Contents::OPAQUE) {
            return Err(Error::unsupported(format!("Vulkan cannot pass `{name}`, which is a `{}`", cx.show(ty))));
        }
        let align = align.unwrap_or(cx.align(ty));
        let offset = align.round_up(self.value_bytes);
        self.value_bytes = offset.saturating_add(cx.size(ty));
        Ok((ArgumentKind::Value { offset: offset as u32, size: cx.size(ty) as u32 }, location(offset, align)))
    }

    fn local_memory(&mut self, name: String) -> Result<(ArgumentKind, Location)> {
        if self.target.wgpu {
            let error = Error::unsupported(format!("wgpu has no workgroup memory that the host sizes, as `{name}` is"));
            return Err(error.help("declare an array of a fixed length in the kernel"));
        }
        let (cx, specialization_id) = (&self.module.cx, FIRST_LOCAL_ID + self.locals);
        self.locals += 1;
        let length = Some(self.interface.specialized(cx, specialization_id, Meaning::LocalBytes));
        let ty = cx.intern_type(TypeData::TargetArray { element: Type::I8, length, stride: None });
        let global = self.declare(Global::new(name, ty, AddrSpace::WORKGROUP), None);
        Ok((ArgumentKind::Local { specialization_id }, Location::Global(global)))
    }

    fn resource(&mut self, name: String, param: &Param) -> Result<(ArgumentKind, Location)> {
        let cx = &self.module.cx;
        let (ty, space, decoration) = match cx.as_opaque(param.ty) {
            Some(handle) => {
                let descriptor = HandleKind::of(cx, param.ty).descriptor;
                if self.target.wgpu && !matches!(descriptor, Descriptor::Sampler | Descriptor::SampledImage) {
                    let message =
                        format!("`{name}` is a texel buffer or a written image of no stated format, which wgpu lacks");
                    return Err(Error::unsupported(message).help("use a buffer"));
                }
                let is_write_only = handle.ints.get(ACCESS_OPERAND) == Some(&(AccessQualifier::WriteOnly as u32));
                (param.ty, AddrSpace::CONSTANT, is_write_only.then_some(Kind::NonReadable))
            }
            None => {
                // The host may bind one buffer twice, unless the kernel forbids it.
                let aliasing =
                    if param.attributes.contains(ParamAttributes::NO_ALIAS) { Kind::Restrict } else { Kind::Aliased };
                (Type::I8, AddrSpace::STORAGE_BUFFER, Some(aliasing))
            }
        };
        let decorations = decoration.map(|kind| Decoration::new(kind, [])).into_iter().collect();
        let binding = self.entry.resources.len() as u32;
        let global = self.declare(Global { decorations, ..Global::new(name, ty, space) }, Some(Role::Argument));
        Ok((ArgumentKind::Resource { binding }, Location::Global(global)))
    }

    /// The global that holds the by-value arguments.
    fn values(&mut self) -> Result<GlobalId> {
        if self.value_bytes > MAX_VALUE_BYTES {
            return Err(Error::limit(format!("the by-value arguments take more than {MAX_VALUE_BYTES} bytes")));
        }
        let size = self.value_bytes.next_multiple_of(4);
        let ty = self.module.cx.array_type(Type::I8, size);
        if size > MAX_PUSH_CONSTANT_BYTES || (self.target.wgpu && size > 0) {
            let role = Role::Values { size: size as u32 };
            return Ok(self.declare(Global::new("values", ty, AddrSpace::STORAGE_BUFFER), Some(role)));
        }
        self.entry.reflected.push_constant_bytes = size as u32;
        Ok(self.declare(Global::new("values", ty, AddrSpace::PUSH_CONSTANT), None))
    }

    /// Adds a global that belongs to this kernel. With a role, it takes the next binding.
    fn declare(&mut self, global: Global, role: Option<Role>) -> GlobalId {
        let id = self.module.globals.push(global);
        self.owners.globals[id] = Some(self.entry.id);
        if let Some(role) = role {
            self.interface.roles.insert(id, role);
            self.entry.resources.push(id);
        }
        id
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
