//! Builds a builtin's lowering in place of one call.

use super::declaration::{Builtin, Lowering};
use super::instruction;
use super::table::{self, List, MatcherId, Node, NodeId, Typing};
use crate::Target;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_mir::{Align, Args, Builder, Error, Flags, Inst, Module, Op, Result, Type, VReg, Value};
use std::fmt::Display;
use std::ops::{Deref, DerefMut};

/// The pointer that each cast of one started from.
#[derive(Default)]
pub(super) struct Casts(FxHashMap<VReg, Value>);

impl Casts {
    /// Remembers `inst` if it is such a cast.
    #[inline]
    pub fn note(&mut self, builder: &Builder<'_>, inst: &Inst) {
        if let (Op::AddrSpaceCast | Op::Bitcast, Some(result)) = (inst.op, inst.result.expand())
            && builder.cx.space(builder.body.vregs[result]).is_some()
        {
            self.0.insert(result, self.origin(builder.body.args(inst)[0]));
        }
    }

    /// `value` before any casts.
    pub fn origin(&self, value: Value) -> Value {
        value.as_vreg().and_then(|vreg| self.0.get(&vreg).copied()).unwrap_or(value)
    }
}

/// A [`Builder`] that stands at a call to a builtin. Handlers work through it.
pub(super) struct Call<'a, 'cx> {
    builder: &'a mut Builder<'cx>,
    pub module: &'a Module,
    pub target: &'a Target,
    pub builtin: &'a Builtin,
    pub casts: &'a Casts,
    /// The type that the node being built must have.
    pub wanted: Type,
    /// The alignment of the memory that the call accesses.
    pub align: Align,
    arguments: &'a [Value],
    result: Type,
    built: SmallVec<[(NodeId, Value); 8]>,
}

impl<'a, 'cx> Call<'a, 'cx> {
    /// Builds the code for `inst`, and gives what stands for its result.
    pub fn expand(
        builder: &mut Builder<'cx>,
        module: &Module,
        target: &Target,
        casts: &Casts,
        builtin: &Builtin,
        inst: &Inst,
    ) -> Result<Value> {
        let mut args = builder.args(inst);
        let (place, arguments) = args.split_at_mut(builtin.signature.returns_through_pointer.into());
        for (argument, parameter) in arguments.iter_mut().zip(&builtin.signature.parameters) {
            if parameter.is_in_memory {
                *argument = builder.load(parameter.ty, *argument, builder.cx.align(parameter.ty));
            }
        }
        let arguments = &*arguments;
        let result = if place.is_empty() { builder.body.result_type(inst) } else { builtin.signature.result.ty };
        builder.with_flags(inst.flags & Flags::FAST, |builder| {
            let (wanted, align, built) = (result, inst.align, SmallVec::new());
            let mut call = Call { builder, module, target, builtin, casts, wanted, align, arguments, result, built };
            for &condition in builtin.conditions.get() {
                call.build(condition)?;
            }
            call.wanted = result;
            let mut value = match builtin.lowering {
                Lowering::Dag(root) => call.build(root)?,
                Lowering::Instruction(op) => instruction::build_from_call(&mut call, op, arguments)?,
            };
            if call.cx.space(result).is_some() {
                value = call.bitcast(value, result);
            }
            if let [place] = *place {
                call.store_aligned(place, value);
            }
            Ok(value)
        })
    }

    /// A constant integer, or an error that says `what` must be one.
    pub fn constant(&self, value: Value, what: &str) -> Result<u64> {
        self.cx.as_u64(value).ok_or_else(|| Error::unsupported(format!("{what} must be a constant")))
    }

    /// Fails unless the call keeps a rule of its instruction. `rule` goes on from "`OpName` needs".
    pub fn require(&self, is_kept: bool, rule: impl Display) -> Result<()> {
        if is_kept { Ok(()) } else { Err(self.broken(rule)) }
    }

    /// The error of [`Self::require`].
    pub fn broken(&self, rule: impl Display) -> Error {
        let subject = self.builtin.instruction.map_or("this builtin".into(), |op| format!("`{op}`"));
        Error::invalid(format!("{subject} needs {rule}"))
    }

    /// Loads from an address that suits the type.
    pub fn load_aligned(&mut self, ty: Type, pointer: Value) -> Value {
        self.builder.load(ty, pointer, self.builder.cx.align(ty))
    }

    /// Stores to an address that suits the type.
    pub fn store_aligned(&mut self, pointer: Value, value: Value) {
        self.builder.store(pointer, value, self.builder.cx.align(self.builder.ty(value)));
    }

    /// Any operation, whose result has the [wanted](Self::wanted) type.
    pub fn apply_wanted(&mut self, op: impl Into<Op>, operands: &[Value]) -> Result<Value> {
        let (op, ty, align) = (op.into(), self.wanted, self.align);
        Ok(match op {
            _ if !op.is_generic() => return instruction::build(self, op, operands),
            Op::AddrSpaceCast | Op::FpExt | Op::FpTrunc => self.cast(op, operands[0], ty),
            Op::Construct => self.construct(ty, operands),
            _ if op.is_pure() => self.op(op, ty, operands),
            _ => self.emit_aligned(op, ty, operands, align),
        })
    }

    fn build(&mut self, id: NodeId) -> Result<Value> {
        if let Some(&(_, value)) = self.built.iter().find(|(built, _)| *built == id) {
            return Ok(value);
        }
        let value = match table::node(id) {
            Node::Argument(index) | Node::ArgumentsFrom(index) => return Ok(self.arguments[usize::from(index)]),
            Node::Constant(number) => return Ok(self.int(Type::I32, number.into())),
            Node::Number(index) => return Ok(self.u32(self.builtin.bindings.number(index).ok_or_else(open_template)?)),
            Node::PointTo(pointer, pointee) => {
                let (pointer, pointee) = (self.build(pointer)?, self.type_of(pointee)?);
                self.as_pointer_to(pointer, pointee)
            }
            Node::Sequence(steps) => self.operands(steps)?.last().copied().ok_or_else(open_template)?,
            Node::Named => return Err(Error::internal("the builtin is named after no instruction")),
            Node::Apply(op, typing, operands) => {
                let operands = self.operands(operands)?;
                self.wanted = self.node_type(typing, Some(op), &operands)?;
                self.apply_wanted(op, &operands)?
            }
            Node::Handle(handler, typing, operands) => {
                let operands = self.operands(operands)?;
                self.wanted = self.node_type(typing, None, &operands)?;
                handler.run(self, &operands)?
            }
        };
        self.built.push((id, value));
        Ok(value)
    }

    fn operands(&mut self, nodes: List) -> Result<Args> {
        let mut operands = Args::new();
        for &id in nodes.get() {
            match table::node(id) {
                Node::ArgumentsFrom(first) => operands.extend_from_slice(&self.arguments[first.into()..]),
                _ => operands.push(self.build(id)?),
            }
        }
        Ok(operands)
    }

    fn type_of(&self, matcher: MatcherId) -> Result<Type> {
        self.builtin.bindings.type_of(self.cx, matcher).ok_or_else(open_template)
    }

    fn node_type(&self, typing: Typing, op: Option<Op>, operands: &[Value]) -> Result<Type> {
        let operand = |index: usize| operands.get(index).map_or(Type::VOID, |&operand| self.ty(operand));
        Ok(match (typing, op) {
            (Typing::Call, _) => self.result,
            (Typing::Stated(matcher), _) => self.type_of(matcher)?,
            (_, Some(Op::ICmp(_) | Op::FCmp(_))) => self.cx.with_scalar(operand(0), Type::BOOL),
            (_, Some(Op::Select)) => operand(1),
            (_, Some(Op::Reduce(_))) => self.cx.scalar(operand(0)),
            _ => operand(0),
        })
    }
}

pub(super) fn open_template() -> Error {
    Error::unsupported("the builtin needs to know what its pointers point to, and its name does not say")
        .help("declare it with a mangled name")
}

impl<'cx> Deref for Call<'_, 'cx> {
    type Target = Builder<'cx>;

    fn deref(&self) -> &Builder<'cx> {
        self.builder
    }
}

impl DerefMut for Call<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.builder
    }
}
