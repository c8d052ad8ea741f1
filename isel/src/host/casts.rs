//! Writes the inferred spaces into the module, with a cast wherever a pointer is needed in another.

use super::flat::{Placer, is_flat};
use super::inference::{Need, Spaces};
use spirv_mir::{
    AddrSpace, Args, Body, Builder, ConstData, FuncId, Inst, Module, Op, Result, Rewriter, Terminator, Type, VReg,
    Value, Workers,
};

pub(super) fn apply(module: &mut Module, spaces: &Spaces, workers: &Workers) -> Result<()> {
    let flat_globals: Vec<_> =
        module.globals.keys().filter(|&id| module.globals[id].space == AddrSpace::FUNCTION).collect();
    let space_of = |id| spaces.of(spaces.nodes.global(id));
    module.for_each_body(workers, |module, id, body| {
        Caster { module, id, spaces, placer: Placer::new(&module.cx, &space_of) }.rewrite(body);
        Ok(())
    })?;
    flat_globals.into_iter().for_each(|id| module.globals[id].space = space_of(id));
    let mut placer = Placer::new(&module.cx, &space_of);
    for global in module.globals.values_mut() {
        global.ty = placer.generic_type(global.ty);
        global.initializer = global.initializer.map(|initializer| placer.generic_constant(initializer));
    }
    module.retained.iter_mut().for_each(|constant| *constant = placer.constant(*constant));
    for (id, function) in module.functions.iter_mut() {
        let params =
            function.params.iter_mut().enumerate().map(|(index, param)| (spaces.nodes.param(id, index), param));
        for (node, param) in params.chain([(spaces.nodes.result(id), &mut function.result)]) {
            param.ty = placer.type_in(param.ty, spaces.of(node));
            param.pointee = param.pointee.map(|pointee| placer.generic_type(pointee));
        }
    }
    Ok(())
}

/// Rewrites one function. Its registers keep their old types until the end, which tells the flat ones.
struct Caster<'a> {
    module: &'a Module,
    id: FuncId,
    spaces: &'a Spaces,
    placer: Placer<'a>,
}

impl Caster<'_> {
    fn rewrite(mut self, body: &mut Body) {
        let types: Vec<Type> =
            body.vregs.iter().map(|(vreg, &ty)| self.placer.type_in(ty, self.space_of(vreg))).collect();
        let mut rewriter = Rewriter::new(&self.module.cx, body);
        while rewriter.next_block().is_some() {
            while let Some(inst) = rewriter.next_inst() {
                self.rewrite_inst(&mut rewriter, inst, &types);
            }
            rewriter.edit_terminator(|b, end| self.rewrite_terminator(b, end));
        }
        body.vregs.values_mut().zip(types).for_each(|(ty, new)| *ty = new);
    }

    fn space_of(&self, vreg: VReg) -> AddrSpace {
        self.spaces.of(self.spaces.nodes.register(self.module, self.id, vreg))
    }

    /// An operand with its constants placed, and its space if it was a flat pointer.
    fn place(&mut self, b: &Builder<'_>, value: Value) -> (Value, Option<AddrSpace>) {
        let was_flat = is_flat(b.cx, b.ty(value));
        match (value.as_vreg(), value.as_const(), value.as_type()) {
            (Some(vreg), ..) => (value, was_flat.then(|| self.space_of(vreg))),
            (_, Some(constant), _) => {
                let placed = self.placer.constant(constant);
                (placed.into(), b.cx.space(b.cx.const_type(placed)).filter(|_| was_flat))
            }
            (.., Some(ty)) => (self.placer.generic_type(ty).into(), None),
            _ => (value, None),
        }
    }

    /// An operand as its use needs it.
    fn operand(&mut self, b: &mut Builder<'_>, value: Value, need: Need) -> Value {
        let (placed, from) = self.place(b, value);
        let (from, to) = match (from, need) {
            (Some(from), Need::SpaceOf(node)) => (from, self.spaces.of(node)),
            (Some(from), Need::Generic) => (from, AddrSpace::GENERIC),
            _ => return placed,
        };
        let ty = self.placer.type_in(b.ty(value), to);
        match b.cx.data_of(placed) {
            _ if from == to => placed,
            Some(ConstData::Null) => b.zero(ty),
            Some(ConstData::Undef) => b.undef(ty),
            _ => b.emit(Op::AddrSpaceCast, ty, &[placed]),
        }
    }

    fn rewrite_inst(&mut self, b: &mut Builder<'_>, mut inst: Inst, types: &[Type]) {
        let old_args = b.args(&inst);
        let first_space = old_args.first().and_then(|&first| self.place(b, first).1);
        let mut args = Args::new();
        for (index, &arg) in old_args.iter().enumerate() {
            let need = self.spaces.nodes.need(self.module, self.id, b.body, &inst, index);
            let operand = self.operand(b, arg, need);
            args.push(self.copy_if_by_value(b, inst.op, index, arg).unwrap_or(operand));
        }
        match &mut inst.op {
            Op::Alloca(ty) | Op::PtrAdd(ty) | Op::CallIndirect(ty) => *ty = self.placer.generic_type(*ty),
            Op::LifetimeStart | Op::LifetimeEnd if first_space.is_some_and(|space| space != AddrSpace::FUNCTION) => {
                return;
            }
            Op::AddrSpaceCast => {
                let source = self.placer.type_in(b.ty(old_args[0]), first_space.unwrap_or(AddrSpace::GENERIC));
                if inst.result.expand().is_some_and(|result| types[result.as_u32() as usize] == source) {
                    inst.op = Op::Bitcast;
                }
            }
            _ => {}
        }
        inst.args.as_mut_slice(&mut b.body.lists).copy_from_slice(&args);
        b.push(inst);
    }

    /// A copy on the stack, for a `byval` argument that lies elsewhere.
    fn copy_if_by_value(&mut self, b: &mut Builder<'_>, op: Op, index: usize, arg: Value) -> Option<Value> {
        let Op::Call(callee) = op else { return None };
        let param = self.module.functions[callee].params.get(index)?;
        let pointee = param.copied_type()?;
        let (source, space) = self.place(b, arg);
        (space? != AddrSpace::FUNCTION).then(|| {
            let align = param.align.unwrap_or(b.cx.align(pointee));
            let copy = b.alloca(self.placer.generic_type(pointee), align);
            b.emit_aligned(
                Op::MemCopy,
                Type::VOID,
                &[copy, source, b.int(Type::I64, b.cx.size(pointee) as i64)],
                align,
            );
            copy
        })
    }

    fn rewrite_terminator(&mut self, b: &mut Builder<'_>, terminator: &mut Terminator) {
        let nodes = &self.spaces.nodes;
        if let Some(value) = terminator.value {
            terminator.value = Some(self.operand(b, value, Need::SpaceOf(nodes.result(self.id))));
        }
        for edge in &mut terminator.edges {
            for index in 0..b.body.edge_args(edge).len() {
                let param = nodes.register(self.module, self.id, b.body.blocks[edge.target].params[index]);
                let arg = self.operand(b, b.body.edge_args(edge)[index], Need::SpaceOf(param));
                edge.args.as_mut_slice(&mut b.body.lists)[index] = arg;
            }
        }
    }
}
