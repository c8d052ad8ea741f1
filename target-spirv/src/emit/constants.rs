//! Writes constants, and the other instructions that stand at module level.

use super::declarations::{Declarations, Item, Operands};
use spirv::{Capability, Decoration, Op};
use spirv_mc::MAX_INSTRUCTION_WORDS;
use spirv_mir::{self as mir, AddrSpace, Const, ConstData, Error, Result, Type, Value};

/// Marks as done what has no id: literal words, and instructions with no result.
const NO_ID: u32 = u32::MAX;

/// The literal that holds a number, or the default of a specialization constant, lowest word first.
pub(super) fn number_of(cx: &mir::Context, constant: Const) -> Operands {
    let bits = match cx.const_data(constant) {
        ConstData::Bits(bits) | ConstData::Spec { default: bits, .. } => std::slice::from_ref(bits),
        ConstData::WideBits(bits) => bits,
        _ => &[],
    };
    let words = bits.iter().flat_map(|&bits| [bits as u32, (bits >> 32) as u32]).chain(std::iter::repeat(0));
    words.take(cx.bits(cx.const_type(constant)).div_ceil(32) as usize).collect()
}

impl Declarations<'_> {
    pub(super) fn constant_parts(&self, constant: Const, add: &mut impl FnMut(Item)) {
        let ty = Item::Type(self.cx.const_type(constant));
        match self.cx.const_data(constant) {
            ConstData::Words(_) | ConstData::String(_) | ConstData::Function(_) => {}
            &ConstData::Global(global) => add(Item::Global(global)),
            ConstData::Inst { op, args } => {
                if spirv_regalloc::descriptor(*op).is_some_and(|(desc, _)| desc.has_result_type) {
                    add(ty);
                }
                args.iter().filter_map(|&arg| Item::of(arg)).for_each(add);
            }
            data => {
                let members = data.operands().chain(self.null_members(constant).unwrap_or_default());
                [ty].into_iter().chain(members.map(Item::Const)).for_each(add);
            }
        }
    }

    pub(super) fn write_constant(&mut self, constant: Const) -> Result<u32> {
        let (ty, data) = (self.cx.const_type(constant), self.cx.const_data(constant));
        let is_address = matches!(data, ConstData::Global(_) | ConstData::BuiltIn(_) | ConstData::Function(_));
        if is_address || data.operands().any(|part| self.with_addresses.contains(part)) {
            self.with_addresses.insert(constant);
        }
        let is_specialized = matches!(
            data,
            ConstData::Spec { .. }
                | ConstData::Inst { op: mir::Op::Spirv(Op::SpecConstantOp | Op::SpecConstantComposite), .. }
        );
        if is_specialized || data.operands().any(|part| self.specialized.contains(part)) {
            self.specialized.insert(constant);
        }
        match *data {
            ConstData::Bits(bits) if ty == Type::BOOL => {
                self.write_value(if bits == 1 { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[])
            }
            ConstData::Bits(_) | ConstData::WideBits(_) => {
                self.write_value(Op::Constant, ty, &number_of(self.cx, constant))
            }
            ConstData::Null if let Some(members) = self.null_members(constant) => {
                self.write_composite(constant, &members)
            }
            ConstData::Null if self.has_null(ty) => self.write_value(Op::ConstantNull, ty, &[]),
            ConstData::Null | ConstData::Undef => self.write_value(Op::Undef, ty, &[]),
            ConstData::Aggregate(ref members) => self.write_composite(constant, members),
            ConstData::Spec { id: spec_id, default } => {
                let id = match ty {
                    Type::BOOL => self.write_value(
                        if default == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue },
                        ty,
                        &[],
                    )?,
                    _ => self.write_value(Op::SpecConstant, ty, &number_of(self.cx, constant))?,
                };
                self.section.decorate(id, Decoration::SpecId, &[spec_id]).map(|()| id)
            }
            ConstData::BuiltIn(built_in) => {
                let id = self.write_value(Op::Variable, ty, &[self.storage_class(AddrSpace::INPUT)? as u32])?;
                self.describe_built_in(id, built_in).map(|()| id)
            }
            ConstData::Global(global) => Ok(self.ids.globals[global]),
            ConstData::Function(function) => Ok(self.function_id(function)),
            ConstData::String(ref text) => self.write_string(text),
            ConstData::Words(_) => Ok(NO_ID),
            ConstData::Inst { op, ref args } => self.write_inst(op, ty, args),
            ConstData::Metadata(_) | ConstData::InlineAsm { .. } => {
                Err(Error::unsupported("metadata or assembly is used as a value"))
            }
        }
    }

    /// SPIR-V has no null image, sampler or pipe, and nothing can be done with one.
    pub(super) fn has_null(&self, ty: Type) -> bool {
        let with_null = ["Event", "DeviceEvent", "ReserveId", "Queue", "CooperativeMatrixKHR", "Type"];
        self.cx.as_opaque(ty).is_none_or(|opaque| with_null.contains(&opaque.name.trim_start_matches("spirv.")))
    }

    /// The members of a null aggregate that must list them, since some may have no null.
    fn null_members(&self, constant: Const) -> Option<Vec<Const>> {
        let (cx, ty) = (self.cx, self.cx.const_type(constant));
        let holds_handles = cx.is_aggregate(ty) && cx.contents(ty).contains(mir::Contents::OPAQUE);
        let is_listed = holds_handles && cx.is_zero(constant) && cx.member_count(ty) < MAX_INSTRUCTION_WORDS as u64;
        is_listed.then(|| (0..cx.member_count(ty)).filter_map(|index| cx.const_member(constant, index)).collect())
    }

    pub(super) fn write_value(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<u32> {
        let id = self.new_id();
        self.section.code.begin(op);
        self.section.code.extend_from_slice(&[self.ids.types[ty], id]);
        self.section.code.extend_from_slice(operands);
        self.section.end().map(|()| id)
    }

    fn write_composite(&mut self, constant: Const, members: &[Const]) -> Result<u32> {
        let (op, continued) = match self.specialized.contains(constant) {
            true => (Op::SpecConstantComposite, Op::SpecConstantCompositeContinuedINTEL),
            false => (Op::ConstantComposite, Op::ConstantCompositeContinuedINTEL),
        };
        let members: Vec<u32> = members.iter().map(|&member| self.ids.constants[member]).collect();
        let mut parts = members.chunks(MAX_INSTRUCTION_WORDS - spirv_mc::describe(op).first_operand_word());
        let id = self.write_value(op, self.cx.const_type(constant), parts.next().unwrap_or_default())?;
        parts.try_for_each(|part| self.section.emit(continued, part)).map(|()| id)
    }

    fn write_inst(&mut self, op: mir::Op, ty: Type, args: &[Value]) -> Result<u32> {
        let unselected = || Error::unsupported(format!("SPIR-V has no constant expression for `{op}`"));
        let (desc, set) = spirv_regalloc::descriptor(op).ok_or_else(unselected)?;
        let mut operands = self.ids.words(self.cx, args);
        let opcode = match (op, set) {
            (mir::Op::Spirv(opcode), _) => opcode,
            (_, Some(set)) => {
                operands.insert_from_slice(0, &[self.set_id(set), desc.opcode]);
                Op::ExtInst
            }
            _ => return Err(unselected()),
        };
        match opcode {
            _ if desc.has_result_type => return self.write_value(opcode, ty, &operands),
            _ if desc.has_result => {
                let id = self.new_id();
                // These declare alias scopes, which stand among the annotations.
                return self.section.annotate(opcode, &[id], &operands).map(|()| id);
            }
            Op::Capability => {
                let capabilities = operands.iter().filter_map(|&word| Capability::from_u32(word));
                capabilities.for_each(|capability| self.section.needs.add_capability("the module", capability));
            }
            Op::Decorate | Op::DecorateId | Op::MemberDecorate => self.section.annotate(opcode, &[], &operands)?,
            _ => self.section.emit(opcode, &operands)?,
        }
        Ok(NO_ID)
    }
}
