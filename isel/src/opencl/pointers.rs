//! Gives the pointers of one function their pointees, and casts them where a use needs another.

use super::access_chain;
use super::demand::{Demand, Demands};
use super::initializers::{Variables, function_pointer};
use super::space_cast;
use super::storage::Storage;
use crate::Target;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_mir::*;

/// A pointer to `pointee`. Byte pointers have just one form, which is the one without a pointee.
pub(super) fn pointer_to(cx: &Context, space: AddrSpace, pointee: Type) -> Type {
    if pointee == Type::I8 { cx.pointer_type(space) } else { cx.pointer_to(space, pointee) }
}

fn pointee_of(cx: &Context, pointer: Type) -> Type {
    cx.pointee(pointer).unwrap_or(Type::I8)
}

pub(super) fn type_pointers(
    module: &Module,
    target: &Target,
    variables: &Variables,
    demands: &Demands,
    id: FuncId,
    body: &mut Body,
) -> Result<()> {
    let cx = &module.cx;
    let mut typing = Typing {
        module,
        cx,
        target,
        variables,
        demands,
        storage: Storage::new(cx, target),
        typed: SecondaryMap::new(),
        last_cast: FxHashMap::default(),
        recent_pointers: [(Type::VOID, Type::VOID, Type::VOID); RECENT_POINTERS],
        blocks_with_types: EntitySet::new(),
    };
    typing.typed.resize(body.vregs.len());
    for (index, param) in module.functions[id].params.iter().enumerate() {
        typing.retype_param(body, body.entry(), index, param.ty);
    }
    let mut errors = Vec::new();
    let mut rewriter = Rewriter::new(cx, body);
    while rewriter.next_block().is_some() {
        while let Some(inst) = rewriter.next_inst() {
            if let Err(error) = typing.inst(&mut rewriter, inst) {
                errors.push(error.at_inst(cx, rewriter.body, &inst));
            }
        }
        rewriter.edit_terminator(|b, terminator| typing.terminator(b, terminator));
    }
    Error::all(errors)
}

const RECENT_POINTERS: usize = 16;

struct Typing<'a> {
    module: &'a Module,
    cx: &'a Context,
    target: &'a Target,
    variables: &'a Variables,
    demands: &'a Demands,
    storage: Storage<'a>,
    /// What stands for each register whose type changed. The old one keeps its type, which uses may still need.
    typed: SecondaryMap<VReg, PackedOption<Value>>,
    /// The last cast of each register, and its block, since neighbouring uses tend to want the same.
    last_cast: FxHashMap<VReg, (Block, VReg)>,
    /// Pointer types, with the pointer type and pointee that each was made from: interning takes a lock.
    recent_pointers: [(Type, Type, Type); RECENT_POINTERS],
    blocks_with_types: EntitySet<Block>,
}

impl Typing<'_> {
    /// A pointer into the same space as `pointer`, to `pointee`.
    #[inline]
    fn repointed(&mut self, pointer: Type, pointee: Type) -> Type {
        if pointee_of(self.cx, pointer) == pointee && pointee != Type::I8 {
            return pointer;
        }
        let recent = &mut self.recent_pointers[(pointer.as_u32() * 5 + pointee.as_u32()) as usize % RECENT_POINTERS];
        if (recent.0, recent.1) != (pointer, pointee) {
            let space = self.cx.space(pointer).unwrap_or(AddrSpace::FUNCTION);
            *recent = (pointer, pointee, pointer_to(self.cx, space, pointee));
        }
        recent.2
    }

    /// What stands for an operand now, with whatever pointee it has.
    #[inline]
    fn current(&self, value: Value) -> Value {
        match value.kind() {
            ValueKind::VReg(vreg) => self.typed[vreg].expand().unwrap_or(value),
            ValueKind::Const(constant) => match *self.cx.const_data(constant) {
                ConstData::Global(id) => self.variables[id].into(),
                ConstData::Function(id) => {
                    function_pointer(self.cx, constant, self.module.functions[id].ty(self.cx)).into()
                }
                _ => value,
            },
            _ => value,
        }
    }

    /// A current value as a `ty`, from which it differs at most in its pointee.
    #[inline]
    fn cast(&mut self, b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
        if b.ty(value) == ty {
            return value;
        }
        let Some(vreg) = value.as_vreg() else {
            return match self.cx.data_of(value) {
                Some(ConstData::Null) => b.zero(ty),
                Some(ConstData::Undef) => b.undef(ty),
                _ => b.emit(Op::Bitcast, ty, &[value]),
            };
        };
        match self.last_cast.get(&vreg) {
            Some(&(block, cast)) if block == b.block() && b.body.vregs[cast] == ty => cast.into(),
            _ => {
                let cast = b.emit(Op::Bitcast, ty, &[value]);
                self.last_cast.extend(cast.as_vreg().map(|cast| (vreg, (b.block(), cast))));
                cast
            }
        }
    }

    /// An operand as a pointer to `pointee`.
    #[inline]
    fn pointing_to(&mut self, b: &mut Builder<'_>, operand: Value, pointee: Type) -> Value {
        let pointer = self.current(operand);
        let ty = self.repointed(b.ty(pointer), pointee);
        self.cast(b, pointer, ty)
    }

    /// An operand with the type that it had before this pass.
    #[inline]
    fn as_declared(&mut self, b: &mut Builder<'_>, operand: Value) -> Value {
        match self.current(operand) {
            same if same == operand => same,
            _ => self.pointing_to(b, operand, pointee_of(self.cx, b.ty(operand))),
        }
    }

    fn wanted(&mut self, vreg: VReg) -> Option<Type> {
        match self.demands[vreg] {
            Demand::Passed(callee, index) => {
                self.cx.pointee(self.module.functions[callee].params[usize::from(index)].ty)
            }
            demand => demand.ty().map(|ty| self.storage.of(ty)),
        }
    }

    /// A quick test for most instructions: neither the result nor an operand is a pointer.
    #[inline]
    fn is_untouched(&self, body: &Body, inst: &Inst) -> bool {
        let is_pointer = |ty| self.cx.space(ty).is_some();
        !is_pointer(body.result_type(inst))
            && !body.args(inst).iter().any(|&arg| is_pointer(body.type_of(self.cx, arg)))
    }

    #[inline]
    fn inst(&mut self, b: &mut Builder<'_>, mut inst: Inst) -> Result<()> {
        if self.is_untouched(b.body, &inst) {
            b.push(inst);
            return Ok(());
        }
        let mut args = b.args(&inst);
        if let Op::PtrAdd(_) = inst.op {
            // The access chain can have its room in the pool.
            inst.args.clear(&mut b.body.lists);
        }
        let result = inst.result.expand();
        if let Some(result) = result.filter(|&result| self.cx.space(b.body.vregs[result]).is_some())
            && let Some(pointer) = self.derived_pointer(b, &inst, &args, result)?
        {
            self.typed[result] = pointer.into();
            return Ok(());
        }
        match inst.op {
            Op::Load => args[0] = self.pointing_to(b, args[0], b.body.result_type(&inst)),
            Op::Store => {
                args[1] = self.as_declared(b, args[1]);
                args[0] = self.pointing_to(b, args[0], b.ty(args[1]));
            }
            Op::Call(callee) => {
                for (arg, param) in args.iter_mut().zip(&self.module.functions[callee].params) {
                    *arg = self.cast(b, self.current(*arg), param.ty);
                }
            }
            Op::CallIndirect(signature) => {
                args[0] = self.pointing_to(b, args[0], signature);
                args[1..].iter_mut().for_each(|arg| *arg = self.as_declared(b, *arg));
            }
            // Pointers of different pointees compare only as numbers, and before SPIR-V 1.4 so do all.
            Op::ICmp(_) if self.cx.space(b.ty(args[0])).is_some() => {
                let address_type = self.cx.int_type(self.cx.bits(b.ty(args[0])));
                args.iter_mut().for_each(|arg| *arg = b.emit(Op::PtrToInt, address_type, &[self.current(*arg)]));
            }
            Op::PtrToInt
            | Op::MemCopy
            | Op::LifetimeStart
            | Op::LifetimeEnd
            | Op::DebugValue
            | Op::DebugDeclare
            | Op::Spirv(spirv::Op::Decorate) => args.iter_mut().for_each(|arg| *arg = self.current(*arg)),
            _ => {
                // A SPIR-V instruction that takes a function, as `OpEnqueueKernel` does, wants the function itself.
                let takes_functions = matches!(inst.op, Op::Spirv(_));
                for arg in &mut args {
                    if !(takes_functions && matches!(self.cx.data_of(*arg), Some(ConstData::Function(_)))) {
                        *arg = self.as_declared(b, *arg);
                    }
                }
            }
        }
        inst.args.as_mut_slice(&mut b.body.lists).copy_from_slice(&args);
        b.push(inst);
        Ok(())
    }

    /// The result of an instruction whose pointee follows from its operands.
    #[inline]
    fn derived_pointer(
        &mut self,
        b: &mut Builder<'_>,
        inst: &Inst,
        args: &[Value],
        result: VReg,
    ) -> Result<Option<Value>> {
        let ty = b.body.vregs[result];
        Ok(Some(match inst.op {
            Op::PtrAdd(hint) => self.moved(b, PtrAdd::new(args), hint, result, inst.flags.contains(Flags::IN_BOUNDS)),
            Op::Alloca(element) => self.variable(b, element, args.first().copied(), inst.align, ty)?,
            Op::Bitcast if self.cx.space(b.ty(args[0])).is_some() => match self.cx.pointee(ty) {
                Some(pointee) => self.pointing_to(b, args[0], pointee),
                None => self.current(args[0]),
            },
            Op::AddrSpaceCast => {
                self.cast_space(b, self.current(args[0]), self.cx.space(ty).unwrap_or(AddrSpace::GENERIC))
            }
            Op::Select => {
                let pointee = self.wanted(result).unwrap_or(pointee_of(self.cx, b.ty(self.current(args[1]))));
                let arms = [args[1], args[2]].map(|arm| self.pointing_to(b, arm, pointee));
                b.select(args[0], arms[0], arms[1])
            }
            Op::IntToPtr => {
                let pointee = self.wanted(result).unwrap_or(Type::I8);
                b.emit(Op::IntToPtr, self.repointed(ty, pointee), args)
            }
            _ => return Ok(None),
        }))
    }

    /// A current pointer, as one into `space`.
    fn cast_space(&self, b: &mut Builder<'_>, pointer: Value, space: AddrSpace) -> Value {
        let steps = space_cast::steps(self.cx, self.target, b.ty(pointer), space);
        steps.into_iter().fold(pointer, |pointer, (opcode, ty)| b.emit(opcode, ty, &[pointer]))
    }

    fn variable(
        &mut self,
        b: &mut Builder<'_>,
        element: Type,
        count: Option<Value>,
        align: Align,
        pointer: Type,
    ) -> Result<Value> {
        let cx = self.cx;
        let space = cx.space(pointer).unwrap_or(AddrSpace::FUNCTION);
        if !matches!(space, AddrSpace::FUNCTION | AddrSpace::GENERIC) {
            return Err(Error::unsupported(format!("SPIR-V has no stack in address space {}", space.0)));
        }
        let known_count = count.and_then(|count| cx.as_u64(count));
        let ty = known_count.filter(|&count| count != 1).map_or(element, |count| cx.array_type(element, count));
        let stored = self.storage.of(ty);
        let pointer = pointer_to(cx, AddrSpace::FUNCTION, stored);
        let variable = match count.filter(|_| known_count.is_none()) {
            Some(count) => b.emit(spirv::Op::VariableLengthArrayINTEL, pointer, &[count]),
            None => b.emit_aligned(Op::Alloca(stored), pointer, &[], align),
        };
        if let Some(bytes) = self.storage.extra_alignment(ty, align) {
            b.decorate(variable, spirv::Decoration::Alignment, &[bytes]);
        }
        Ok(self.cast_space(b, variable, space))
    }

    /// One access chain, from the first pointee that has a path: the base's own, the hint, or the wanted one.
    #[inline]
    fn moved(&mut self, b: &mut Builder<'_>, moved: PtrAdd<'_>, hint: Type, result: VReg, in_bounds: bool) -> Value {
        let cx = self.cx;
        let terms = moved.terms().map(|(index, element)| (index, cx.size(element))).filter(|&(_, stride)| stride > 0);
        let terms: SmallVec<[_; 4]> = terms.collect();
        let wanted = self.wanted(result);
        let own = cx.pointee(b.ty(self.current(moved.base))).filter(|&pointee| cx.as_opaque(pointee).is_none());
        let hint = (hint != Type::I8).then(|| self.storage.of(hint));
        for pointee in [own, hint, wanted, Some(Type::I8)].into_iter().flatten() {
            if let Some(path) = access_chain::find(cx, pointee, moved.offset, &terms, wanted) {
                let base = self.pointing_to(b, moved.base, pointee);
                return path.build(b, base, self.repointed(b.ty(base), path.pointee), in_bounds);
            }
        }
        // No one type has all the strides, so each index gets a chain of its own, which may leave the object.
        let offset = (moved.offset != 0).then(|| (b.int(Type::I32, moved.offset), Type::I8));
        let mut pointer = self.current(moved.base);
        for (index, element) in moved.terms().filter(|&(_, element)| cx.size(element) > 0).chain(offset) {
            let stored = self.storage.of(element);
            let ty = self.repointed(b.ty(pointer), stored);
            let base = self.cast(b, pointer, ty);
            pointer = b.emit(spirv::Op::PtrAccessChain, ty, &[base, index]);
        }
        pointer
    }

    fn terminator(&mut self, b: &mut Builder<'_>, terminator: &mut Terminator) {
        terminator.value = terminator.value.map(|value| self.as_declared(b, value));
        for edge in &mut terminator.edges {
            let is_first_edge = self.blocks_with_types.insert(edge.target);
            for index in 0..edge.args.len(&b.body.lists) {
                let arg = self.current(b.body.edge_args(edge)[index]);
                let param = b.body.blocks[edge.target].params[index];
                if is_first_edge && self.cx.space(b.body.vregs[param]).is_some() {
                    let pointee = self.wanted(param).unwrap_or(pointee_of(self.cx, b.ty(arg)));
                    let ty = self.repointed(b.ty(arg), pointee);
                    self.retype_param(b.body, edge.target, index, ty);
                }
                let cast = self.cast(b, arg, b.body.vregs[b.body.blocks[edge.target].params[index]]);
                edge.args.as_mut_slice(&mut b.body.lists)[index] = cast;
            }
        }
    }

    fn retype_param(&mut self, body: &mut Body, block: Block, index: usize, ty: Type) {
        let param = &mut body.blocks[block].params[index];
        if body.vregs[*param] != ty {
            let typed = body.vregs.push(ty);
            self.typed[std::mem::replace(param, typed)] = Value::from(typed).into();
        }
    }
}
