//! Follows a pointer back through selections, block parameters and the parameters of functions.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv_mir::cfg::Reach;
use spirv_mir::*;

/// How many values are looked at for one pointer.
const MAX_TRACED_VALUES: usize = 256;

pub(super) struct Tracer {
    sources: FxHashMap<(FuncId, Value), Vec<(FuncId, Value)>>,
}

impl Tracer {
    pub fn new(module: &Module) -> Self {
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        for (id, body) in module.definitions() {
            let mut connect = |owner: FuncId, targets: &[VReg], values: &[Value]| {
                let pointers = targets
                    .iter()
                    .zip(values)
                    .filter(|&(_, &value)| module.cx.space(body.type_of(&module.cx, value)).is_some());
                pointers
                    .for_each(|(&target, &value)| sources.entry((owner, target.into())).or_default().push((id, value)));
            };
            for inst in body.insts() {
                match (inst.op, inst.result.expand()) {
                    (Op::Select, Some(result)) => connect(id, &[result; 2], &body.args(inst)[1..]),
                    (Op::Call(callee), _) => {
                        module.bodies[callee].iter().for_each(|code| connect(callee, code.params(), body.args(inst)))
                    }
                    _ => {}
                }
            }
            for edge in body.order.iter().flat_map(|&block| &body.blocks[block].terminator.edges) {
                connect(id, &body.blocks[edge.target].params, body.edge_args(edge));
            }
        }
        // Not all the calls of these are in sight.
        let address_taken = Reach::of_module(module).address_taken;
        for (id, body) in
            module.definitions().filter(|&(id, _)| module.functions[id].is_root() || address_taken.contains(id))
        {
            body.params().iter().for_each(|&param| _ = sources.remove(&(id, param.into())));
        }
        Self { sources }
    }

    /// All that `value` may be, if those are a few constants.
    pub fn constants(&self, cx: &Context, function: FuncId, value: Value) -> Option<Vec<Const>> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(function, value)]);
        while let Some((function, value)) = pending.pop() {
            if seen.insert((function, value)) && !cx.is_undef(value) {
                match value.as_const() {
                    Some(constant) => found.extend((!found.contains(&constant)).then_some(constant)),
                    None => pending.extend(self.sources.get(&(function, value))?),
                }
            }
            if seen.len() + pending.len() > MAX_TRACED_VALUES {
                return None;
            }
        }
        Some(found)
    }
}
