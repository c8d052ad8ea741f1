//! Restores SSA form after edges have changed, so that a definition runs before its uses but no longer dominates them.

use crate::cfg::DominatorTree;
use crate::*;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use std::collections::BTreeMap;

/// Where each register may be used.
pub struct Scopes {
    /// The dominators.
    pub dominators: DominatorTree,
    /// The block that defines each register.
    pub homes: SecondaryMap<VReg, PackedOption<Block>>,
}

impl Scopes {
    /// The scopes in a body as it is now.
    pub fn new(body: &Body) -> Self {
        let mut homes = SecondaryMap::new();
        homes.resize(body.vregs.len());
        for &block in &body.order {
            body.blocks[block].definitions().for_each(|vreg| homes[vreg] = block.into());
        }
        Self { dominators: DominatorTree::of(body), homes }
    }

    /// The register that `value` is, with its block, if `user` may not use it.
    #[inline]
    pub fn hidden(&self, value: Value, user: Block) -> Option<(VReg, Block)> {
        let (vreg, home) = value.as_vreg().and_then(|vreg| Some((vreg, self.homes[vreg].expand()?)))?;
        (home != user && !self.dominators.dominates(home, user)).then_some((vreg, home))
    }
}

/// The way from a register to the blocks that may not use it.
pub struct Route {
    /// The block that defines it.
    pub home: Block,
    /// Each such block, with the placeholder that it uses.
    pub users: Vec<(Block, Value)>,
    variable: Variable,
}

/// The registers whose uses wait for a definition.
pub struct Routes {
    /// The route of each.
    pub all: BTreeMap<VReg, Route>,
    variables: Variables,
    scopes: Scopes,
}

impl Routes {
    /// Puts a placeholder in each use that its definition does not dominate.
    pub fn find(cx: &Context, body: &mut Body, scopes: Scopes) -> Self {
        let (mut routes, mut variables) = (BTreeMap::new(), Variables::default());
        let mut blocks = std::mem::take(&mut body.blocks);
        for block in body.order.clone() {
            let mut route = |body: &mut Body, value: Value, is_weak: bool| {
                let (vreg, home) = scopes.hidden(value, block)?;
                let ty = body.vregs[vreg];
                if is_weak || !scopes.dominators.is_reachable(block) {
                    return Some(cx.undef(if is_weak { Type::I32 } else { ty }).into());
                }
                let route = routes.entry(vreg).or_insert_with(|| Route {
                    variable: variables.declare(ty),
                    home,
                    users: Vec::new(),
                });
                let user = (block, variables.read(body, route.variable, block));
                route.users.extend((route.users.last() != Some(&user)).then_some(user));
                Some(user.1)
            };
            let BlockData { insts, terminator, .. } = &mut blocks[block];
            let operands = insts.iter().map(|inst| (inst.args, inst.is_debug_record()));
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
        Self { all: routes, variables, scopes }
    }

    /// Passes each value along in block parameters.
    ///
    /// With `within_iteration`, the caller knows that no value has to go round a loop that holds its definition and its
    /// uses. That spares those loops a parameter for paths that are never taken.
    pub fn through_params(mut self, cx: &Context, body: &mut Body, within_iteration: bool) {
        for (vreg, Route { variable, home, users }) in self.all {
            if within_iteration {
                let above =
                    users.iter().fold(home, |above, &(user, _)| self.scopes.dominators.common_dominator(above, user));
                self.variables.write(variable, above, cx.undef(body.vregs[vreg]).into());
            }
            self.variables.write(variable, home, vreg.into());
        }
        self.variables.finish(cx, body);
    }

    /// Stores each value at the end of its block, and loads it at the start of its users, with these flags.
    pub fn through_memory(self, cx: &Context, body: &mut Body, flags: Flags, pointer_to: impl Fn(Type) -> Type) {
        let order = body.order.clone();
        let code: Vec<_> = order.iter().map(|&block| std::mem::take(&mut body.blocks[block].insts)).collect();
        let mut b = Builder::new(cx, body);
        let mut stores = Vec::new();
        for (vreg, Route { home, users, .. }) in self.all {
            let ty = b.ty(vreg.into());
            b.resume_block(order[0]);
            let slot = b.emit_aligned(Op::Alloca(ty), pointer_to(ty), &[], cx.align(ty));
            stores.push((home, slot, vreg));
            for (user, placeholder) in users {
                b.resume_block(user);
                b.with_flags(flags, |b| b.emit_as(placeholder.as_vreg(), Op::Load, &[slot]));
            }
        }
        order.into_iter().zip(code).for_each(|(block, insts)| b.body.blocks[block].insts.extend(insts));
        for (home, slot, vreg) in stores {
            b.resume_block(home);
            b.with_flags(flags, |b| b.store(slot, vreg.into(), Align::ONE));
        }
    }
}
