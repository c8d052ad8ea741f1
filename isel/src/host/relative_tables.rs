//! The lookup tables of position-independent code, whose entries are 32-bit distances from the table itself.
//!
//! A device may put variables further apart than that, and SPIR-V lets no initializer name its own variable. So each
//! table gets a twin that holds addresses, and `llvm.load.relative` reads that.

use rustc_hash::FxHashMap;
use spirv_mir::{
    Const, ConstData, Context, Global, GlobalId, Module, Op, Outcome, Result, Type, Value, Workers, rewrite,
};

const ENTRY_BYTES: i64 = 4;

pub(super) fn make_absolute(module: &mut Module, workers: &Workers) -> Result<()> {
    let is_lookup = |module: &Module, callee| module.functions[callee].name.starts_with("llvm.load.relative.");
    if !module.functions.keys().any(|id| is_lookup(module, id)) {
        return Ok(());
    }
    let mut twins = FxHashMap::default();
    for id in module.globals.keys() {
        if let Some(twin) = absolute_twin(module, id) {
            let twin = module.globals.push(twin);
            twins.insert(Value::from(module.global_address(id)), Value::from(module.global_address(twin)));
        }
    }
    let lookups = module.for_each_body(workers, |module, _, body| {
        rewrite(&module.cx, body, |b, inst| match (inst.op, b.body.args(inst)) {
            (Op::Call(callee), &[table, offset])
                if is_lookup(module, callee)
                    && let Some(&twin) = twins.get(&table) =>
            {
                let ty = b.body.result_type(inst);
                let index = b.sdiv(offset, b.int_like(offset, ENTRY_BYTES));
                let entry = b.ptr_add(twin, 0, &[(index, ty)]);
                Ok(b.load(ty, entry, b.cx.align(ty)).into())
            }
            _ => Ok(Outcome::Keep),
        })
    });
    spirv_mir::passes::remove_unreachable(module);
    lookups.map(drop)
}

fn absolute_twin(module: &Module, id: GlobalId) -> Option<Global> {
    let (cx, table) = (&module.cx, &module.globals[id]);
    let ConstData::Aggregate(entries) = cx.const_data(table.initializer.filter(|_| table.constant)?) else {
        return None;
    };
    let addresses: Vec<_> = entries.iter().map(|&entry| target_of(cx, entry, id)).collect::<Option<_>>()?;
    let ty = cx.array_type(cx.pointer_type(table.space), addresses.len() as u64);
    let initializer = Some(cx.aggregate(ty, addresses));
    Some(Global { initializer, constant: true, ..Global::new(format!("{}.absolute", table.name), ty, table.space) })
}

/// The `target` of `trunc (sub (ptrtoint target, ptrtoint table))`.
fn target_of(cx: &Context, entry: Const, table: GlobalId) -> Option<Const> {
    let operand = |constant: Const, expected: Op, index: usize| match cx.const_data(constant) {
        ConstData::Inst { op, args } if *op == expected => args.get(index)?.as_const(),
        _ => None,
    };
    let distance = operand(entry, Op::Trunc, 0).unwrap_or(entry);
    let [target, origin] = [0, 1].map(|index| operand(operand(distance, Op::Sub, index)?, Op::PtrToInt, 0));
    let is_entry = cx.const_type(entry) == Type::I32 && *cx.const_data(origin?) == ConstData::Global(table);
    target.filter(|&target| is_entry && cx.space(cx.const_type(target)) == Some(spirv_mir::AddrSpace::FUNCTION))
}
