//! Pointers that may leave the reach of a 32-bit offset, as when Rust keeps flags in their high bits.
//!
//! A pointer that is only followed must be back in its object by then, so the low bits of its offset are enough. The
//! others matter once the address is compared, kept or made an integer.

use cranelift_entity::EntitySet;
use spirv_mir::cfg::Groups;
use spirv_mir::*;

/// The results of `PtrAdd` that need all bits of their address.
pub fn far_pointers(cx: &Context, body: &Body) -> EntitySet<VReg> {
    let mut far = EntitySet::new();
    let moves = body.insts().filter(|inst| may_go_far(cx, body, inst));
    let moved: Vec<_> = moves.filter_map(|inst| inst.result.expand()).collect();
    if !moved.is_empty() {
        let shown = shown_addresses(body);
        far.extend(moved.into_iter().filter(|&pointer| shown.contains(pointer)));
    }
    far
}

fn may_go_far(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let is_wide = |(index, ty)| cx.bits(body.type_of(cx, index)) > 32 || cx.size(ty) > 1;
    matches!(inst.op, Op::PtrAdd(_))
        && !inst.flags.contains(Flags::IN_BOUNDS)
        && PtrAdd::new(body.args(inst)).terms().any(is_wide)
        && cx.size(cx.scalar(body.result_type(inst))) > 4
}

/// The registers that are used, themselves or through pointers made from them, as more than a way to memory.
fn shown_addresses(body: &Body) -> EntitySet<VReg> {
    let (mut shown, mut sources) = (Vec::new(), Vec::new());
    for BlockData { insts, terminator, .. } in body.order.iter().map(|&block| &body.blocks[block]) {
        for inst in insts.iter().filter(|inst| !inst.is_debug_record()) {
            let args = body.args(inst);
            match (inst.op, inst.result.expand()) {
                (Op::Load | Op::Spirv(_), _) => {}
                // Outside its object, this would be poison.
                (Op::PtrAdd(_), _) if inst.flags.contains(Flags::IN_BOUNDS) => {}
                (Op::PtrAdd(_) | Op::Bitcast | Op::AddrSpaceCast | Op::Freeze | Op::Select, Some(result)) => {
                    sources.extend(args.iter().map(|&arg| (result, arg)));
                }
                (Op::Store, _) => shown.push(args[1]),
                _ => shown.extend(args),
            }
        }
        shown.extend(terminator.value);
        for edge in &terminator.edges {
            sources.extend(body.blocks[edge.target].params.iter().copied().zip(body.edge_args(edge).iter().copied()));
        }
    }
    let sources = Groups::new(body.vregs.len(), sources);
    let mut found = EntitySet::new();
    while let Some(value) = shown.pop() {
        if let Some(register) = value.as_vreg().filter(|&register| found.insert(register)) {
            shown.extend(&sources[register]);
        }
    }
    found
}
