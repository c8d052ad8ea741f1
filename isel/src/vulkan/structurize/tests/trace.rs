//! Runs the test programs.

use rustc_hash::FxHashMap;
use spirv_mir::*;

const MAX_STORES: usize = 200;

/// The first stores of a run, and the result if it gets that far. Loads give random numbers, but for those of variables.
pub fn run(cx: &Context, body: &Body, seed: u64) -> Vec<[Option<u32>; 2]> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut held: FxHashMap<Value, Option<u32>> = body.params().iter().map(|&param| (param.into(), Some(7))).collect();
    let get = |held: &FxHashMap<_, _>, value: Value| {
        held.get(&value).copied().unwrap_or_else(|| Some(cx.as_u64(value)? as u32))
    };
    let (mut block, mut trace) = (body.entry(), Vec::new());
    while trace.len() < MAX_STORES {
        let BlockData { insts, terminator, .. } = &body.blocks[block];
        for inst in insts {
            let operand = |index: usize| get(&held, body.args(inst)[index]);
            let both = |second| operand(0).zip(operand(second));
            let value = match inst.op {
                Op::Alloca(_) => None,
                Op::Load | Op::Store if cx.pointee(body.type_of(cx, body.args(inst)[0])).is_some() => {
                    match *body.args(inst) {
                        [slot, value] => held.insert(slot, get(&held, value)).flatten(),
                        _ => operand(0),
                    }
                }
                Op::Load => Some(random.u32(..)),
                Op::Add => both(1).map(|(left, right)| left.wrapping_add(right)),
                Op::PtrAdd(_) => both(2).map(|(base, index)| base.wrapping_add(index)),
                Op::URem => both(1).map(|(left, right)| left % right),
                Op::ICmp(predicate) => both(1).map(|(left, right)| predicate.holds(left.cmp(&right)).into()),
                Op::Store => {
                    trace.push([operand(0), operand(1)]);
                    None
                }
                op => panic!("`{op}` is not expected"),
            };
            held.extend(inst.result.expand().map(|result| (result.into(), value)));
        }
        let value = terminator.value.map(|value| get(&held, value).expect("control depends on an undefined value"));
        let taken = match &terminator.kind {
            TerminatorKind::Jump => 0,
            TerminatorKind::Branch => usize::from(value == Some(0)),
            TerminatorKind::Switch(cases) => {
                cases.iter().position(|&case| get(&held, case.into()) == value).map_or(0, |case| case + 1)
            }
            kind => {
                assert_eq!(kind, &TerminatorKind::Return);
                trace.push([None, value]);
                break;
            }
        };
        let edge = &terminator.edges[taken];
        let passed: Vec<_> = body.edge_args(edge).iter().map(|&arg| get(&held, arg)).collect();
        held.extend(body.blocks[edge.target].params.iter().map(|&param| Value::from(param)).zip(passed));
        block = edge.target;
    }
    trace.truncate(MAX_STORES);
    trace
}
