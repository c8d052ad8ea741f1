//! Collects the uses of each arena, and decides where its variable lives and how it is typed.

use super::address::Position;
use super::arenas::{Arena, ArenaId, Arenas, Form};
use super::graph::Root;
use super::layout::{Memory, Use, is_block};
use super::survey::{Access, Action, Survey};
use super::units;
use crate::Target;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use spirv_mir::*;

/// Gives a form to each arena that is accessed.
pub fn choose(module: &Module, target: &Target, survey: &Survey, arenas: &mut Arenas) -> Result<()> {
    let mut uses = Uses::default();
    for access in &survey.accesses {
        let targets = arenas.targets(survey, access.function, access.place.node, access.action);
        if targets.is_empty() {
            check_reachable(module, survey, arenas, access)?;
        } else if !matches!(access.action, Action::Handle(_)) {
            uses.add(&module.cx, arenas, access, &targets);
        }
    }
    for (id, arena) in arenas.all.iter_mut().filter(|(id, _)| !uses.units[*id].is_empty()) {
        if !uses.outside_frame.contains(id) && arena.members.iter().all(|(object, _)| object.frame() == frame(arena)) {
            arena.space = AddrSpace::FUNCTION;
        }
        arena.form = form_of(module, target, arena, &uses.units[id])?;
    }
    Ok(())
}

/// The function on whose stack the first member lies.
fn frame(arena: &Arena) -> Option<FuncId> {
    arena.members[0].0.frame()
}

#[derive(Default)]
struct Uses {
    units: SecondaryMap<ArenaId, Vec<Use>>,
    /// The accesses whose units are listed already.
    seen: FxHashSet<(ArenaId, Use)>,
    /// The arenas that some function other than that of their [`frame`] names.
    outside_frame: EntitySet<ArenaId>,
}

impl Uses {
    fn add(&mut self, cx: &Context, arenas: &Arenas, access: &Access, targets: &[ArenaId]) {
        // A function that switches on the tag serves many accesses, and knows only their alignment.
        let is_dispatched = targets.len() > 1 && access.action.is_transfer();
        let position = if is_dispatched { Position::UNKNOWN } else { arenas.position(access.place) };
        let position = position.aligned(access.align);
        for &id in targets {
            let arena = &arenas.all[id];
            if is_dispatched || frame(arena) != Some(access.function) {
                self.outside_frame.insert(id);
            }
            let whole =
                Use { position, ty: access.ty, atomic: access.action.is_atomic() && arena.space != AddrSpace::PRIVATE };
            if self.seen.insert((id, whole)) {
                let unit = |(at, ty): (u32, Type)| Use { position: position.plus(at as i32), ty, ..whole };
                self.units[id].extend(units::of(cx, access.ty).into_iter().map(unit));
                self.units[id].extend((access.action == Action::Measure).then_some(whole));
            }
        }
    }
}

fn form_of(module: &Module, target: &Target, arena: &Arena, uses: &[Use]) -> Result<Form> {
    let cx = &module.cx;
    let declared = arena.resource().map(|id| module.globals[id].ty);
    let size = match (arena.space, declared) {
        (AddrSpace::INPUT | AddrSpace::OUTPUT, Some(ty)) => return Ok(Form::Declared(ty)),
        (AddrSpace::STORAGE_BUFFER | AddrSpace::WORKGROUP, Some(_)) => None,
        (space, Some(ty)) if is_block(space) && arena.is_array => cx.member(ty, 0).map(|each| cx.size(each) as u32),
        _ => Some(arena.size),
    };
    Memory { cx, target, space: arena.space, size, uses }.layout().map(Form::Inferred)
}

/// A correct program never runs an access that can reach nothing, unless its pointer comes from the host or from
/// another kernel.
fn check_reachable(module: &Module, survey: &Survey, arenas: &Arenas, access: &Access) -> Result<()> {
    let (node, entry) = (access.place.node, survey.owners.functions[access.function]);
    let is_from_outside = survey.graph.roots(node).iter().any(|&root| root == Root::FOREIGN || root.is_object());
    match &module.bodies[access.function] {
        Some(body) if is_from_outside && !arenas.of(survey, node).any(|id| arenas.all[id].is_visible_to(entry)) => {
            let error = Error::unsupported("Vulkan cannot follow an address that comes from outside the kernel")
                .help("pass the memory to the kernel as a buffer of its own");
            Err(error.at_site(body, access.site).with_call_chain(module, access.function))
        }
        _ => Ok(()),
    }
}
