//! SPIR-V instructions from plain values, by their descriptors.
//!
//! Lowerings and `__spirv_*` calls pass every operand as a value. The descriptor says which of them are written as
//! literals, and what parameters an enumerant or a mask brings with it.

use super::call::Call;
use super::rules;
use super::symbol::SPIRV_PREFIX;
use spirv::{Decoration, GlslStd450Op, OpenclStd100Op};
use spirv_mc::{Category, ExtSet, InstrDesc, OperandDesc, OperandKind, Quantifier, describe_ext_named, op_named};
use spirv_mir::{Args, Builder, Error, FloatKind, Op, Result, Type, Value};

/// The endings that instructions lose or change as extensions move between vendors and into the core.
const RENAMED_SUFFIXES: [(&str, &str); 4] = [("KHR", ""), ("EXT", ""), ("INTEL", "ALTERA"), ("NV", "EXT")];

/// What stands between `__spirv_` and the name of an extended instruction.
const OPENCL_PREFIX: &str = "ocl_";
const GLSL_PREFIX: &str = "glsl_";

/// The instruction that a `__spirv_*` name stands for.
pub(super) fn named(name: &str) -> Option<Op> {
    let name = name.strip_prefix(SPIRV_PREFIX)?;
    if let Some(name) = name.strip_prefix(OPENCL_PREFIX) {
        return OpenclStd100Op::from_u32(describe_ext_named(ExtSet::OpenCl, name)?.opcode).map(Op::OpenCl);
    }
    if let Some(name) = name.strip_prefix(GLSL_PREFIX) {
        return GlslStd450Op::from_u32(describe_ext_named(ExtSet::Glsl, name)?.opcode).map(Op::Glsl);
    }
    let renamed = |&(old, new): &(&str, &str)| op_named(&format!("Op{}{new}", name.strip_suffix(old)?));
    [("", "")].iter().chain(&RENAMED_SUFFIXES).find_map(renamed).filter(|&op| can_be_called(op)).map(Op::Spirv)
}

/// The `__spirv_*` name of an instruction, unless no call can stand for it.
pub(super) fn name_of(op: Op) -> Option<String> {
    let name = op.descriptor()?.name;
    match op {
        Op::Spirv(opcode) if can_be_called(opcode) => Some(format!("{SPIRV_PREFIX}{}", name.strip_prefix("Op")?)),
        Op::OpenCl(_) => Some(format!("{SPIRV_PREFIX}{OPENCL_PREFIX}{name}")),
        Op::Glsl(_) => Some(format!("{SPIRV_PREFIX}{GLSL_PREFIX}{name}")),
        _ => None,
    }
}

/// Why an instruction with no overload cannot be called: nothing could tell whether the call is valid.
pub(super) fn without_rules(op: Op) -> Error {
    Error::unsupported(format!("the instruction `{op}` is not supported on this target"))
}

/// Whether an instruction may stand wherever a call does.
fn can_be_called(op: spirv::Op) -> bool {
    use spirv::Op::*;
    let descriptor = spirv_mc::describe(op);
    let declares = descriptor.has_result && !descriptor.has_result_type;
    let shapes_code = matches!(op, Phi | Variable | LoopMerge | SelectionMerge | Line | NoLine | ExtInst)
        || matches!(op, Function | FunctionParameter | FunctionEnd | FunctionCall)
        || matches!(op, Branch | BranchConditional | Switch | Return | ReturnValue | Unreachable)
        || matches!(op, Kill | TerminateInvocation);
    let module_level = ["Source", "Member", "Extension", "MemoryModel", "EntryPoint", "ExecutionMode"];
    let module_level = module_level.iter().chain(&["Capability", "Type", "Constant", "SpecConstant", "Decorate"]);
    let is_module_level = module_level.into_iter().any(|start| descriptor.name["Op".len()..].starts_with(start));
    !declares && !shapes_code && !is_module_level && op != Name
}

/// The instruction that a `__spirv_*` function is named after, with the arguments as its operands.
pub(super) fn build_from_call(call: &mut Call<'_, '_>, op: Op, arguments: &[Value]) -> Result<Value> {
    let mut operands = Args::from_slice(arguments);
    let descriptor = op.descriptor().filter(|_| matches!(op, Op::OpenCl(_)));
    if descriptor.is_some_and(|descriptor| descriptor.is_lanewise) {
        operands.iter_mut().for_each(|operand| spread_over_result(call, operand));
    }
    for (operand, parameter) in operands.iter_mut().zip(&call.builtin.signature.parameters) {
        if let Some(pointee) = parameter.pointee.filter(|_| call.cx.space(call.ty(*operand)).is_some()) {
            *operand = call.as_pointer_to(*operand, pointee);
        }
    }
    if let (Op::Spirv(spirv::Op::CooperativeMatrixLengthKHR), [matrix]) = (op, &mut operands[..]) {
        *matrix = call.ty(*matrix).into();
    }
    let result = build(call, op, &operands)?;
    let postfix = call.builtin.postfix;
    if let Some(rounding) = postfix.rounding.filter(|_| result.as_vreg().is_some()) {
        call.decorate(result, Decoration::FPRoundingMode, &[Value::literal(rounding as i32)]);
    }
    if postfix.saturate
        && call.cx.as_opaque(call.wanted).is_some_and(|it| it.types.iter().any(|&ty| call.cx.is_int(ty)))
    {
        call.decorate(result, Decoration::SaturatedConversion, &[]);
    }
    Ok(result)
}

/// Gives a scalar operand of a lanewise function the result's lanes.
fn spread_over_result(call: &mut Call<'_, '_>, operand: &mut Value) {
    let (cx, wanted, given) = (call.cx, call.wanted, call.ty(*operand));
    if cx.lanes(given).is_none() {
        *operand = call.splat(cx.with_scalar(wanted, given), *operand);
    }
}

/// Whether a call uses an instruction in a way that only `SPV_INTEL_joint_matrix` allows. The published grammar has
/// none of that extension, so such a call stays an import, as the extension's own instructions do.
pub(super) fn is_joint_matrix_form(builder: &Builder<'_>, op: Op, arguments: &[Value]) -> bool {
    use spirv::Op::{CooperativeMatrixMulAddKHR, VectorExtractDynamic, VectorInsertDynamic};
    let cx = builder.cx;
    match (op, arguments) {
        (Op::Spirv(CooperativeMatrixMulAddKHR), &[_, _, _, mask]) => {
            cx.as_u64(mask).is_some_and(|mask| spirv::CooperativeMatrixOperands::from_bits(mask as u32).is_none())
        }
        (Op::Spirv(VectorExtractDynamic | VectorInsertDynamic), &[matrix, ..]) => {
            cx.as_opaque(builder.ty(matrix)).is_some()
        }
        _ => false,
    }
}

/// Builds an instruction that is not generic.
pub(super) fn build(call: &mut Call<'_, '_>, op: Op, operands: &[Value]) -> Result<Value> {
    let descriptor = op.descriptor().ok_or_else(|| Error::internal(format!("`{op}` has no descriptor")))?;
    let mut reader = Reader { call, descriptor, values: operands, operands: Args::new() };
    reader.read_all(descriptor.operands)?;
    let Reader { values: unread, operands: written, .. } = reader;
    if !unread.is_empty() {
        return Err(wrong_count(descriptor, "many"));
    }
    let ty = call.wanted;
    if call.cx.float_kind(ty) == Some(FloatKind::BFloat) && descriptor.name.starts_with("OpAtomic") {
        return Err(Error::unsupported(format!("{} cannot work on `bfloat`", descriptor.name)));
    }
    if matches!(op, Op::Spirv(_)) && descriptor.has_result == (ty == Type::VOID) {
        let truth = if descriptor.has_result { "has a result" } else { "has no result" };
        return Err(Error::invalid(format!("{} {truth}, unlike the function that stands for it", descriptor.name)));
    }
    if let (Op::Spirv(opcode), Some(_)) = (op, call.builtin.instruction) {
        rules::check(call, opcode, &written)?;
    }
    if op == spirv::Op::ImageSampleExplicitLod.into() && call.cx.lanes(ty).is_none() {
        // Sampling gives four channels, even of a depth image.
        let texel_type = call.cx.vector_type(ty, 4);
        let texel = call.emit(op, texel_type, &written);
        return Ok(call.extract(texel, 0));
    }
    Ok(call.emit(op, ty, &written))
}

fn wrong_count(descriptor: &InstrDesc, how: &str) -> Error {
    Error::invalid(format!("the call has too {how} arguments for {}", descriptor.name))
}

/// Turns values into operands.
struct Reader<'r, 'a, 'cx> {
    call: &'r Call<'a, 'cx>,
    descriptor: &'static InstrDesc,
    values: &'r [Value],
    operands: Args,
}

impl Reader<'_, '_, '_> {
    fn read_all(&mut self, descriptions: &[OperandDesc]) -> Result<()> {
        for description in descriptions {
            match description.quantifier {
                Quantifier::One => self.read(description.kind)?,
                // A last mask of no bits says nothing.
                Quantifier::ZeroOrOne if self.is_empty_mask(description.kind) => self.values = &[],
                Quantifier::ZeroOrOne if self.values.is_empty() => {}
                Quantifier::ZeroOrOne => self.read(description.kind)?,
                Quantifier::ZeroOrMore => {
                    while !self.values.is_empty() {
                        self.read(description.kind)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn is_empty_mask(&self, kind: OperandKind) -> bool {
        kind.category() == Category::Mask && matches!(*self.values, [last] if self.call.cx.is_zero(last))
    }

    fn read(&mut self, kind: OperandKind) -> Result<()> {
        let &value = self.values.split_off_first().ok_or_else(|| wrong_count(self.descriptor, "few"))?;
        if kind.is_id() {
            self.operands.push(value);
            return Ok(());
        }
        let (kind_name, instruction) = (kind.name(), self.descriptor.name);
        let Some(word) = self.call.cx.as_u64(value).and_then(|number| u32::try_from(number).ok()) else {
            return Err(Error::unsupported(format!("the {kind_name} of {instruction} must be a constant of 32 bits")));
        };
        self.operands.push(self.call.cx.literal(word));
        let unknown = || Error::invalid(format!("{word} is no {kind_name} that {instruction} could take"));
        match kind.category() {
            Category::Value => self.read_all(kind.enumerant(word).ok_or_else(unknown)?.parameters),
            Category::Mask if kind.bits(word).count() != word.count_ones() as usize => Err(unknown()),
            Category::Mask => kind.bits(word).try_for_each(|bit| self.read_all(bit.parameters)),
            _ => Ok(()),
        }
    }
}
