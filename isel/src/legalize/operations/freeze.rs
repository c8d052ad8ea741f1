//! `freeze`, which SPIR-V does not have.
//!
//! A plain copy is not enough. Most OpenCL drivers turn SPIR-V back into LLVM IR, where `OpUndef` is `undef` again and
//! a shift that is too long is poison, and then optimise as if the `freeze` had never been there.
//!
//! So the code that leads to a `freeze` is made defined: its undefined constants become zeros, and it loses the flags
//! that promise something. Where a source is left that cannot be made defined or seen into, the value goes through a
//! volatile variable, about which a driver may assume nothing. Vulkan has no poison, and needs only the first step.

use super::Operation;
use crate::Target;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv_mir::{
    AddrSpace, Block, Body, Builder, Const, ConstData, Contents, Context, Flags, Function, Inst, Op, VReg, Value,
    ValueList,
};

/// The flags whose broken promise is poison.
const PROMISES: Flags = Flags::NSW.union(Flags::NUW).union(Flags::NNAN).union(Flags::NINF).union(Flags::IN_BOUNDS);

/// Where a register gets its value.
#[derive(Clone, Default)]
enum Origin {
    #[default]
    Parameter,
    /// The instruction at this place.
    Inst(Block, usize),
    /// The arguments at this position of these edges.
    Edges(usize, Vec<ValueList>),
}

/// Makes a plain copy of each `freeze` whose operand can be made defined. The others need [`through_memory`].
pub(super) fn resolve(cx: &Context, target: &Target, function: &Function, body: &mut Body) {
    let is_freeze = |inst: &&Inst| inst.op == Op::Freeze;
    let frozen: Vec<VReg> = body.insts().filter(is_freeze).filter_map(|inst| inst.result.expand()).collect();
    if frozen.is_empty() {
        return;
    }
    let origins = origins(body);
    let places: Vec<_> = frozen.iter().map(|&result| origins[result].clone()).collect();
    let (visited_by, is_doubtful, constants) = Default::default();
    let mut search = Search { cx, function, body, origins, visited_by, is_doubtful, constants };
    frozen.iter().for_each(|&result| search.define_sources(result));
    let is_doubtful = search.is_doubtful;
    for (result, place) in frozen.into_iter().zip(places) {
        let is_storable = !cx.contents(body.vregs[result]).intersects(Contents::OPAQUE | Contents::NOT_A_VALUE);
        if let Origin::Inst(block, index) = place
            && !(is_doubtful[result] && is_storable && !target.is_vulkan())
        {
            // The next walk drops a cast to the same type.
            body.blocks[block].insts[index].op = Op::Bitcast;
        }
    }
}

pub(super) fn through_memory(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let align = b.cx.align(it.ty);
    let variable = b.alloca(it.ty, align);
    b.with_flags(Flags::VOLATILE, |b| {
        b.store(variable, it.args[0], align);
        b.load(it.ty, variable, align)
    })
}

fn origins(body: &Body) -> SecondaryMap<VReg, Origin> {
    let mut origins = SecondaryMap::with_capacity(body.vregs.len());
    for &block in &body.order {
        for (index, inst) in body.blocks[block].insts.iter().enumerate() {
            inst.result.expand().into_iter().for_each(|result| origins[result] = Origin::Inst(block, index));
        }
        for edge in &body.blocks[block].terminator.edges {
            for (position, &param) in body.blocks[edge.target].params.iter().enumerate() {
                match &mut origins[param] {
                    Origin::Edges(_, lists) => lists.push(edge.args),
                    origin => *origin = Origin::Edges(position, vec![edge.args]),
                }
            }
        }
    }
    origins
}

/// Walks back from each `freeze`. No register is visited twice: a later walk takes over the earlier one's verdict.
struct Search<'a> {
    cx: &'a Context,
    function: &'a Function,
    body: &'a mut Body,
    origins: SecondaryMap<VReg, Origin>,
    visited_by: SecondaryMap<VReg, Option<VReg>>,
    /// For each `freeze`, whether its operand may still be undefined.
    is_doubtful: SecondaryMap<VReg, bool>,
    /// What each constant composite has become, since they share their members.
    constants: FxHashMap<Const, Const>,
}

impl Search<'_> {
    fn define_sources(&mut self, freeze: VReg) {
        let mut pending = vec![freeze];
        while let Some(vreg) = pending.pop() {
            let is_doubtful = match self.visited_by[vreg] {
                Some(earlier) => self.is_doubtful[earlier],
                None => {
                    self.visited_by[vreg] = Some(freeze);
                    self.define(vreg, &mut pending)
                }
            };
            self.is_doubtful[freeze] |= is_doubtful;
        }
    }

    /// Makes a register defined if its operands are, and queues those. Gives whether that failed.
    fn define(&mut self, vreg: VReg, pending: &mut Vec<VReg>) -> bool {
        let cx = self.cx;
        let mut define_operand = |operand: &mut Value| {
            pending.extend(operand.as_vreg());
            *operand =
                operand.as_const().map_or(*operand, |constant| without_undef(cx, &mut self.constants, constant).into());
        };
        match std::mem::take(&mut self.origins[vreg]) {
            Origin::Parameter => self.function.entry_point.is_none(),
            Origin::Edges(position, lists) => {
                lists
                    .into_iter()
                    .for_each(|mut list| define_operand(&mut list.as_mut_slice(&mut self.body.lists)[position]));
                false
            }
            Origin::Inst(block, index) => {
                let mut inst = self.body.blocks[block].insts[index];
                let args = self.body.args(&inst);
                if inst.op == Op::Load {
                    // A driver sees what private memory holds, and that it was never written.
                    return matches!(
                        cx.space(self.body.type_of(cx, args[0])),
                        Some(AddrSpace::FUNCTION | AddrSpace::GENERIC)
                    );
                }
                let is_doubtful = may_be_undefined(cx, inst.op, args);
                self.body.blocks[block].insts[index].flags.remove(PROMISES);
                inst.args.as_mut_slice(&mut self.body.lists).iter_mut().for_each(define_operand);
                is_doubtful
            }
        }
    }
}

/// Whether an operation with no flags can make an undefined value from defined ones.
fn may_be_undefined(cx: &Context, op: Op, args: &[Value]) -> bool {
    use Op::*;
    let is_short = |amount: Const| cx.as_u64(amount).is_some_and(|known| known < cx.bits(cx.const_type(amount)).into());
    match op {
        Shl | LShr | AShr | SShlSat | UShlSat => !args[1].as_const().is_some_and(is_short),
        Shuffle => args.contains(&Value::literal(-1)),
        FpToUi | FpToSi | Convert(_) | ExtractLane | InsertLane | Call(_) | CallIndirect(_) => true,
        _ => false,
    }
}

fn without_undef(cx: &Context, known: &mut FxHashMap<Const, Const>, constant: Const) -> Const {
    let ty = cx.const_type(constant);
    match cx.const_data(constant) {
        ConstData::Undef if !cx.contents(ty).contains(Contents::OPAQUE) => cx.zero(ty),
        ConstData::Aggregate(members) => known.get(&constant).copied().unwrap_or_else(|| {
            let members: Vec<_> = members.iter().map(|&member| without_undef(cx, known, member)).collect();
            *known.entry(constant).or_insert(cx.aggregate(ty, members))
        }),
        _ => constant,
    }
}
