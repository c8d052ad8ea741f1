//! Calls. Nothing unwinds on a device, so an `invoke` is a call and a jump, and no handler is ever reached.

use super::instructions::fast_math;
use super::{FunctionReader, MetadataOperand, Place};
use crate::codes::function as code;
use crate::operations::Computed;
use crate::stream::Fields;
use crate::types::{signature, storable};
use crate::values::Operand;
use smallvec::SmallVec;
use spirv_mir::*;

/// Set beside the calling convention if a field of fast-math flags follows.
const HAS_FAST_MATH: u64 = 1 << 17;
/// LLVM's fixed number for `"convergencectrl"`.
const CONVERGENCE_BUNDLE: u64 = 9;

impl FunctionReader<'_, '_> {
    pub(super) fn call(&mut self, mut fields: Fields) -> Result<Place> {
        let [attributes, convention] = fields.array()?;
        let flags = if convention & HAS_FAST_MATH == 0 { Flags::empty() } else { fast_math(fields.take()?) };
        self.callee_and_arguments(fields, attributes, flags)
    }

    pub(super) fn invoke(&mut self, mut fields: Fields) -> Result<Place> {
        let [attributes, _convention, next, _handler] = fields.array()?;
        self.call_and_jump(fields, attributes, next)
    }

    /// Only inline assembly takes the other edges of a `callbr`, and it is refused later, with its place in the source.
    pub(super) fn call_branch(&mut self, mut fields: Fields) -> Result<Place> {
        let [attributes, _convention, next, others] = fields.array()?;
        fields.slice(others)?;
        self.call_and_jump(fields, attributes, next)
    }

    fn call_and_jump(&mut self, fields: Fields, attributes: u64, next: u64) -> Result<Place> {
        let call = self.callee_and_arguments(fields, attributes, Flags::empty())?;
        self.terminate(TerminatorKind::Jump, None, [next])?;
        Ok(call)
    }

    /// The first instruction of an exception handler. It only has to take up a value number.
    pub(super) fn handler(&mut self, code: u64, mut fields: Fields) -> Result<Place> {
        let ty = match code {
            code::LANDING_PAD => storable(self.cx, self.ty(&mut fields)?)?,
            _ => self.cx.intern_type(TypeData::Token),
        };
        let place = self.define(Computed::Known(Operand::constant(self.cx, self.cx.zero(ty))), Flags::empty());
        Ok(if code == code::CATCH_SWITCH { self.unreachable() } else { place })
    }

    #[inline]
    fn callee_and_arguments(&mut self, mut fields: Fields, attributes: u64, flags: Flags) -> Result<Place> {
        let (cx, ty, callee) = (self.cx, self.ty(&mut fields)?, self.operand(&mut fields)?.value);
        let (signature, callees) = (signature(cx, ty)?, &self.tables.symbols.callees);
        let mut args = Args::new();
        let op = match cx.data_of(callee) {
            Some(&ConstData::Function(id)) if let Some(code) = callees[id].debug_record => {
                return self.debug_intrinsic(code, fields);
            }
            Some(&ConstData::Function(id)) if callees[id].ty == ty => Op::Call(id),
            _ => {
                args.push(callee);
                Op::CallIndirect(ty)
            }
        };
        let mut nodes = SmallVec::<[(usize, u64); 2]>::new();
        for &param in &signature.params {
            if matches!(cx.type_data(param), TypeData::Metadata) {
                nodes.push((args.len(), self.absolute_id(fields.take()?)));
                args.push(param.into());
            } else {
                args.push(self.operand_of(param, &mut fields)?);
            }
        }
        while !fields.0.is_empty() {
            args.push(self.operand(&mut fields)?.value);
        }
        let call_site = self.tables.attributes.call_site(attributes).filter(|_| matches!(op, Op::Call(_)));
        let align = call_site.map_or(Align::ONE, |call_site| self.common_alignment(&args, &call_site.alignments));
        let place = self.emit(op, signature.result, &args, flags, align);
        self.await_metadata(&nodes);
        self.max_errors.extend(call_site.and_then(|call_site| Some((place, call_site.max_error?))));
        if let Some(token) = self.convergence_token.take() {
            self.emit(Op::InIteration, Type::VOID, &[token], Flags::empty(), Align::ONE);
        }
        Ok(place)
    }

    /// Notes that operands of the last instruction, by their positions, are to name these nodes.
    #[inline]
    fn await_metadata(&mut self, nodes: &[(usize, u64)]) {
        for &(position, node) in nodes {
            let list = self.body.blocks[self.block].insts.last().map(|inst| inst.args);
            self.metadata_operands.extend(list.map(|list| MetadataOperand { list, position, node }));
        }
    }

    /// A bundle stands before its call. Only a convergence token means anything to us.
    pub(super) fn operand_bundle(&mut self, mut fields: Fields) -> Result<()> {
        if fields.take()? == CONVERGENCE_BUNDLE && !fields.0.is_empty() {
            let token = self.operand(&mut fields)?;
            self.convergence_token = (*self.cx.type_data(token.ty) == TypeData::Token).then_some(token.value);
        }
        Ok(())
    }

    /// The alignment that a call states for all of its pointer arguments. Memory intrinsics have theirs here.
    #[inline]
    fn common_alignment(&self, args: &[Value], stated: &[(u64, Align)]) -> Align {
        if stated.is_empty() {
            return Align::ONE;
        }
        let is_pointer = |arg| self.cx.space(self.cx.scalar(self.body.type_of(self.cx, arg))).is_some();
        let alignment =
            |index| stated.binary_search_by_key(&index, |&(of, _)| of).map_or(Align::ONE, |at| stated[at].1);
        let pointers = (0..).zip(args).filter(|&(_, &arg)| is_pointer(arg));
        pointers.map(|(index, _)| alignment(index)).min().unwrap_or(Align::ONE)
    }
}
