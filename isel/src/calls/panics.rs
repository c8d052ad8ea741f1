//! In host input, a call that starts a panic or ends the process is a trap.
//!
//! Rust passes such a call the address of a `core::panic::Location`, which is where the report gets its place.

use super::sites::{Place, Sites};
use super::tracer::Tracer;
use super::trap;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// How many calls lead at most from a panic's entry point to its handler.
const MAX_PANIC_DEPTH: usize = 8;
const MAX_PATH_BYTES: u64 = 4096;

pub(super) fn cut(module: &mut Module, workers: &Workers, sites: &mut Sites) -> Result<()> {
    let mut panics = EntitySet::new();
    panics.extend(module.functions.keys().filter(|&id| starts_panic(module, id)));
    let is_panic = |op| matches!(op, Op::Call(callee) if panics.contains(callee));
    let reports = if sites.are_reported { find_locations(module, &panics, sites) } else { FxHashMap::default() };
    module.for_each_body(workers, |module, id, body| {
        if !body.insts().any(|inst| is_panic(inst.op)) {
            return Ok(());
        }
        let mut reports = reports.get(&id).into_iter().flatten();
        super::rewrite_some(&module.cx, body, is_panic, |b, inst| {
            let number = reports.next().and_then(|report| report.number(b));
            Ok(trap(b, b.body.result_type(inst), number.as_slice()).into())
        })?;
        passes::remove_dead_code(&module.cx, body);
        Ok(())
    })?;
    passes::remove_unreachable(module);
    Ok(())
}

fn starts_panic(module: &Module, id: FuncId) -> bool {
    const LIBRARIES: [&str; 4] = ["core::", "alloc::", "std::", "__rustc::"];
    const WORDS: [&str; 6] = ["panic", "fail", "overflow", "error", "abort", "rust_begin_unwind"];
    let function = &module.functions[id];
    if !function.attributes.contains(FunctionAttributes::NO_RETURN) || function.name.starts_with("llvm.") {
        return false;
    }
    let name = demangle(&function.name);
    // The arguments of a generic function may hold any word.
    let path = name.split("::<").next().unwrap_or(&name);
    let is_of_library = LIBRARIES.iter().any(|library| path.starts_with(library)) || path == "rust_begin_unwind";
    module.bodies[id].is_none() || is_of_library && WORDS.iter().any(|word| path.contains(word))
}

/// The locations that one call may pass.
#[derive(Default)]
struct Report {
    /// The argument that holds one of them.
    argument: Option<Value>,
    numbers: Vec<(Const, u32)>,
}

impl Report {
    fn number(&self, b: &mut Builder<'_>) -> Option<Value> {
        let (&(_, first), others) = self.numbers.split_first()?;
        others.iter().try_fold(b.u32(first), |chosen, &(location, number)| {
            let is_this = b.icmp(IntPredicate::Eq, self.argument?, location.into());
            Some(b.select(is_this, b.u32(number), chosen))
        })
    }
}

/// A report for each call of `panics` in each function that will remain, in order.
fn find_locations(module: &Module, panics: &EntitySet<FuncId>, sites: &mut Sites) -> FxHashMap<FuncId, Vec<Report>> {
    let tracer = Tracer::new(module);
    let mut reports = FxHashMap::<FuncId, Vec<Report>>::default();
    for (id, body) in module.definitions().filter(|&(id, _)| !panics.contains(id)) {
        for inst in body.insts() {
            let Some(callee) = panic_called(panics, inst) else { continue };
            let argument = body.args(inst).last().copied();
            let passed = argument.and_then(|argument| tracer.constants(&module.cx, id, argument));
            let passed =
                passed.and_then(|passed| passed.into_iter().map(|address| read_location(module, address)).collect());
            let locations =
                passed.or_else(|| Some(vec![built_in_location(module, panics, callee)?])).unwrap_or_default();
            let numbers =
                locations.into_iter().map(|(location, place)| (location, sites.number(module, id, place))).collect();
            reports.entry(id).or_default().push(Report { argument, numbers });
        }
    }
    reports
}

fn panic_called(panics: &EntitySet<FuncId>, inst: &Inst) -> Option<FuncId> {
    if let Op::Call(callee) = inst.op { panics.contains(callee).then_some(callee) } else { None }
}

/// The location that the optimizer moved into a panic function, because all its callers passed the same.
fn built_in_location(module: &Module, panics: &EntitySet<FuncId>, callee: FuncId) -> Option<(Const, Place)> {
    let code = |id: FuncId| module.bodies[id].as_deref();
    let chain =
        std::iter::successors(code(callee), |body| code(body.insts().find_map(|inst| panic_called(panics, inst))?));
    let mut operands = chain.take(MAX_PANIC_DEPTH).flat_map(|body| body.insts().flat_map(|inst| body.args(inst)));
    operands.find_map(|operand| read_location(module, operand.as_const()?))
}

/// Reads `{ file: &str, line: u32, column: u32 }`, if that is what `address` points to.
fn read_location(module: &Module, address: Const) -> Option<(Const, Place)> {
    let cx = &module.cx;
    let contents = |address| match *cx.const_data(address) {
        ConstData::Global(id) if module.globals[id].constant => module.globals[id].initializer,
        _ => None,
    };
    let number = |image, offset, ty| cx.as_u64(read_constant(cx, image, offset, ty)?);
    let (record, pointer) = (contents(address)?, cx.const_type(address));
    let (word, size_type) = (cx.size(pointer), cx.int_type(cx.bits(pointer)));
    let text = contents(read_constant(cx, record, 0, pointer)?)?;
    let length = number(record, word, size_type).filter(|&length| length <= MAX_PATH_BYTES)?;
    let bytes = (0..length).map(|index| Some(number(text, index, Type::I8)? as u8)).collect::<Option<_>>()?;
    let file = String::from_utf8(bytes).ok().filter(|file| file.ends_with(".rs"))?;
    let [line, column] = [0, cx.size(Type::I32)].map(|offset| number(record, 2 * word + offset, Type::I32));
    Some((address, (Some(file), line? as u32, column? as u32)))
}
