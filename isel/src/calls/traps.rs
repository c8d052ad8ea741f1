//! A trap ends its invocation, and SPIR-V has no instruction for that but returning from the entry point.
//!
//! So a function that may trap takes one more parameter: the address of a word, in which it leaves the trap's number
//! before it returns. Its caller looks there after the call, and returns too. The entry point writes the report.

use super::sites::Sites;
use super::{barriers, move_code};
use crate::Target;
use cranelift_entity::{EntitySet, SecondaryMap};
use spirv_mir::cfg::{CallGraph, Reach};
use spirv_mir::*;

/// The name by which Vulkan's kernel ABI knows the report.
pub(crate) const TRAP_BUFFER: &str = "spirv.traps";

pub(super) fn lower(module: &mut Module, target: &Target, workers: &Workers, sites: &mut Sites) -> Result<()> {
    let is_trap = |_: &Body, inst: &Inst| inst.op == Op::Trap;
    if !sites.are_reported && !super::any_inst(module, |op| op == Op::Trap) {
        return Ok(());
    }
    number_traps(module, sites);
    barriers::inline_into_kernels(module, workers, &CallGraph::new(module).running(module, is_trap))?;
    let trapping = CallGraph::new(module).running(module, is_trap);
    let checked = add_status_parameters(module, &trapping);
    let report = Report::new(module, target, sites.are_reported);

    let exits = module.for_each_body(workers, |module, id, body| {
        let is_kernel = module.functions[id].entry_point.is_some();
        let buffer = report.buffer(module, body, is_kernel);
        let has_work =
            |inst: &Inst| inst.op == Op::Trap || matches!(inst.op, Op::Call(callee) if checked[callee].is_some());
        let role = if checked[id] == Some(id) { Role::Inner } else { Role::Outermost { buffer } };
        if !body.insts().any(has_work) {
            return Ok(None);
        }
        Ok(lower_body(&module.cx, body, module.functions[id].result.ty, &checked, role))
    })?;
    for (id, exit) in exits.into_iter().filter_map(|(id, exit)| Some((id, exit?))) {
        if module.functions[id].entry_point.is_some() {
            barriers::keep_attending(module, target, id, exit).map_err(|error| error.with_call_chain(module, id))?;
        }
    }
    Ok(())
}

/// Gives each trap its number as its operand.
fn number_traps(module: &mut Module, sites: &mut Sites) {
    let mut bodies = std::mem::take(&mut module.bodies);
    for (id, body) in bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
        for block in body.order.clone() {
            for index in 0..body.blocks[block].insts.len() {
                let inst = body.blocks[block].insts[index];
                let has_number =
                    || matches!(*body.args(&inst), [number] if body.type_of(&module.cx, number) == Type::I32);
                if inst.op == Op::Trap && !has_number() {
                    let number = module.cx.u32(sites.number_at(module, id, body, inst.site));
                    body.blocks[block].insts[index].args = body.list(&[number.into()]);
                }
            }
        }
    }
    module.bodies = bodies;
}

/// For each function that may trap and is no entry point, the one that takes the status word.
///
/// A function whose signature others know keeps it, and calls a new one. Such a caller only sees it return.
fn add_status_parameters(module: &mut Module, trapping: &EntitySet<FuncId>) -> SecondaryMap<FuncId, Option<FuncId>> {
    let address_taken = Reach::of_module(module).address_taken;
    let mut checked = SecondaryMap::new();
    for id in trapping.iter().filter(|&id| module.functions[id].entry_point.is_none()).collect::<Vec<_>>() {
        let inner =
            if module.functions[id].is_root() || address_taken.contains(id) { move_code(module, id) } else { id };
        if inner != id {
            let function = &module.functions[id];
            module.bodies[id] =
                Some(Box::new(Body::build(&module.cx, function, |b, params| b.call(id, function.result.ty, params))));
        }
        let function = &mut module.functions[inner];
        function.params.push(module.cx.pointer_type(AddrSpace::FUNCTION).into());
        function.attributes -=
            FunctionAttributes::NO_RETURN | FunctionAttributes::NO_MEMORY | FunctionAttributes::READ_ONLY;
        (checked[id], checked[inner]) = (Some(inner), Some(inner));
    }
    checked
}

/// Where kernels leave the number of the first trap.
enum Report {
    Nowhere,
    Binding(GlobalId),
    /// OpenCL has no bindings, so every kernel takes the buffer after its own parameters.
    LastParameter(Type),
}

impl Report {
    fn new(module: &mut Module, target: &Target, is_wanted: bool) -> Self {
        if !is_wanted {
            return Self::Nowhere;
        } else if target.is_vulkan() {
            return Self::Binding(module.globals.push(Global::new(TRAP_BUFFER, Type::I32, AddrSpace::STORAGE_BUFFER)));
        }
        let ty = module.cx.pointer_type(AddrSpace::GLOBAL);
        let kernels = module.functions.values_mut().filter(|function| function.entry_point.is_some());
        kernels.for_each(|kernel| kernel.params.push(Param { pointee: Some(Type::I32), ..ty.into() }));
        Self::LastParameter(ty)
    }

    fn buffer(&self, module: &Module, body: &mut Body, is_kernel: bool) -> Option<Value> {
        match *self {
            Self::Binding(id) if is_kernel => Some(module.global_address(id).into()),
            Self::LastParameter(ty) if is_kernel => Some(body.add_param(body.entry(), ty).into()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// It takes the status word from its caller.
    Inner,
    /// It has the status word as a variable.
    Outermost { buffer: Option<Value> },
}

/// Leads every trap to one block, which returns. Gives that block if it is reached.
fn lower_body(
    cx: &Context,
    body: &mut Body,
    result: Type,
    checked: &SecondaryMap<FuncId, Option<FuncId>>,
    role: Role,
) -> Option<Block> {
    let (exit, align) = (body.add_block([Type::I32]), cx.align(Type::I32));
    let given = matches!(role, Role::Inner).then(|| body.add_param(body.entry(), cx.pointer_type(AddrSpace::FUNCTION)));
    let mut b = Rewriter::new(cx, body);
    b.next_block();
    let zero = b.u32(0);
    let status = given.map(Value::from).unwrap_or_else(|| {
        let word = b.alloca(Type::I32, align);
        b.store(word, zero, align);
        word
    });
    while let Some(mut inst) = b.next_inst_in_any_block() {
        let rest = match inst.op {
            Op::Call(callee) if let Some(inner) = checked[callee] => {
                inst.op = Op::Call(inner);
                inst.args.push(status, &mut b.body.lists);
                b.push(inst);
                let (number, rest) = (b.load(Type::I32, status, align), b.body.add_block([]));
                let has_trapped = b.icmp(IntPredicate::Ne, number, zero);
                b.branch(has_trapped, (exit, &[number]), (rest, &[]));
                rest
            }
            Op::Trap => {
                let number = b.args(&inst);
                b.jump(exit, &number);
                b.body.add_block([])
            }
            _ => {
                b.push(inst);
                continue;
            }
        };
        b.start_block(rest);
    }
    let number = b.start_block(exit)[0];
    match role {
        Role::Inner => b.store(status, number, align),
        Role::Outermost { buffer } => buffer.into_iter().for_each(|buffer| report(&mut b, buffer, number)),
    }
    let returned = (result != Type::VOID).then(|| b.undef(result));
    b.ret(returned);
    body.sort_blocks();
    body.order.contains(&exit).then_some(exit)
}

/// Writes `number` to the buffer, unless an earlier trap has.
fn report(b: &mut Builder<'_>, buffer: Value, number: Value) {
    let exchange = Op::CmpXchg(Atomicity { ordering: Ordering::Relaxed, scope: SyncScope::Device }, Ordering::Relaxed);
    b.emit_aligned(
        exchange,
        b.cx.struct_type([Type::I32, Type::BOOL]),
        &[buffer, b.u32(0), number],
        b.cx.align(Type::I32),
    );
}
