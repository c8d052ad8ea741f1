//! Restores SSA form where a definition no longer dominates a use.
//!
//! It still runs before that use, so the value is kept in a variable. Pointers and handles may not pass through block
//! parameters: they are computed again where they are used, from operands that may.

use super::emit::COPY;
use rustc_hash::FxHashMap;
use spirv_mir::cfg::Predecessors;
use spirv_mir::*;
use std::collections::BTreeMap;

/// With more values to route than this, and as many edges to one block, parameters could need a quadratic number of
/// arguments. The values then go through memory.
const MAX_JOIN_WIDTH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// Whether every loop has one entry, so that no value goes round a loop but through a parameter.
    pub is_reducible: bool,
    /// Whether each block must compute its own pointers. naga keeps values in variables once their construct has ended.
    pub local_pointers: bool,
}

pub(super) fn repair(cx: &Context, body: &mut Body, needs: Needs) {
    let mut scopes = Scopes::new(body);
    recompute_pointers(cx, body, &mut scopes, needs.local_pointers);
    let routes = Routes::find(cx, body, scopes);
    let has_wide_join = || {
        let predecessors = Predecessors::new(body);
        body.order.iter().any(|&block| predecessors.of(block).len() > MAX_JOIN_WIDTH)
    };
    if routes.all.len() > MAX_JOIN_WIDTH && has_wide_join() {
        routes.through_memory(cx, body, Flags::empty(), |ty| cx.pointer_to(AddrSpace::FUNCTION, ty));
    } else {
        routes.through_params(cx, body, needs.is_reducible);
    }
    passes::remove_copies(body, COPY);
    passes::remove_trivial_params(cx, body);
}

/// How to compute a pointer or handle: its instruction, then its decorations.
struct Recipe {
    sequence_number: usize,
    insts: Vec<Inst>,
}

fn find_recipes(cx: &Context, body: &Body) -> FxHashMap<Value, Recipe> {
    let mut recipes = FxHashMap::<Value, Recipe>::default();
    for (sequence_number, inst) in body.insts().enumerate() {
        let is_address =
            |&result: &VReg| cx.contents(body.vregs[result]).intersects(Contents::POINTER | Contents::OPAQUE);
        // The variables that hold handles never change.
        let is_repeatable = || inst.op.is_pure() || matches!(inst.op, Op::Load | Op::Spirv(spirv::Op::Load));
        if let Some(result) = inst.result.expand().filter(is_address).filter(|_| is_repeatable()) {
            recipes.insert(result.into(), Recipe { sequence_number, insts: vec![*inst] });
        } else if inst.op == spirv::Op::Decorate.into() {
            recipes.get_mut(&body.args(inst)[0]).into_iter().for_each(|recipe| recipe.insts.push(*inst));
        }
    }
    recipes
}

fn recompute_pointers(cx: &Context, body: &mut Body, scopes: &mut Scopes, in_each_block: bool) {
    let recipes = find_recipes(cx, body);
    if recipes.is_empty() {
        return;
    }
    // The operands of a recipe must stay as they are while the walk changes those of its instruction.
    let originals = body.lists.clone();
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(block) = rewriter.next_block() {
        let mut copies = FxHashMap::<Value, Value>::default();
        while let Some(mut inst) = rewriter.next_inst() {
            let is_missing = |value: &Value| {
                let is_elsewhere = || value.as_vreg().is_some_and(|vreg| scopes.homes[vreg] != block.into());
                (scopes.hidden(*value, block).is_some() || in_each_block && is_elsewhere())
                    && !copies.contains_key(value)
            };
            let args = rewriter.body.args(&inst).iter().filter(|_| !inst.is_debug_record());
            let (mut wanted, mut needed) = (args.copied().filter(is_missing).collect::<Args>(), BTreeMap::new());
            while let Some(value) = wanted.pop() {
                if let Some(recipe) = recipes.get(&value)
                    && needed.insert(recipe.sequence_number, (value, recipe)).is_none()
                {
                    wanted.extend(recipe.insts[0].args.as_slice(&originals).iter().copied().filter(is_missing));
                }
            }
            for (value, recipe) in needed.into_values() {
                let ty = rewriter.ty(value);
                let copy = rewriter.body.vregs.push(ty);
                scopes.homes[copy] = block.into();
                copies.insert(value, copy.into());
                for step in &recipe.insts {
                    let args: Args =
                        step.args.as_slice(&originals).iter().map(|arg| *copies.get(arg).unwrap_or(arg)).collect();
                    let args = rewriter.body.list(&args);
                    rewriter.push(Inst { args, result: step.result.map(|_| copy).into(), ..*step });
                }
            }
            if !copies.is_empty() {
                inst.args
                    .as_mut_slice(&mut rewriter.body.lists)
                    .iter_mut()
                    .for_each(|arg| *arg = *copies.get(arg).unwrap_or(arg));
            }
            rewriter.push(inst);
        }
    }
}
