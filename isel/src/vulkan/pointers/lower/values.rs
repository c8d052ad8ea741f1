//! Instructions that compute, compare and convert pointers.

use super::{Lowering, carrier};
use crate::vulkan::pointers::address::{Address, Position};
use crate::vulkan::pointers::constants::Evaluator;
use crate::vulkan::pointers::graph::{Node, Root};
use crate::vulkan::pointers::roots::{Class, holds_address, is_address, without_addresses};
use crate::vulkan::pointers::{Plan, arenas::Arena};
use spirv::{Op as Spirv, StorageClass};
use spirv_mir::*;

impl Lowering<'_> {
    fn evaluator(&self) -> Evaluator<'_> {
        let Plan { survey, arenas, .. } = self.scope.plan;
        Evaluator { module: self.scope.module, survey, arenas }
    }

    /// Whether an operand is one pointer or handle that this pass replaces.
    pub(super) fn is_address(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::VReg(vreg) => self.addresses.contains_key(&vreg),
            ValueKind::Const(constant) => is_address(self.cx, self.cx.const_type(constant)),
            _ => false,
        }
    }

    /// What such an operand has become.
    pub(super) fn address(&self, builder: &mut Builder<'_>, value: Value) -> Result<Address> {
        let Plan { survey, arenas, .. } = self.scope.plan;
        let Some(constant) = value.as_const() else {
            let address = value.as_vreg().and_then(|vreg| self.addresses.get(&vreg));
            return Ok(address.cloned().unwrap_or_else(|| Address::constant(builder.u32(0), 0)));
        };
        if let ConstData::Global(global) = self.cx.const_data(constant)
            && let Some(&(root, _)) = survey.globals.get(global)
        {
            return Ok(self.start_of(builder, root));
        }
        let number = builder.int(Type::I64, self.evaluator().number(constant)? as i64);
        Ok(arenas.encoding.decode(builder, number))
    }

    fn start_of(&self, builder: &Builder<'_>, root: Root) -> Address {
        let arenas = &self.scope.plan.arenas;
        let (arena, offset) = arenas.homes[root];
        Address::constant(builder.u32(arenas.all[arena].tag), offset as i32)
    }

    /// An operand with every address in it as an integer.
    pub(super) fn plain(&self, builder: &mut Builder<'_>, value: Value) -> Result<Value> {
        let ty = builder.ty(value);
        if self.is_address(value) {
            let address = self.address(builder, value)?;
            return Ok(self.scope.plan.arenas.encoding.encode(builder, &address, without_addresses(self.cx, ty)));
        }
        match value.as_const() {
            Some(constant) if holds_address(self.cx, ty) => {
                self.evaluator().without_addresses(constant).map(Value::from)
            }
            _ => Ok(value.as_vreg().and_then(|vreg| self.composites.get(&vreg).copied()).unwrap_or(value)),
        }
    }

    /// An operand in the form that carries it to a node, along an edge or through a call.
    pub(super) fn send(&self, builder: &mut Builder<'_>, value: Value, to: Node) -> Result<Value> {
        let (arenas, carrier) = (&self.scope.plan.arenas, carrier(self.cx, self.scope.plan, builder.ty(value), to));
        if self.cx.is_undef(value) {
            return Ok(builder.undef(carrier));
        } else if !self.is_address(value) {
            return self.plain(builder, value);
        }
        let address = self.address(builder, value)?;
        let steps = address.steps(builder, arenas.origin(to));
        if carrier == Type::I32 {
            return Ok(steps);
        }
        let tag = arenas.encoding.tag(builder, &address);
        Ok(builder.construct(carrier, &[steps, tag]))
    }

    /// The reverse of [`Self::send`], into a register.
    pub(super) fn receive(&mut self, builder: &mut Builder<'_>, register: VReg, carried: Value) {
        if !is_address(self.cx, builder.body.vregs[register]) {
            self.composites.insert(register, carried);
            return;
        }
        let (steps, tag) = match self.known_tag(register) {
            Some(tag) => (carried, builder.u32(tag)),
            None => (builder.extract(carried, 0), builder.extract(carried, 1)),
        };
        self.addresses.insert(register, Address::stepped(self.cx, tag, self.position(register), steps));
    }

    fn position(&self, register: VReg) -> Position {
        let Plan { survey, arenas, .. } = self.scope.plan;
        survey.place(self.id, register.into()).map_or(Position::UNKNOWN, |place| arenas.position(place))
    }

    /// Makes a value in which addresses are integers stand for a register.
    pub(super) fn define_plain(&mut self, builder: &mut Builder<'_>, register: VReg, value: Value) -> Outcome {
        if !holds_address(self.cx, builder.body.vregs[register]) {
            return value.into();
        } else if !is_address(self.cx, builder.body.vregs[register]) {
            self.composites.insert(register, value);
            return Outcome::Remove;
        }
        let mut address = self.scope.plan.arenas.encoding.decode(builder, value);
        address.tag = self.known_tag(register).map_or(address.tag, |tag| builder.u32(tag));
        self.addresses.insert(register, address);
        Outcome::Remove
    }

    fn roots(&self, value: Value) -> &[Root] {
        self.node(value).map_or(&[], |node| self.scope.plan.survey.graph.roots(node))
    }

    fn known_tag(&self, register: VReg) -> Option<u32> {
        self.scope.plan.arenas.known_tag(&self.scope.plan.survey, self.node(register.into())?)
    }

    /// Lowers an instruction that takes or gives addresses, and does not touch memory.
    pub(super) fn value(&mut self, builder: &mut Builder<'_>, inst: &Inst) -> Result<Outcome> {
        let Some(result) = inst.result.expand() else { return Ok(Outcome::Keep) };
        let args = builder.args(inst);
        if let Some(address) = self.symbolic(builder, inst, result, &args)? {
            self.addresses.insert(result, address);
            return Ok(Outcome::Remove);
        }
        if let (Op::ICmp(predicate), true) = (inst.op, args.iter().all(|&arg| self.is_address(arg))) {
            return self.compare(builder, predicate, inst.flags, args[0], args[1]).map(Outcome::from);
        }
        let args: Args = args.iter().map(|&arg| self.plain(builder, arg)).collect::<Result<_>>()?;
        let ty = without_addresses(self.cx, builder.body.vregs[result]);
        let value = match inst.op {
            Op::PtrToInt | Op::IntToPtr | Op::AddrSpaceCast => builder.resize_unsigned(args[0], ty),
            Op::Bitcast => builder.bitcast(args[0], ty),
            Op::PtrAdd(_) => move_integers(builder, PtrAdd::new(&args), ty),
            op => builder.op(op, ty, &args),
        };
        Ok(self.define_plain(builder, result, value))
    }

    /// The address that an instruction gives, if that can be told without the integer form.
    fn symbolic(
        &self,
        builder: &mut Builder<'_>,
        inst: &Inst,
        result: VReg,
        args: &[Value],
    ) -> Result<Option<Address>> {
        let roots = self.roots(result.into());
        if !self.cx.type_data(builder.body.vregs[result]).members().is_empty() {
            return Ok(None);
        }
        Ok(Some(match (inst.op, args) {
            (Op::Alloca(_), _) => self.start_of(builder, roots[0]),
            (Op::StackSave, _) => Address::constant(builder.u32(0), 0),
            // A pointer that may be a mere number can be moved by any amount, and carry into its tag.
            (Op::PtrAdd(_), _) if roots.contains(&Root::NUMBER) && !inst.flags.contains(Flags::IN_BOUNDS) => {
                return Ok(None);
            }
            (Op::PtrAdd(_), _) => self.address(builder, args[0])?.moved(builder, PtrAdd::new(args)),
            (Op::Bitcast | Op::AddrSpaceCast | Op::Freeze | Op::Spirv(Spirv::CopyObject), &[pointer])
                if self.is_address(pointer) =>
            {
                self.address(builder, pointer)?
            }
            (Op::Spirv(Spirv::AccessChain), &[array, index]) => {
                let mut address = self.address(builder, array)?;
                address.element = Some(builder.resize_unsigned(index, Type::I32));
                address
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                let choices = [self.address(builder, if_true)?, self.address(builder, if_false)?];
                self.select(builder, condition, choices, self.position(result))
            }
            (Op::Spirv(Spirv::GenericCastToPtrExplicit), &[pointer, class]) => {
                let class = class.as_literal().and_then(|class| StorageClass::from_u32(class as u32));
                let is_there = self.points_into(builder, pointer, class.unwrap_or(StorageClass::Function))?;
                let null = builder.zero(builder.ty(pointer));
                let choices = [self.address(builder, pointer)?, self.address(builder, null)?];
                self.select(builder, is_there, choices, Position::UNKNOWN)
            }
            _ => return Ok(None),
        }))
    }

    fn select(&self, builder: &mut Builder<'_>, condition: Value, choices: [Address; 2], common: Position) -> Address {
        let (steps, tags) = self.spell_out(builder, &choices, common);
        let [steps, tag] = [steps, tags].map(|[if_true, if_false]| builder.select(condition, if_true, if_false));
        Address::stepped(self.cx, tag, common, steps)
    }

    /// The steps from a position that both addresses have, and the tags.
    fn spell_out(
        &self,
        builder: &mut Builder<'_>,
        addresses: &[Address; 2],
        common: Position,
    ) -> ([Value; 2], [Value; 2]) {
        let steps = addresses.each_ref().map(|address| address.steps(builder, common));
        (steps, addresses.each_ref().map(|address| self.scope.plan.arenas.encoding.tag(builder, address)))
    }

    /// Compares as the integers would compare: by tag, and then by offset.
    fn compare(
        &self,
        builder: &mut Builder<'_>,
        predicate: IntPredicate,
        flags: Flags,
        left: Value,
        right: Value,
    ) -> Result<Value> {
        let addresses = [self.address(builder, left)?, self.address(builder, right)?];
        let common = addresses[0].position().meet(addresses[1].position());
        // The offset of a mere number may wrap round, and its steps would not wrap with it.
        let is_exact = [left, right].iter().all(|&pointer| !self.roots(pointer).contains(&Root::NUMBER));
        let (offsets, tags) = self.spell_out(builder, &addresses, if is_exact { common } else { Position::UNKNOWN });
        let signed = match predicate {
            IntPredicate::Ugt => IntPredicate::Sgt,
            IntPredicate::Uge => IntPredicate::Sge,
            IntPredicate::Ult => IntPredicate::Slt,
            IntPredicate::Ule => IntPredicate::Sle,
            other => other,
        };
        if flags.contains(Flags::IN_BOUNDS) {
            return Ok(builder.icmp(signed, offsets[0], offsets[1]));
        }
        let same_arena = builder.icmp(IntPredicate::Eq, tags[0], tags[1]);
        let (by_offset, by_tag) =
            (builder.icmp(signed, offsets[0], offsets[1]), builder.icmp(predicate, tags[0], tags[1]));
        Ok(builder.select(same_arena, by_offset, by_tag))
    }

    /// Whether a generic pointer points into what OpenCL calls this storage class.
    pub(super) fn points_into(&self, builder: &mut Builder<'_>, pointer: Value, class: StorageClass) -> Result<Value> {
        let Plan { survey, arenas, .. } = self.scope.plan;
        let class_of = |arena: &Arena| match (arena.space, arena.class) {
            (AddrSpace::WORKGROUP, _) => StorageClass::Workgroup,
            (_, Some(Class::Private)) => StorageClass::Function,
            _ => StorageClass::CrossWorkgroup,
        };
        let tag = self.address(builder, pointer)?.tag;
        let possible =
            self.node(pointer).into_iter().flat_map(|node| arenas.of(survey, node)).map(|id| &arenas.all[id]);
        Ok(possible.filter(|arena| class_of(arena) == class).fold(builder.zero(Type::BOOL), |found, arena| {
            let is_this = builder.icmp(IntPredicate::Eq, tag, builder.u32(arena.tag));
            builder.or(found, is_this)
        }))
    }
}

/// A `PtrAdd` on an address, or a vector of them, in its integer form.
fn move_integers(builder: &mut Builder<'_>, by: PtrAdd<'_>, ty: Type) -> Value {
    let widen = |builder: &mut Builder<'_>, value: Value| match builder.cx.lanes(builder.ty(value)) {
        Some(_) => builder.resize_signed(value, ty),
        None => {
            let scalar = builder.resize_signed(value, builder.cx.scalar(ty));
            builder.splat(ty, scalar)
        }
    };
    let base = widen(builder, by.base);
    by.terms().fold(builder.add(base, builder.int(ty, by.offset)), |sum, (index, element)| {
        let index = widen(builder, index);
        let bytes = builder.mul(index, builder.int(ty, builder.cx.size(element) as i64));
        builder.add(sum, bytes)
    })
}
