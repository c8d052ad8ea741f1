//! Instructions that use what a pointer or a handle names.

use super::Lowering;
use crate::vulkan::pointers::Plan;
use crate::vulkan::pointers::access::Variable;
use crate::vulkan::pointers::address::{Address, gcd, in_memory};
use crate::vulkan::pointers::arenas::{Form, Targets};
use crate::vulkan::pointers::atomics::Atomic;
use crate::vulkan::pointers::dispatch::Transfer;
use crate::vulkan::pointers::survey::Action;
use spirv::{MemorySemantics, Op as Spirv, StorageClass};
use spirv_mir::*;

impl Lowering<'_> {
    fn resolve(&self, builder: &mut Builder<'_>, pointer: Value, action: Action) -> Result<(Address, Targets)> {
        let Plan { survey, arenas, .. } = self.scope.plan;
        let targets = self.node(pointer).map(|node| arenas.targets(survey, self.id, node, action));
        Ok((self.address(builder, pointer)?, targets.unwrap_or_default()))
    }

    /// Builds `access` for each variable that a pointer may point into.
    fn through(
        &self,
        builder: &mut Builder<'_>,
        (pointer, action): (Value, Action),
        result: Type,
        mut access: impl FnMut(&mut Builder<'_>, &Variable<'_>, &Address) -> Result<Value>,
    ) -> Result<Value> {
        let (address, targets) = self.resolve(builder, pointer, action)?;
        self.scope.dispatch(builder, (&address, &targets), (action.handle(), result), &mut |builder, variable| {
            access(builder, variable, &address)
        })
    }

    pub(super) fn load_or_store(&mut self, builder: &mut Builder<'_>, inst: &Inst) -> Result<Outcome> {
        let args = builder.args(inst);
        if !self.is_address(args[0]) {
            return Ok(Outcome::Keep);
        }
        let (action, ty) = match args.get(1) {
            Some(&value) => (Action::Store, builder.ty(value)),
            None => (Action::Load, builder.body.result_type(inst)),
        };
        let ty = in_memory(self.cx, ty);
        let stored = args.get(1).map(|&value| self.for_memory(builder, value, ty)).transpose()?;
        let (address, targets) = self.resolve(builder, args[0], action)?;
        let volatile = inst.flags.contains(Flags::VOLATILE);
        let transfer = Transfer { entry: self.scope.entry, targets, action, ty, align: inst.align, volatile };
        let value = match self.scope.plan.dispatchers.get(&transfer) {
            Some(dispatcher) => {
                let place = [address.bytes(builder), self.scope.plan.arenas.encoding.tag(builder, &address)];
                builder.call(dispatcher, transfer.result(self.cx), &place.into_iter().chain(stored).collect::<Args>())
            }
            None => self.scope.transfer(builder, &transfer, &address, stored)?,
        };
        Ok(inst.result.expand().map_or(Outcome::Remove, |result| self.define_plain(builder, result, value)))
    }

    fn for_memory(&self, builder: &mut Builder<'_>, value: Value, ty: Type) -> Result<Value> {
        if !self.is_address(value) {
            return self.plain(builder, value);
        }
        let address = self.address(builder, value)?;
        Ok(self.scope.plan.arenas.encoding.encode(builder, &address, ty))
    }

    pub(super) fn spirv(&mut self, builder: &mut Builder<'_>, inst: &Inst, opcode: Spirv) -> Result<Outcome> {
        let (args, result) = (builder.args(inst), builder.body.result_type(inst));
        if !args.iter().any(|&arg| self.is_address(arg) || self.as_sampled(arg).is_some()) {
            return Ok(Outcome::Keep);
        }
        if let Some(atomic) = Atomic::of(self.cx, builder.body, inst) {
            let emit = |builder: &mut Builder<'_>, variable: &Variable<'_>, address: &Address| {
                atomic.emit(builder, variable, address)
            };
            return self.through(builder, (args[0], atomic.action()), result, emit).map(Outcome::from);
        }
        Ok(match (opcode, &args[..]) {
            (Spirv::Decorate, _) => Outcome::Remove,
            (Spirv::SampledImage, &[image, sampler]) => {
                self.sampled.extend(inst.result.expand().map(|register| (register, (result, [image, sampler]))));
                Outcome::Remove
            }
            (Spirv::ArrayLength, &[pointer, stride]) => {
                let stride = stride.as_literal().unwrap_or(1) as u32;
                let measure = |builder: &mut Builder<'_>, variable: &Variable<'_>, _: &Address| {
                    Ok(length(builder, variable, stride))
                };
                self.through(builder, (pointer, Action::Measure), result, measure)?.into()
            }
            (Spirv::GenericPtrMemSemantics, &[pointer]) => {
                let is_local = self.points_into(builder, pointer, StorageClass::Workgroup)?;
                let [local, global] = [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY];
                builder.select(is_local, builder.u32(local.bits()), builder.u32(global.bits())).into()
            }
            _ => {
                let handles = args.iter().flat_map(|&arg| match self.as_sampled(arg) {
                    Some((_, pair)) => pair.map(Some),
                    None => [self.is_address(arg).then_some(arg), None],
                });
                self.use_handles(builder, inst, &handles.flatten().collect::<Args>(), &[])?.into()
            }
        })
    }

    fn as_sampled(&self, value: Value) -> Option<(Type, [Value; 2])> {
        self.sampled.get(&value.as_vreg()?).copied()
    }

    /// Loads each of the `pending` handles from its variable, and then runs the instruction with all that are `loaded`.
    fn use_handles(
        &self,
        builder: &mut Builder<'_>,
        inst: &Inst,
        pending: &[Value],
        loaded: &[(Value, bool)],
    ) -> Result<Value> {
        let result = builder.body.result_type(inst);
        let Some((&handle, pending)) = pending.split_first() else {
            let args = self.with_handles(builder, inst, loaded);
            return Ok(builder.with_flags(inst.flags, |builder| builder.emit(inst.op, result, &args)));
        };
        let ty = builder.ty(handle);
        self.through(builder, (handle, Action::Handle(ty)), result, |builder, variable, _| {
            let mut operand = variable.chain(builder, &[], ty);
            if inst.op != Op::Spirv(Spirv::ImageTexelPointer) {
                operand = builder.load(ty, operand, Align::ONE);
                variable.mark_non_uniform(builder, operand);
            }
            self.use_handles(builder, inst, pending, &[loaded, &[(operand, variable.non_uniform)]].concat())
        })
    }

    /// The operands of an instruction, with the loaded handles in their places. Each comes with whether it is
    /// non-uniform.
    fn with_handles(&self, builder: &mut Builder<'_>, inst: &Inst, mut loaded: &[(Value, bool)]) -> Args {
        let mut args = builder.args(inst);
        for arg in &mut args {
            if let (Some((ty, _)), [image, sampler, rest @ ..]) = (self.as_sampled(*arg), loaded) {
                (*arg, loaded) = (builder.emit(Spirv::SampledImage, ty, &[image.0, sampler.0]), rest);
                if image.1 || sampler.1 {
                    builder.decorate(*arg, spirv::Decoration::NonUniform, &[]);
                }
            } else if let (true, [handle, rest @ ..]) = (self.is_address(*arg), loaded) {
                (*arg, loaded) = (handle.0, rest);
            }
        }
        args
    }
}

/// How many elements of `stride` bytes a buffer holds.
fn length(builder: &mut Builder<'_>, variable: &Variable<'_>, stride: u32) -> Value {
    let cx = builder.cx;
    let block = cx.pointee(builder.ty(variable.pointer));
    let block = if variable.element.is_some() { block.and_then(|array| cx.member(array, 0)) } else { block };
    let (Form::Inferred(layout), Some(block)) = (variable.form, block) else { return builder.u32(0) };
    let pointer = variable.chain(builder, &[], block);
    let records = builder.emit(Spirv::ArrayLength, Type::I32, &[pointer, Value::literal(0)]);
    let unit = gcd(layout.stride, stride);
    let units = builder.mul(records, builder.u32(layout.stride / unit));
    builder.udiv(units, builder.u32(stride / unit))
}
