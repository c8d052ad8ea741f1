//! Gathers roots into arenas, each of which becomes one variable, and gives every root its offset there.

use super::address::Encoding;
use super::graph::{Node, Root};
use super::layout::{Layout, Memory, Use, is_block};
use super::roots::{Class, Object};
use super::survey::{Access, Action, Declared, Survey};
use super::units;
use crate::Target;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv_mir::*;

/// The largest arena. It is far above what any device gives to an invocation or a workgroup.
const MAX_ARENA_BYTES: u64 = 1 << 28;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ArenaId(u32);
entity_impl!(ArenaId);

/// The arenas that an access may reach, in order.
pub type Targets = SmallVec<[ArenaId; 4]>;

/// How the variable of an arena is typed.
pub enum Form {
    /// Nothing accesses it, so it has no variable.
    Unused,
    /// As its accesses suggest.
    Inferred(Layout),
    /// As the input declares it, since other shader stages see the type.
    Declared(Type),
    /// As the image or sampler that each use wants.
    Handle,
}

/// Roots that share a variable.
pub struct Arena {
    /// The objects, each with its offset.
    pub members: Vec<(Object, u32)>,
    /// The class, unless the host supplies the one member.
    pub class: Option<Class>,
    pub space: AddrSpace,
    pub size: u32,
    pub tag: u32,
    pub form: Form,
    /// Whether this is an array of descriptors.
    pub is_array: bool,
    /// The only entry point that has it, if it is an argument.
    owner: Option<FuncId>,
}

impl Arena {
    /// The global that the host supplies.
    pub fn resource(&self) -> Option<GlobalId> {
        if let (None, Object::Global(global)) = (self.class, self.members[0].0) { Some(global) } else { None }
    }

    /// Whether each entry point has its own variable for this.
    pub fn is_per_entry(&self) -> bool {
        matches!(self.class, None | Some(Class::Mutable))
    }

    fn allows(&self, action: Action, is_handle: bool) -> bool {
        let read_only = self.class == Some(Class::Constant)
            || matches!(self.space, AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT | AddrSpace::INPUT);
        match action {
            Action::Handle => is_handle,
            Action::Measure => self.space == AddrSpace::STORAGE_BUFFER,
            _ => !(is_handle || (read_only && action.writes())),
        }
    }
}

/// All the arenas of a module.
pub struct Arenas {
    pub all: PrimaryMap<ArenaId, Arena>,
    /// The arena and offset of each root.
    pub homes: SecondaryMap<Root, (ArenaId, u32)>,
    pub encoding: Encoding,
}

impl Arenas {
    pub fn new(module: &Module, target: &Target, survey: &Survey) -> Result<Self> {
        let encoding = Encoding { offset_bits: 32, arena_bits: 0 };
        let mut arenas = Self { all: PrimaryMap::new(), homes: SecondaryMap::new(), encoding };
        let mut groups: PrimaryMap<ArenaId, Vec<&Declared>> = PrimaryMap::new();
        for declared in &survey.declared {
            let leader = survey.leaders[declared.root].filter(|&leader| leader != declared.root);
            let id = leader.map_or_else(|| groups.push(Vec::new()), |leader| arenas.homes[leader].0);
            groups[id].push(declared);
            arenas.homes[declared.root].0 = id;
        }
        groups.values().try_for_each(|group| arenas.add(module, survey, group))?;
        arenas.assign_tags(module, survey)?;
        arenas.choose_forms(module, target, survey)?;
        Ok(arenas)
    }

    fn add(&mut self, module: &Module, survey: &Survey, group: &[&Declared]) -> Result<()> {
        let leader = group[0];
        let class = match survey.graph.class(leader.root) {
            Some(Class::Mutable) if survey.written_globals != Some(leader.root) => Some(Class::Constant),
            class => class,
        };
        let (space, is_array, owner) = match (class, leader.object) {
            (None, Object::Global(id)) => {
                let Global { space, ty, .. } = module.globals[id];
                let is_array = matches!(module.cx.type_data(ty), TypeData::TargetArray { .. });
                (space, is_array && space != AddrSpace::WORKGROUP, survey.owners.globals[id])
            }
            (Some(Class::Workgroup), _) => (AddrSpace::WORKGROUP, false, None),
            (Some(Class::Mutable), _) => (AddrSpace::STORAGE_BUFFER, false, None),
            _ => (AddrSpace::PRIVATE, false, None),
        };
        let (offsets, size) = place_members(survey, group);
        if size > MAX_ARENA_BYTES {
            return Err(Error::limit(format!("a variable has {size} bytes, and the limit is {MAX_ARENA_BYTES}")));
        }
        let members = group.iter().zip(offsets).map(|(declared, offset)| {
            self.homes[declared.root].1 = offset as u32;
            (declared.object, offset as u32)
        });
        let form = if space == AddrSpace::CONSTANT { Form::Handle } else { Form::Unused };
        self.all.push(Arena {
            members: members.collect(),
            class,
            space,
            size: size as u32,
            tag: 0,
            form,
            is_array,
            owner,
        });
        Ok(())
    }

    /// Numbers the arenas from one. Those whose tags must fit in a pointer come first, for when it has only 32 bits.
    fn assign_tags(&mut self, module: &Module, survey: &Survey) -> Result<()> {
        let observed: FxHashSet<ArenaId> = survey.graph.observed().map(|root| self.homes[root].0).collect();
        let mut order: Vec<ArenaId> = self.all.keys().collect();
        order.sort_by_key(|id| !observed.contains(id));
        order.iter().zip(1..).for_each(|(&id, tag)| self.all[id].tag = tag);

        let bits_for = |count: usize| usize::BITS - count.leading_zeros();
        let spaces = [AddrSpace::FUNCTION, AddrSpace::GLOBAL, AddrSpace::CONSTANT, AddrSpace::WORKGROUP];
        let is_narrow = spaces.iter().any(|&space| module.cx.data_layout().pointer_bits(space) < 64);
        let offset_bits = if is_narrow { 32 - bits_for(observed.len()).max(1) } else { 32 };
        self.encoding = Encoding { offset_bits, arena_bits: bits_for(order.len()) };
        if observed.iter().any(|&id| self.all[id].size >= self.encoding.reach()) {
            let message = "the variables whose addresses are kept do not fit in 32-bit pointers";
            return Err(Error::limit(message).help("compile for a target with 64-bit pointers"));
        }
        Ok(())
    }

    fn choose_forms(&mut self, module: &Module, target: &Target, survey: &Survey) -> Result<()> {
        let cx = &module.cx;
        let mut uses: SecondaryMap<ArenaId, Vec<Use>> = SecondaryMap::new();
        let mut seen = FxHashSet::default();
        let mut escapes = FxHashSet::default();
        for access in &survey.accesses {
            let targets = self.targets(survey, access.function, access.place.node, access.action);
            if targets.is_empty() {
                check_not_foreign(module, survey, access)?;
            }
            for &id in targets.iter().filter(|_| access.action != Action::Handle) {
                let arena = &self.all[id];
                let is_own = matches!(arena.members[0].0, Object::Stack(function, _) if function == access.function);
                if !is_own || targets.len() > 1 {
                    escapes.insert(id);
                }
                // The offset of the root matters only to a pointer that was computed from that root alone.
                let start = survey.graph.roots(access.place.node).first().map_or(0, |&root| self.homes[root].1);
                let position = access.place.position.plus(start as i32).aligned(access.align);
                let atomic = access.action.is_atomic() && arena.space != AddrSpace::PRIVATE;
                if seen.insert((id, Use { position, ty: access.ty, atomic })) {
                    let mut units = units::of(cx, access.ty);
                    units.extend((access.action == Action::Measure).then_some((0, Type::VOID)));
                    uses[id].extend(units.iter().map(|&(at, ty)| Use {
                        position: position.plus(at as i32),
                        ty,
                        atomic,
                    }));
                }
            }
        }
        for (id, arena) in self.all.iter_mut().filter(|(id, _)| !uses[*id].is_empty()) {
            if !escapes.contains(&id) && arena.members.iter().all(|member| same_frame(member.0, arena.members[0].0)) {
                arena.space = AddrSpace::FUNCTION;
            }
            arena.form = form_of(module, target, arena, &uses[id])?;
        }
        Ok(())
    }

    /// The arenas that a function may reach through the pointers of a node.
    pub fn targets(&self, survey: &Survey, function: FuncId, node: Node, action: Action) -> Targets {
        // Functions that kernels share pass the pointers of all of them along, but each kernel gets back only its own.
        let entry = survey.owners.functions[function];
        let is_visible = |arena: &Arena| !arena.is_per_entry() || (entry.is_some() && arena.owner.or(entry) == entry);
        let is_possible = |arena: &Arena| arena.allows(action, matches!(arena.form, Form::Handle)) && is_visible(arena);
        let mut targets: Targets = self.of(survey, node).filter(|&id| is_possible(&self.all[id])).collect();
        targets.sort_unstable();
        targets
    }

    /// Every arena that the pointers of a node may point into.
    pub fn of(&self, survey: &Survey, node: Node) -> impl Iterator<Item = ArenaId> {
        survey.graph.roots(node).iter().filter(|root| root.is_object()).map(|&root| self.homes[root].0)
    }

    /// The tag of the pointers of a node, if they all have the same.
    pub fn known_tag(&self, survey: &Survey, node: Node) -> Option<u32> {
        match *survey.graph.roots(node) {
            [] => Some(0),
            [root] if root.is_object() => {
                let arena = &self.all[self.homes[root].0];
                (!arena.is_array).then_some(arena.tag)
            }
            _ => None,
        }
    }
}

fn same_frame(first: Object, second: Object) -> bool {
    matches!((first, second), (Object::Stack(first, _), Object::Stack(second, _)) if first == second)
}

/// The offset of each root, and the size of them all. Functions of the same height in the call graph never run at the
/// same time, so their frames share their room.
fn place_members(survey: &Survey, group: &[&Declared]) -> (Vec<u64>, u64) {
    if let [only] = group {
        return (vec![0], only.size);
    }
    let frame = |index: &usize| match group[*index].object {
        Object::Global(_) => None,
        Object::Stack(function, _) => Some((survey.owners.heights[function], function)),
    };
    let mut order: Vec<usize> = (0..group.len()).collect();
    order.sort_by_key(frame);
    let (mut offsets, mut size) = (vec![0; group.len()], 0);
    let mut level_starts = FxHashMap::default();
    for members in order.chunk_by(|first, second| frame(first) == frame(second)) {
        let mut end = *level_starts.entry(frame(&members[0]).map(|(height, _)| height)).or_insert(size);
        for &index in members {
            // Objects that start on a word are cheaper to copy, and even an empty one has an address of its own.
            offsets[index] = group[index].align.max(Align::of(4)).round_up(end);
            end = offsets[index].saturating_add(group[index].size.max(1));
        }
        size = size.max(end);
    }
    (offsets, size)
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

/// An access that can reach nothing is never run by a correct program, unless its pointer comes from elsewhere.
fn check_not_foreign(module: &Module, survey: &Survey, access: &Access) -> Result<()> {
    let roots = survey.graph.roots(access.place.node);
    match &module.bodies[access.function] {
        Some(body) if roots.contains(&Root::FOREIGN) && !roots.iter().any(|root| root.is_object()) => {
            let error = Error::unsupported("Vulkan cannot follow an address that comes from outside the module")
                .help("pass the memory to the kernel as a buffer of its own");
            Err(error.at_site(body, access.site).in_function(module, access.function))
        }
        _ => Ok(()),
    }
}
