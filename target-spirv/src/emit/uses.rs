//! What one function's code needs to have declared.

use cranelift_entity::{EntityRef, EntitySet};
use spirv_mc::ExtSet;
use spirv_mir::*;

/// The slots of the filter that drops most repeats. Those that slip through do no harm.
const RECENT: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Uses {
    /// Types and constants, in the order of first use.
    pub values: Vec<Value>,
    pub callees: Vec<FuncId>,
    pub files: Vec<FileId>,
    pub sets: Vec<ExtSet>,
    /// Whether a `half` is a value, and not just something that pointers point to.
    pub computes_in_half: bool,
}

impl Uses {
    pub fn of(module: &Module, body: &Body, lines: bool) -> Self {
        let cx = &module.cx;
        let mut uses = Self { values: Vec::with_capacity(64), ..Self::default() };
        let mut recent = [None; RECENT];
        let mut add = |value: Value, ty: Option<Type>| {
            if recent[value.index() % RECENT].replace(value) != Some(value) {
                uses.values.push(value);
                let ty = ty.or_else(|| value.as_const().map(|constant| cx.const_type(constant)));
                uses.computes_in_half |= ty.is_some_and(|ty| cx.contents(ty).contains(Contents::HALF));
            }
        };
        let (mut callees, mut sets) = (EntitySet::new(), Vec::new());
        for &block in &body.order {
            let BlockData { params, insts, terminator, .. } = &body.blocks[block];
            params.iter().for_each(|&param| add(body.vregs[param].into(), Some(body.vregs[param])));
            for inst in insts {
                let ty = body.result_type(inst);
                add(ty.into(), Some(ty));
                body.args(inst).iter().filter(|arg| is_declared(**arg)).for_each(|&arg| add(arg, None));
                match inst.op {
                    Op::Spirv(_) => {}
                    Op::Call(callee) => uses.callees.extend(callees.insert(callee).then_some(callee)),
                    op => sets.extend(
                        spirv_regalloc::descriptor(op).and_then(|(_, set)| set).filter(|set| !sets.contains(set)),
                    ),
                }
            }
            let passed = terminator.edges.iter().flat_map(|edge| body.edge_args(edge));
            terminator.value.iter().chain(passed).filter(|arg| is_declared(**arg)).for_each(|&arg| add(arg, None));
        }
        if lines {
            let mut seen = EntitySet::new();
            let files = body.sites.values().filter_map(|site| Some(site.location?.file));
            uses.files.extend(files.filter(|&file| seen.insert(file)));
        }
        Self { sets, ..uses }
    }
}

#[inline]
fn is_declared(value: Value) -> bool {
    matches!(value.kind(), ValueKind::Const(_) | ValueKind::Type(_))
}
