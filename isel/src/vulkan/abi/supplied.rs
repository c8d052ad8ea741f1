//! The operands whose values come from the entry point or the host: the workgroup size, literal samplers, and
//! specialization constants.

use super::Interface;
use crate::vulkan::entries::Owners;
use crate::vulkan::reflection::{AddressMode, Filter, Meaning, Role, SamplerState, SpecializationConstant};
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Op as Spirv, SamplerAddressingMode, SamplerFilterMode};
use spirv_mir::*;

const LITERAL_SAMPLER: Op = Op::Spirv(Spirv::ConstantSampler);

/// Whether a constant stands for something that differs between entry points.
pub fn is_supplied(data: &ConstData) -> bool {
    matches!(data, ConstData::BuiltIn(BuiltIn::WorkgroupSize) | ConstData::Inst { op: LITERAL_SAMPLER, .. })
}

impl Interface {
    /// Replaces those operands, given the workgroup size of each entry point.
    pub(super) fn supply(
        &mut self,
        module: &mut Module,
        owners: &Owners,
        sizes: &FxHashMap<FuncId, [Const; 3]>,
    ) -> Result<()> {
        let mut samplers = FxHashMap::default();
        let Module { cx, bodies, globals, .. } = module;
        for (id, body) in bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
            if !self.scan(cx, body)? {
                continue;
            }
            let size = owners.functions[id].and_then(|entry| sizes.get(&entry));
            let mut sampler = |builder: &mut Builder<'_>, ty, operands: Args| {
                let state = sampler_state(&operands);
                let global = *samplers
                    .entry(operands)
                    .or_insert_with(|| globals.push(Global::new("sampler", ty, AddrSpace::CONSTANT)));
                self.roles.insert(global, Role::Sampler { sampler: state });
                builder.emit(Spirv::CopyObject, ty, &[cx.address_of(global, AddrSpace::CONSTANT).into()])
            };
            let mut literals = Vec::new();
            body.for_each_operand(|value| {
                literals.extend(literal_sampler(cx, value).map(|operands| (value, operands)))
            });
            crate::vulkan::replace_on_entry(cx, body, |builder| {
                let handle = |(literal, operands): (Value, &[Value])| {
                    (literal, sampler(builder, builder.ty(literal), operands.into()))
                };
                literals.into_iter().map(handle).collect()
            });
            rewrite(cx, body, |builder, inst| {
                let (ty, args) = (builder.body.result_type(inst), builder.args(inst));
                Ok(match inst.op {
                    LITERAL_SAMPLER => sampler(builder, ty, args).into(),
                    Op::Load if cx.data_of(args[0]).is_some_and(is_supplied) => {
                        let size =
                            size.ok_or_else(|| Error::unsupported("only an entry point has a workgroup size"))?;
                        builder.construct(ty, &size.map(Value::from)).into()
                    }
                    _ => Outcome::Keep,
                })
            })?;
        }
        Ok(())
    }

    /// Notes the specialization constants of a function, and tells whether it has anything to replace.
    fn scan(&mut self, cx: &Context, body: &Body) -> Result<bool> {
        let mut found = body.insts().any(|inst| inst.op == LITERAL_SAMPLER);
        let mut declared = Vec::new();
        body.for_each_operand(|value| match cx.data_of(value) {
            Some(&ConstData::Spec { id, default }) => declared.push((id, default, body.type_of(cx, value))),
            data => found |= data.is_some_and(is_supplied),
        });
        for (id, default, ty) in declared {
            // The host gives a bool as a `VkBool32`.
            let size = cx.size(if ty == Type::BOOL { Type::I32 } else { ty }) as u32;
            let constant = SpecializationConstant { id, size, default, meaning: Meaning::Declared };
            if self.specializations.entry(id).or_insert(constant).meaning != Meaning::Declared {
                let message =
                    format!("specialization constant {id} is taken by the workgroup size or a local argument");
                return Err(Error::unsupported(message).help("give the constant a higher id"));
            }
        }
        Ok(found)
    }
}

fn literal_sampler(cx: &Context, value: Value) -> Option<&[Value]> {
    if let ConstData::Inst { op: LITERAL_SAMPLER, args } = cx.data_of(value)? { Some(args) } else { None }
}

/// Reads the operands of an `OpConstantSampler`.
fn sampler_state(operands: &[Value]) -> SamplerState {
    let operand = |index: usize| operands.get(index).and_then(|value| value.as_literal()).unwrap_or(0) as u32;
    let address_mode = match SamplerAddressingMode::from_u32(operand(0)) {
        Some(SamplerAddressingMode::Clamp) => AddressMode::ClampToBorder,
        Some(SamplerAddressingMode::Repeat) => AddressMode::Repeat,
        Some(SamplerAddressingMode::RepeatMirrored) => AddressMode::MirroredRepeat,
        _ => AddressMode::ClampToEdge,
    };
    let filter = if operand(2) == SamplerFilterMode::Linear as u32 { Filter::Linear } else { Filter::Nearest };
    SamplerState { address_mode, normalized_coordinates: operand(1) != 0, filter }
}
