//! Restores SSA form where a definition no longer dominates a use.
//!
//! It still runs before that use, so the value is kept in a variable. Pointers and handles may not pass through block
//! parameters: they are computed again where they are used, from operands that may.

use super::emit::COPY;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;
use spirv_mir::cfg::{DominatorTree, Predecessors};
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
    let mut scopes = Scopes { dominators: DominatorTree::of(body), homes: SecondaryMap::new() };
    for &block in &body.order {
        body.blocks[block].definitions().for_each(|vreg| scopes.homes[vreg] = block.into());
    }
    recompute_pointers(cx, body, &mut scopes, needs.local_pointers);
    route_values(cx, body, &scopes, needs.is_reducible);
    passes::remove_copies(body, COPY);
    passes::remove_trivial_params(cx, body);
}

struct Scopes {
    dominators: DominatorTree,
    homes: SecondaryMap<VReg, PackedOption<Block>>,
}

impl Scopes {
    /// The register that `value` is, with its block, if `user` may not use it.
    #[inline]
    fn hidden(&self, value: Value, user: Block) -> Option<(VReg, Block)> {
        let (vreg, home) = value.as_vreg().and_then(|vreg| Some((vreg, self.homes[vreg].expand()?)))?;
        (home != user && !self.dominators.dominates(home, user)).then_some((vreg, home))
    }
}

fn is_debug_record(inst: &Inst) -> bool {
    matches!(inst.op, Op::DebugValue | Op::DebugDeclare)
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
            let args = rewriter.body.args(&inst).iter().filter(|_| !is_debug_record(&inst));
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

/// The way from a register to the blocks that may not use it.
struct Route {
    variable: Variable,
    home: Block,
    /// Each such block, with the placeholder that it uses.
    users: Vec<(Block, Value)>,
}

fn route_values(cx: &Context, body: &mut Body, scopes: &Scopes, is_reducible: bool) {
    let mut variables = Variables::default();
    let routes = find_routes(cx, body, scopes, &mut variables);
    if routes.is_empty() {
        return;
    }
    let predecessors = Predecessors::new(body);
    let widest_join = body.order.iter().map(|&block| predecessors.of(block).len()).max().unwrap_or(0);
    if routes.len().min(widest_join) > MAX_JOIN_WIDTH {
        return route_through_memory(cx, body, routes);
    }
    for (vreg, Route { variable, home, users }) in routes {
        // Otherwise the loops round it would carry its last value along, for paths that are never taken.
        if is_reducible {
            let above = users.iter().fold(home, |above, &(user, _)| scopes.dominators.common_dominator(above, user));
            variables.write(variable, above, cx.undef(body.vregs[vreg]).into());
        }
        variables.write(variable, home, vreg.into());
    }
    variables.finish(cx, body);
}

/// Puts a placeholder in each use that its definition does not dominate.
fn find_routes(cx: &Context, body: &mut Body, scopes: &Scopes, variables: &mut Variables) -> BTreeMap<VReg, Route> {
    let mut routes = BTreeMap::new();
    let mut blocks = std::mem::take(&mut body.blocks);
    for block in body.order.clone() {
        let mut route = |body: &mut Body, value: Value, is_weak: bool| {
            let (vreg, home) = scopes.hidden(value, block)?;
            let ty = body.vregs[vreg];
            if is_weak || !scopes.dominators.is_reachable(block) {
                return Some(cx.undef(if is_weak { Type::I32 } else { ty }).into());
            }
            let route = routes.entry(vreg).or_insert_with(|| Route { variable: variables.declare(ty), home, users: Vec::new() });
            let user = (block, variables.read(body, route.variable, block));
            route.users.extend((route.users.last() != Some(&user)).then_some(user));
            Some(user.1)
        };
        let BlockData { insts, terminator, .. } = &mut blocks[block];
        let operands = insts.iter().map(|inst| (inst.args, is_debug_record(inst)));
        for (mut list, is_weak) in operands.chain(terminator.edges.iter().map(|edge| (edge.args, false))) {
            for index in 0..list.len(&body.lists) {
                if let Some(routed) = route(body, list.as_slice(&body.lists)[index], is_weak) {
                    list.as_mut_slice(&mut body.lists)[index] = routed;
                }
            }
        }
        terminator.value = terminator.value.map(|value| route(body, value, false).unwrap_or(value));
    }
    body.blocks = blocks;
    routes
}

/// Stores each value at the end of its block, and loads it at the start of its users.
fn route_through_memory(cx: &Context, body: &mut Body, routes: BTreeMap<VReg, Route>) {
    let order = body.order.clone();
    let code: Vec<_> = order.iter().map(|&block| std::mem::take(&mut body.blocks[block].insts)).collect();
    let mut b = Builder::new(cx, body);
    let mut stores = Vec::new();
    for (vreg, Route { home, users, .. }) in routes {
        let ty = b.ty(vreg.into());
        b.resume_block(order[0]);
        let slot = b.emit(Op::Alloca(ty), cx.pointer_to(AddrSpace::FUNCTION, ty), &[]);
        stores.push((home, slot, vreg));
        for (user, placeholder) in users {
            b.resume_block(user);
            b.emit_as(placeholder.as_vreg(), Op::Load, &[slot]);
        }
    }
    order.into_iter().zip(code).for_each(|(block, insts)| b.body.blocks[block].insts.extend(insts));
    for (home, slot, vreg) in stores {
        b.resume_block(home);
        b.store(slot, vreg.into(), Align::ONE);
    }
}
