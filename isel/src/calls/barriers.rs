//! Keeps an invocation that has trapped from leaving its workgroup waiting at a barrier.
//!
//! All invocations must reach the same barrier instruction, and one that has trapped cannot know which is next. So the
//! kernel becomes a loop round a single barrier:
//!
//! ```text
//! for (phase = 0, place = start; ; phase++) {
//!     run from place up to a barrier, a trap or a return, and set place;
//!     if (place is after a barrier) running[phase % 2] = phase;
//!     barrier;
//!     if (place is the end && running[phase % 2] != phase) return;
//! }
//! ```
//!
//! `running` is workgroup memory. A word of it is written again only after another barrier, when all have read it.
//! Whatever it holds at first, all read the same, and at worst go round once more together.

use super::funnel::{self, Stop};
use crate::Target;
use cranelift_entity::EntitySet;
use spirv::{MemorySemantics, Scope};
use spirv_mir::cfg::{CallGraph, Predecessors};
use spirv_mir::*;

/// Whether an instruction waits for the whole workgroup. The scope is the first operand of those that can.
fn awaits_workgroup(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let is_wide = |&scope: &Value| cx.as_u64(scope).is_none_or(|scope| scope <= Scope::Workgroup as u64);
    let has_scope = |desc: &spirv_mc::InstrDesc| {
        desc.operands.first().is_some_and(|first| first.kind == spirv_mc::OperandKind::IdScope)
    };
    inst.op.is_convergent()
        && inst.op.descriptor().is_some_and(has_scope)
        && body.args(inst).first().is_some_and(is_wide)
}

/// Leaves every barrier that a kernel among `trapping` runs in that kernel's own body.
pub(super) fn inline_into_kernels(module: &mut Module, workers: &Workers, trapping: &EntitySet<FuncId>) -> Result<()> {
    let graph = CallGraph::new(module);
    let waiting = graph.running(module, |body, inst| awaits_workgroup(&module.cx, body, inst));
    let kernels = trapping.iter().filter(|&id| module.functions[id].entry_point.is_some());
    let called = graph.with_callees(kernels.flat_map(|id| graph.callees(id)).copied());
    if called.iter().any(|id| waiting.contains(id)) {
        passes::inline(module, workers, |id, _| called.contains(id) && waiting.contains(id))?;
    }
    Ok(())
}

/// Rebuilds a kernel whose traps lead to `exit`, if others can reach a barrier while one invocation gets there.
pub(super) fn keep_attending(module: &mut Module, target: &Target, kernel: FuncId, exit: Block) -> Result<()> {
    let (cx, Some(original)) = (&module.cx, &module.bodies[kernel]) else { return Ok(()) };
    if !original.insts().any(|inst| awaits_workgroup(cx, original, inst)) {
        return Ok(());
    }
    let mut body = original.clone();
    let stops = funnel::cut(cx, &mut body, |body, inst| awaits_workgroup(cx, body, inst));
    if !contested(&body, &stops, exit) {
        return Ok(());
    }
    if let Some(stop) = stops.iter().find(|stop| stop.inst.op != spirv::Op::ControlBarrier.into()) {
        let error =
            Error::unsupported("a trap would leave the workgroup waiting, and only barriers can be attended after one");
        return Err(error.at_inst(cx, &body, &stop.inst).help("remove the trap or the collective operation"));
    }
    let name = format!("{}.running", module.functions[kernel].name);
    let running = module.globals.push(Global::new(name, cx.array_type(Type::I32, 2), AddrSpace::WORKGROUP));
    // Intel's OpenCL driver for CPUs keeps one copy of a value across a barrier unless it is computed from an id or read
    // from memory, even where branches made it differ. On Vulkan, the variables are promoted again.
    let flags = if target.is_vulkan() { Flags::empty() } else { Flags::VOLATILE };
    build_loop(cx, &mut body, &stops, module.global_address(running).into(), flags);
    module.bodies[kernel] = Some(body);
    Ok(())
}

/// Whether, from the start or from a barrier, both `exit` and another barrier can come next.
fn contested(body: &Body, stops: &[Stop], exit: Block) -> bool {
    let predecessors = Predecessors::new(body);
    let mut starts = EntitySet::new();
    starts.extend(stops.iter().map(|stop| stop.after).chain([body.entry()]));
    let leading_to = |mut pending: Vec<Block>| {
        let mut found = EntitySet::new();
        while let Some(block) = pending.pop() {
            if found.insert(block) && !starts.contains(block) {
                pending.extend(predecessors.of(block).iter().map(|incoming| incoming.block));
            }
        }
        found
    };
    let (to_trap, to_barrier) = (leading_to(vec![exit]), leading_to(stops.iter().map(|stop| stop.before).collect()));
    starts.iter().any(|start| to_trap.contains(start) && to_barrier.contains(start))
}

fn build_loop(cx: &Context, body: &mut Body, stops: &[Stop], running: Value, flags: Flags) {
    body.hoist_variables();
    let entry = body.entry();
    let returning = body.returning_blocks();
    let is_variable = |inst: &mut Inst| matches!(inst.op, Op::Alloca(_)) && inst.args.is_empty();
    let variables = body.blocks[entry].insts.extract_if(.., is_variable).collect();
    let params = std::mem::take(&mut body.blocks[entry].params);
    let new_entry = body.blocks.push(BlockData { params, insts: variables, ..BlockData::default() });
    let [header, meeting] = [(); 2].map(|()| body.add_block([Type::I32]));
    let [ended, leave] = [(); 2].map(|()| body.add_block([]));
    body.order.insert(0, new_entry);

    let mut b = Builder::new(cx, body);
    // The places are the start, the code after each barrier, and the end.
    let (start, end) = (b.u32(0), b.u32(stops.len() as u32 + 1));
    for block in returning {
        b.resume_block(block);
        b.jump(ended, &[]);
    }
    for (stop, place) in stops.iter().zip(1..) {
        b.resume_block(stop.before);
        b.jump(meeting, &[b.u32(place)]);
    }
    b.resume_block(new_entry);
    let align = cx.align(Type::I32);
    let place_variable = b.alloca(Type::I32, align);
    let set_place = |b: &mut Builder<'_>, place| b.with_flags(flags, |b| b.store(place_variable, place, align));
    let get_place = |b: &mut Builder<'_>| b.with_flags(flags, |b| b.load(Type::I32, place_variable, align));
    set_place(&mut b, start);
    b.jump(header, &[b.u32(0)]);
    let (phase, place) = (b.start_block(header)[0], get_place(&mut b));
    funnel::resume_at(&mut b, place, [entry].into_iter().chain(stops.iter().map(|stop| stop.after)).chain([ended]));
    b.start_block(ended);
    b.jump(meeting, &[end]);

    let place = b.start_block(meeting)[0];
    set_place(&mut b, place);
    let has_ended = |b: &mut Builder<'_>| {
        let place = get_place(b);
        b.icmp(IntPredicate::Eq, place, end)
    };
    let all_have_ended = meet(&mut b, stops, running, phase, has_ended);
    let next_phase = b.add(phase, b.u32(1));
    b.branch(all_have_ended, (leave, &[]), (header, &[next_phase]));
    b.start_block(leave);
    b.ret(None);
    funnel::live_values(cx, body).through_memory(cx, body, flags, |_| cx.pointer_type(AddrSpace::FUNCTION));
}

/// Waits at the barrier, and gives whether all invocations have ended.
fn meet(
    b: &mut Builder<'_>,
    stops: &[Stop],
    running: Value,
    phase: Value,
    has_ended: impl Fn(&mut Builder<'_>) -> Value,
) -> Value {
    let (atomicity, align) =
        (Atomicity { ordering: Ordering::Relaxed, scope: SyncScope::Workgroup }, b.cx.align(Type::I32));
    let parity = b.and(phase, b.u32(1));
    let word = b.ptr_add(running, 0, &[(parity, Type::I32)]);
    let is_done = has_ended(b);
    let goes_on = b.not(is_done);
    b.if_then(goes_on, |b| _ = b.emit_aligned(Op::AtomicStore(atomicity), Type::VOID, &[word, phase], align));
    let operands = strongest_operands(b, stops);
    b.emit(spirv::Op::ControlBarrier, Type::VOID, &operands);
    let ask = |b: &mut Builder<'_>| {
        let last_running = b.emit_aligned(Op::AtomicLoad(atomicity), Type::I32, &[word], align);
        [b.icmp(IntPredicate::Ne, last_running, phase)]
    };
    let is_done = has_ended(b);
    b.if_else(is_done, ask, |b| [b.zero(Type::BOOL)])[0]
}

/// The operands of a barrier that does all that these do, and orders workgroup memory.
fn strongest_operands(b: &Builder<'_>, stops: &[Stop]) -> [Value; 3] {
    let any_memory =
        MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY | MemorySemantics::IMAGE_MEMORY;
    let orderings = MemorySemantics::ACQUIRE | MemorySemantics::RELEASE | MemorySemantics::ACQUIRE_RELEASE;
    let (mut scope, mut semantics) = (Scope::Workgroup as u32, MemorySemantics::WORKGROUP_MEMORY);
    for stop in stops {
        let operand = |index: usize| Some(b.cx.as_u64(*b.body.args(&stop.inst).get(index)?)? as u32);
        scope = scope.min(operand(1).unwrap_or(Scope::Device as u32));
        semantics |= operand(2)
            .map_or(any_memory | MemorySemantics::SEQUENTIALLY_CONSISTENT, MemorySemantics::from_bits_truncate);
    }
    semantics -= orderings;
    semantics.set(MemorySemantics::ACQUIRE_RELEASE, !semantics.contains(MemorySemantics::SEQUENTIALLY_CONSISTENT));
    [Scope::Workgroup as u32, scope, semantics.bits()].map(|operand| b.u32(operand))
}
