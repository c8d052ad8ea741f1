//! The constants that are SPIR-V's own instructions, and the types that values may have.

use super::symbols::is_unsized;
use super::{grammar, require};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;
use spirv::Capability;
use spirv::Op::{Capability as OpCapability, ConstantPipeStorage, ConstantSampler, SpecConstantOp};
use spirv_isel::Target;
use spirv_mir::cfg::Reach;
use spirv_mir::{AddrSpace, Body, Const, ConstData, Context, Error, Module, Op, Result, Type, TypeData, Value};

const USE_GENERIC: &str = "write a constant expression of generic operations";

/// Looks at each type and constant once.
pub(super) struct Checker<'a> {
    target: &'a Target,
    constants: EntitySet<Const>,
    types: EntitySet<Type>,
    sized: FxHashSet<Type>,
}

impl<'a> Checker<'a> {
    pub fn new(target: &'a Target) -> Self {
        Self { target, constants: EntitySet::new(), types: EntitySet::new(), sized: FxHashSet::default() }
    }

    /// Checks the variables, the signatures and what is retained.
    pub fn check_module(&mut self, module: &Module, reach: &Reach) -> Result<()> {
        let cx = &module.cx;
        for global in reach.globals.iter().map(|&id| &module.globals[id]) {
            self.check_type(cx, global.ty)
                .and_then(|()| global.initializer.map_or(Ok(()), |initializer| self.check_constant(cx, initializer)))
                .map_err(|error| error.note(format!("in the variable `{}`", global.name)))?;
        }
        for &id in &reach.functions {
            let function = &module.functions[id];
            let mut types = function.param_types().chain([function.result.ty]);
            types.try_for_each(|ty| self.check_value_type(cx, ty)).map_err(|error| error.in_function(module, id))?;
        }
        module.retained.iter().try_for_each(|&constant| match cx.const_data(constant) {
            ConstData::Inst { op: Op::Spirv(OpCapability), args } => check_capability(cx, args),
            ConstData::BuiltIn(_) => Err(Error::invalid("a built-in variable cannot be retained")),
            _ => self.check_constant(cx, constant),
        })
    }

    pub fn check_body(&mut self, module: &Module, body: &Body) -> Result<()> {
        let cx = &module.cx;
        body.vregs.values().try_for_each(|&ty| self.check_value_type(cx, ty))?;
        for inst in body.insts() {
            if let Op::Alloca(ty) = inst.op {
                self.check_value_type(cx, ty).map_err(|error| error.at_inst(cx, body, inst))?;
            }
        }
        let mut checked = Ok(());
        body.for_each_operand(|operand| {
            if let (Some(constant), Ok(())) = (operand.as_const(), &checked) {
                checked = self.check_constant(cx, constant);
            }
        });
        checked
    }

    fn check_value_type(&mut self, cx: &Context, ty: Type) -> Result<()> {
        require(
            !is_unsized(cx, ty, &mut self.sized),
            format_args!("a value cannot be a `{}`, which has no size", cx.show(ty)),
        )?;
        self.check_type(cx, ty)
    }

    fn check_type(&mut self, cx: &Context, ty: Type) -> Result<()> {
        if !self.types.insert(ty) {
            return Ok(());
        }
        match *cx.type_data(ty) {
            TypeData::Pointer { space, pointee: Some(pointee) } => {
                let is_chosen_later = self.target.is_vulkan() && space != AddrSpace::INPUT;
                require(!is_chosen_later, "on Vulkan, a pointer cannot state its pointee")?;
                let is_code = matches!(cx.type_data(pointee), TypeData::Function(_));
                require(!is_code, "a pointer to a function cannot state its pointee")?;
            }
            TypeData::TargetArray { length: Some(length), .. } => self.check_constant(cx, length)?,
            _ => {}
        }
        cx.type_data(ty).mentions().try_for_each(|inner| self.check_type(cx, inner))
    }

    fn check_constant(&mut self, cx: &Context, constant: Const) -> Result<()> {
        if !self.constants.insert(constant) {
            return Ok(());
        }
        let (ty, data) = (cx.const_type(constant), cx.const_data(constant));
        self.check_type(cx, ty)?;
        match *data {
            ConstData::Inst { op: Op::Spirv(SpecConstantOp), ref args } => check_arithmetic(cx, ty, args)?,
            ConstData::Inst { op, ref args } if !op.is_generic() => check_handle(cx, op, ty, args)?,
            _ => {}
        }
        data.operands().try_for_each(|part| self.check_constant(cx, part))
    }
}

fn check_capability(cx: &Context, operands: &[Value]) -> Result<()> {
    let capability = operands.first().and_then(|&operand| Capability::from_u32(grammar::word(cx, operand)?));
    require(capability.is_some() && operands.len() == 1, "`OpCapability` needs one capability")?;
    require(capability != Some(Capability::VulkanMemoryModel), "the module does not use Vulkan's own memory model")
}

/// An `OpSpecConstantOp` that computes with integers, as the length of an array may need.
fn check_arithmetic(cx: &Context, ty: Type, operands: &[Value]) -> Result<()> {
    use spirv::Op::*;
    let opcode = operands.first().and_then(|&opcode| spirv::Op::from_u32(grammar::word(cx, opcode)?));
    let count = match opcode {
        Some(SNegate | Not) => 1,
        Some(IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd) => 2,
        Some(ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical) => 2,
        _ => return Err(Error::unsupported("`OpSpecConstantOp` can only be integer arithmetic").help(USE_GENERIC)),
    };
    let has_type = |operand: &Value| operand.as_const().is_some_and(|constant| cx.const_type(constant) == ty);
    let fits = matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64)
        && operands.len() == 1 + count
        && operands[1..].iter().all(has_type);
    require(fits, format_args!("`OpSpecConstantOp` needs {count} integers of its own type"))
}

/// A constant sampler or pipe storage, which has no generic form.
fn check_handle(cx: &Context, op: Op, ty: Type, operands: &[Value]) -> Result<()> {
    let (opcode, type_name) = match op {
        Op::Spirv(ConstantSampler) => (ConstantSampler, "spirv.Sampler"),
        Op::Spirv(ConstantPipeStorage) => (ConstantPipeStorage, "spirv.PipeStorage"),
        _ => return Err(Error::unsupported(format!("`{op}` cannot be a constant of the input")).help(USE_GENERIC)),
    };
    let fits = grammar::fit(cx, spirv_mc::describe(opcode).operands, operands)
        && cx.as_opaque(ty).is_some_and(|opaque| *opaque.name == *type_name);
    require(fits, format_args!("`{op}` needs its three literals, and the type `{type_name}`"))
}
