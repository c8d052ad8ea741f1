//! Numbers the bindings of each kernel, and describes every entry point to the host.

use super::{Entry, Interface};
use crate::calls::TRAP_BUFFER;
use crate::vulkan::hlsl::Registers;
use crate::vulkan::instructions::Printf;
use crate::vulkan::pointers::{Bound, HandleKind, Source};
use crate::vulkan::reflection::{self, Binding, Descriptor, Reflection, Role, StageVariable};
use rustc_hash::FxHashMap;
use spirv::Decoration as Kind;
use spirv_mir::*;

impl Interface {
    /// Decorates the variables that pointer lowering made with their bindings.
    pub fn bind(
        mut self,
        module: &mut Module,
        bound: Vec<Bound>,
        printf: Option<Printf>,
        registers: &Registers,
    ) -> Reflection {
        let mut reflection = Reflection::default();
        if let Some(Printf { buffer, formats }) = printf {
            self.roles.insert(buffer, Role::Printf);
            reflection.printf_formats = formats;
        }
        let traps = module.globals.iter().filter(|(_, global)| global.name == TRAP_BUFFER);
        self.roles.extend(traps.map(|(id, _)| (id, Role::Traps)));
        let mut by_entry: FxHashMap<FuncId, Vec<Bound>> = FxHashMap::default();
        bound.into_iter().for_each(|bound| by_entry.entry(bound.entry).or_default().push(bound));
        for entry in std::mem::take(&mut self.entries) {
            let bound = by_entry.remove(&entry.id).unwrap_or_default();
            reflection.entry_points.push(self.bind_entry(module, entry, &bound, registers));
        }
        reflection.specialization_constants = self.specializations.into_values().collect();
        reflection
    }

    fn role(&self, source: &Source) -> Role {
        match source {
            Source::Resource(global) => self.roles.get(global).cloned().unwrap_or(Role::Resource),
            Source::Globals(bytes) => Role::Globals { initial_bytes: bytes.clone() },
        }
    }

    fn bind_entry(
        &self,
        module: &mut Module,
        entry: Entry,
        bound: &[Bound],
        registers: &Registers,
    ) -> reflection::EntryPoint {
        let mut reflected = entry.reflected;
        let mut sources: Vec<Source> = entry.resources.into_iter().map(Source::Resource).collect();
        let arguments = sources.len();
        let mut variables: FxHashMap<&Source, Vec<&Bound>> = FxHashMap::default();
        for each in bound {
            let is_first = !variables.contains_key(&each.source);
            variables.entry(&each.source).or_default().push(each);
            if is_first && !matches!(self.role(&each.source), Role::Argument | Role::Values { .. }) {
                sources.push(each.source.clone());
            }
        }
        sources[arguments..].sort_by_cached_key(|source| rank(&self.role(source)));
        for source in &sources {
            let variables = variables.get(source).map_or(&[][..], Vec::as_slice);
            let declared = match *source {
                Source::Resource(global) => global,
                Source::Globals(_) => variables[0].variable,
            };
            let (global, role) = (&module.globals[declared], self.role(source));
            let Some(descriptor) = descriptor(&module.cx, global) else {
                describe_other(&module.cx, global, &mut reflected);
                continue;
            };
            let binding = describe(&module.cx, global, (descriptor, role), variables, &reflected.bindings);
            for each in variables {
                let decorations = &mut module.globals[each.variable].decorations;
                decorations.retain(|decoration| !matches!(decoration.kind, Kind::DescriptorSet | Kind::Binding));
                let numbers = [(Kind::DescriptorSet, binding.set), (Kind::Binding, binding.binding)];
                decorations.extend(numbers.map(|(kind, number)| Decoration::new(kind, [module.cx.literal(number)])));
            }
            reflected.bindings.push(Binding { register: registers.get(&declared).copied(), ..binding });
        }
        reflected.bindings.sort_by_key(|binding| (binding.set, binding.binding));
        reflected
    }
}

/// The order of the bindings that follow the arguments.
fn rank(role: &Role) -> u8 {
    match role {
        Role::Argument | Role::Values { .. } | Role::Resource => 0,
        Role::Globals { .. } => 1,
        Role::Sampler { .. } => 2,
        Role::Printf => 3,
        Role::Traps => 4,
    }
}

/// The number that a decoration states.
fn stated(cx: &Context, global: &Global, kind: Kind) -> Option<u32> {
    let operand = *global.decorations.iter().find(|decoration| decoration.kind == kind)?.operands.first()?;
    match cx.data_of(operand) {
        Some(ConstData::Words(words)) => words.first().copied(),
        _ => operand.as_literal().map(|number| number as u32),
    }
}

/// A global that states no binding takes the one after those that are `earlier` in set 0.
fn describe(
    cx: &Context,
    global: &Global,
    (descriptor, role): (Descriptor, Role),
    variables: &[&Bound],
    earlier: &[Binding],
) -> Binding {
    let next = || earlier.iter().filter(|other| other.set == 0).map(|other| other.binding + 1).max().unwrap_or(0);
    let count = match *cx.type_data(global.ty) {
        TypeData::TargetArray { length, .. } => length.and_then(|length| cx.as_u64(length)).map(|count| count as u32),
        _ => Some(1),
    };
    let is_storage_image = matches!(descriptor, Descriptor::StorageImage | Descriptor::StorageTexelBuffer);
    Binding {
        name: global.name.clone(),
        set: stated(cx, global, Kind::DescriptorSet).unwrap_or(0),
        binding: stated(cx, global, Kind::Binding).unwrap_or_else(next),
        descriptor,
        count,
        used: !variables.is_empty(),
        writable: is_storage_image || variables.iter().any(|variable| variable.writes),
        register: None,
        role,
    }
}

fn descriptor(cx: &Context, global: &Global) -> Option<Descriptor> {
    match global.space {
        AddrSpace::STORAGE_BUFFER => Some(Descriptor::StorageBuffer),
        AddrSpace::UNIFORM => Some(Descriptor::UniformBuffer),
        AddrSpace::CONSTANT => Some(HandleKind::of(cx, global.ty).descriptor),
        _ => None,
    }
}

/// Describes a variable that is no descriptor.
fn describe_other(cx: &Context, global: &Global, entry: &mut reflection::EntryPoint) {
    let variable = |location| StageVariable { name: global.name.clone(), location, ty: cx.show(global.ty).to_string() };
    let variable = stated(cx, global, Kind::Location).map(variable);
    match global.space {
        AddrSpace::PUSH_CONSTANT => entry.push_constant_bytes = cx.size(global.ty).next_multiple_of(4) as u32,
        AddrSpace::INPUT => entry.inputs.extend(variable),
        AddrSpace::OUTPUT => entry.outputs.extend(variable),
        _ => {}
    }
}
