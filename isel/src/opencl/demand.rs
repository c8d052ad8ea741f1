//! What the uses of a pointer would like it to point to.
//!
//! One backward walk: the earliest use wins, but indexing by a type says more than accessing one, which may be just
//! the first member. A wrong guess costs a cast, never a result.

use cranelift_entity::SecondaryMap;
use spirv_mir::*;

/// The wish of a pointer's uses. A later kind outranks an earlier one.
#[derive(Clone, Copy, Default)]
pub(super) enum Demand {
    #[default]
    None,
    /// It is the argument of this parameter.
    Passed(FuncId, u16),
    Accessed(Type),
    Indexed(Type),
}

pub(super) type Demands = SecondaryMap<VReg, Demand>;

impl Demand {
    fn rank(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Passed(..) => 1,
            Self::Accessed(_) => 2,
            Self::Indexed(_) => 3,
        }
    }

    /// The type that is asked for in so many words.
    pub fn ty(self) -> Option<Type> {
        if let Self::Accessed(ty) | Self::Indexed(ty) = self { Some(ty) } else { None }
    }
}

pub(super) fn find(cx: &Context, body: &Body) -> Demands {
    let mut demands = Demands::new();
    demands.resize(body.vregs.len());
    for &block in body.order.iter().rev() {
        let data = &body.blocks[block];
        for edge in &data.terminator.edges {
            for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                let passed_on = demands[param];
                record(&mut demands, arg, passed_on);
            }
        }
        for inst in data.insts.iter().rev() {
            visit(cx, body, inst, &mut demands);
        }
    }
    demands
}

#[inline]
fn record(demands: &mut Demands, pointer: Value, demand: Demand) {
    if let Some(vreg) = pointer.as_vreg().filter(|&vreg| demand.rank() >= demands[vreg].rank()) {
        demands[vreg] = demand;
    }
}

#[inline]
fn visit(cx: &Context, body: &Body, inst: &Inst, demands: &mut Demands) {
    let args = body.args(inst);
    let of_result = inst.result.expand().map_or(Demand::None, |result| demands[result]);
    match inst.op {
        Op::Load => record(demands, args[0], Demand::Accessed(body.result_type(inst))),
        Op::Store => record(demands, args[0], Demand::Accessed(body.type_of(cx, args[1]))),
        Op::PtrAdd(Type::I8) => {
            // Bytes say nothing: the base is taken for an array of what the result points to.
            let fits = |ty| PtrAdd::new(args).offset.unsigned_abs().is_multiple_of(cx.size(ty));
            if args.len() == 2 && of_result.ty().is_none_or(fits) {
                record(demands, args[0], of_result.ty().map_or(of_result, Demand::Accessed));
            }
        }
        Op::PtrAdd(hint) => record(demands, args[0], Demand::Indexed(hint)),
        Op::Bitcast => record(demands, args[0], cx.pointee(body.result_type(inst)).map_or(of_result, Demand::Accessed)),
        Op::AddrSpaceCast => record(demands, args[0], of_result),
        Op::Select => args[1..].iter().for_each(|&arm| record(demands, arm, of_result)),
        Op::Call(callee) => {
            (0..=u16::MAX).zip(args).for_each(|(index, &arg)| record(demands, arg, Demand::Passed(callee, index)));
        }
        _ => {}
    }
}
