//! Dead code removal, by mark and sweep.
//!
//! Marking starts at effects and terminators, so cycles of dead block parameters go too. A write to a stack variable
//! counts as an effect only once that variable is live. Debug records and decorations keep nothing alive.

use crate::cfg::{Groups, Predecessors};
use crate::*;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use std::cell::LazyCell;

/// Removes the instructions and block parameters that no effect depends on.
pub fn remove_dead_code(cx: &Context, body: &mut Body) {
    let liveness = Liveness::new(body);
    let entry = body.entry();
    let Body { blocks, order, lists, vregs, names, .. } = body;
    for &block in order.iter() {
        blocks[block].insts.retain_mut(|inst| match liveness.role(inst, inst.args.as_slice(lists)) {
            Role::Effect => true,
            Role::Follows(subject) if liveness.is_live(subject) => true,
            // The source variable must not be shown with its earlier value.
            Role::Follows(subject) if inst.op == Op::DebugValue => {
                inst.args.as_mut_slice(lists)[0] = cx.undef(vregs[subject]).into();
                true
            }
            Role::Follows(_) | Role::Nothing => false,
        });
    }
    names.retain(|&(vreg, _)| liveness.is_live(vreg));
    body.retain_params(|block, param| block == entry || liveness.is_live(param));
}

/// What an instruction is kept for.
enum Role {
    Effect,
    /// It stays if this register is live.
    Follows(VReg),
    Nothing,
}

#[derive(Clone, Copy, Default)]
enum Definition {
    #[default]
    Given,
    Inst(ValueList),
    Param(Block, u32),
}

struct Liveness {
    live: Vec<bool>,
    /// The stack variable that each pointer is known to point into.
    variables: SecondaryMap<VReg, PackedOption<VReg>>,
}

impl Liveness {
    fn new(body: &Body) -> Self {
        let mut liveness = Self { live: vec![false; body.vregs.len()], variables: SecondaryMap::new() };
        let mut definitions = vec![Definition::Given; body.vregs.len()];
        let (mut pending, mut writes) = (Vec::with_capacity(body.vregs.len()), Vec::new());
        body.params().iter().for_each(|&param| liveness.mark(&[param.into()], &mut pending));
        for &block in &body.order {
            let data = &body.blocks[block];
            for (&param, index) in data.params.iter().zip(0..) {
                definitions[param.index()] = Definition::Param(block, index);
            }
            for inst in &data.insts {
                let args = body.args(inst);
                if let Some(result) = inst.result.expand() {
                    definitions[result.index()] = Definition::Inst(inst.args);
                    liveness.track_variable(inst.op, args, result);
                }
                match liveness.role(inst, args) {
                    Role::Effect => {
                        liveness.mark(args, &mut pending);
                        inst.result.expand().into_iter().for_each(|result| liveness.live[result.index()] = true);
                    }
                    Role::Follows(variable) if writes_first_operand(inst.op) => writes.push((variable, inst.args)),
                    _ => {}
                }
            }
            liveness.mark(data.terminator.value.as_slice(), &mut pending);
        }
        let writes = Groups::new(if writes.is_empty() { 0 } else { body.vregs.len() }, writes);
        let predecessors = LazyCell::new(|| Predecessors::new(body));
        while let Some(vreg) = pending.pop() {
            match definitions[vreg.index()] {
                Definition::Given => {}
                Definition::Inst(args) => liveness.mark(args.as_slice(&body.lists), &mut pending),
                Definition::Param(block, index) => {
                    for incoming in predecessors.of(block) {
                        liveness.mark(&[body.edge_args(&incoming.edge(body))[index as usize]], &mut pending);
                    }
                }
            }
            writes[vreg].iter().for_each(|args| liveness.mark(args.as_slice(&body.lists), &mut pending));
        }
        liveness
    }

    #[inline]
    fn is_live(&self, vreg: VReg) -> bool {
        self.live[vreg.index()]
    }

    #[inline]
    fn mark(&mut self, values: &[Value], pending: &mut Vec<VReg>) {
        for vreg in values.iter().filter_map(|value| value.as_vreg()) {
            if !std::mem::replace(&mut self.live[vreg.index()], true) {
                pending.push(vreg);
            }
        }
    }

    #[inline]
    fn variable_of(&self, pointer: Value) -> Option<VReg> {
        self.variables[pointer.as_vreg()?].expand()
    }

    #[inline]
    fn track_variable(&mut self, op: Op, args: &[Value], result: VReg) {
        use spirv::Op::{AccessChain, InBoundsAccessChain};
        let variable = match (op, args) {
            (Op::Alloca(_), _) => Some(result),
            (
                Op::PtrAdd(_) | Op::Bitcast | Op::AddrSpaceCast | Op::Spirv(AccessChain | InBoundsAccessChain),
                [base, ..],
            ) => self.variable_of(*base),
            _ => None,
        };
        if variable.is_some() {
            self.variables[result] = variable.into();
        }
    }

    #[inline]
    fn role(&self, inst: &Inst, args: &[Value]) -> Role {
        use spirv::Op::{Decorate, DecorateId, DecorateString};
        let subject = match (inst.op, args) {
            _ if inst.flags.contains(Flags::VOLATILE) => None,
            (op, [pointer, ..]) if writes_first_operand(op) => self.variable_of(*pointer),
            (Op::DebugValue | Op::DebugDeclare | Op::Spirv(Decorate | DecorateId | DecorateString), [target, ..]) => {
                target.as_vreg()
            }
            (op, _) if !op.has_effect() => return inst.result.expand().map_or(Role::Nothing, Role::Follows),
            _ => None,
        };
        subject.map_or(Role::Effect, Role::Follows)
    }
}

/// Whether all that an operation does is to change the memory that its first operand points to.
fn writes_first_operand(op: Op) -> bool {
    matches!(op, Op::Store | Op::MemSet | Op::MemCopy | Op::MemMove | Op::LifetimeStart | Op::LifetimeEnd)
}
