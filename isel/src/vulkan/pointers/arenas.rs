//! Gathers roots into arenas, each of which becomes one variable, and gives every root its offset there.

use super::address::{Encoding, Position};
use super::graph::{Node, Root};
use super::layout::Layout;
use super::roots::{Class, HandleKind, Object};
use super::survey::{Action, Declared, Place, Survey};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv_mir::*;

/// The largest arena. It is far above what any device gives to an invocation or a workgroup.
const MAX_ARENA_BYTES: u64 = 1 << 28;
/// Loads and stores that may reach more arenas than this all switch over the same resources, and so share their code.
const MAX_OWN_TARGETS: usize = 8;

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
    Handle(HandleKind),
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

    /// Functions that kernels share pass the pointers of all of them along, but each kernel gets back only its own.
    pub fn is_visible_to(&self, entry: Option<FuncId>) -> bool {
        !self.is_per_entry() || (entry.is_some() && self.owner.or(entry) == entry)
    }

    fn allows(&self, action: Action, handles: &FxHashMap<Type, HandleKind>) -> bool {
        let read_only = self.class == Some(Class::Constant)
            || matches!(self.space, AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT | AddrSpace::INPUT);
        match (action, &self.form) {
            (Action::Handle(ty), Form::Handle(kind)) => handles.get(&ty) == Some(kind),
            (Action::Handle(_), _) | (_, Form::Handle(_)) => false,
            (Action::Measure, _) => self.space == AddrSpace::STORAGE_BUFFER,
            _ => !(read_only && action.writes()),
        }
    }
}

/// All the arenas of a module.
#[derive(Default)]
pub struct Arenas {
    pub all: PrimaryMap<ArenaId, Arena>,
    /// The arena and offset of each root.
    pub homes: SecondaryMap<Root, (ArenaId, u32)>,
    pub encoding: Encoding,
    origins: SecondaryMap<Node, Option<Position>>,
    crowd: Vec<ArenaId>,
    /// The kind of each type of handle that is used.
    handles: FxHashMap<Type, HandleKind>,
}

impl Arenas {
    pub fn new(module: &Module, survey: &Survey) -> Result<Self> {
        let mut arenas = Self::default();
        let mut groups: PrimaryMap<ArenaId, Vec<&Declared>> = PrimaryMap::new();
        for declared in &survey.declared {
            let leader = survey.leaders[declared.root].filter(|&leader| leader != declared.root);
            let id = leader.map_or_else(|| groups.push(Vec::new()), |leader| arenas.homes[leader].0);
            groups[id].push(declared);
            arenas.homes[declared.root].0 = id;
        }
        groups.values().try_for_each(|group| arenas.add(module, survey, group))?;
        arenas.assign_tags(module, survey)?;
        arenas.find_origins(survey);
        arenas.crowd = arenas.find_crowd(survey);
        let handles = survey.accesses.iter().map(|access| access.action.handle()).filter(|&ty| ty != Type::VOID);
        arenas.handles = handles.map(|ty| (ty, HandleKind::of(&module.cx, ty))).collect();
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
        let form = match leader.object {
            Object::Global(id) if space == AddrSpace::CONSTANT => {
                Form::Handle(HandleKind::of(&module.cx, module.globals[id].ty))
            }
            _ => Form::Unused,
        };
        let (members, size) = (members.collect(), size as u32);
        self.all.push(Arena { members, class, space, size, tag: 0, form, is_array, owner });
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

    /// The resources among which some load or store has to choose from many.
    fn find_crowd(&self, survey: &Survey) -> Vec<ArenaId> {
        let nodes = survey.accesses.iter().map(|access| access.place.node);
        let crowded: FxHashSet<Node> = nodes.filter(|&node| self.of(survey, node).count() > MAX_OWN_TARGETS).collect();
        let members: FxHashSet<ArenaId> = crowded.into_iter().flat_map(|node| self.of(survey, node)).collect();
        self.all.iter().filter(|(id, arena)| arena.class.is_none() && members.contains(id)).map(|(id, _)| id).collect()
    }

    /// The arenas that a function may reach through the pointers of a node.
    pub fn targets(&self, survey: &Survey, function: FuncId, node: Node, action: Action) -> Targets {
        let mut targets: Targets = self.of(survey, node).collect();
        if targets.len() > MAX_OWN_TARGETS && action.is_transfer() {
            targets.extend_from_slice(&self.crowd);
        }
        let entry = survey.owners.functions[function];
        targets.retain(|&mut id| self.all[id].is_visible_to(entry) && self.all[id].allows(action, &self.handles));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// What is known of the byte offset of a pointer in its arena.
    pub fn position(&self, place: Place) -> Position {
        place.position.after(self.origin(place.node))
    }

    /// The same for the value that a node was made for.
    pub fn origin(&self, node: Node) -> Position {
        self.origins[node].unwrap_or(Position::START)
    }

    /// Finds what all the pointers that reach each parameter or `select` have in common. A step can only shrink to one
    /// of its divisors, so each node changes at most 32 times.
    fn find_origins(&mut self, survey: &Survey) {
        let mut flows: SecondaryMap<Node, SmallVec<[(Position, Node); 2]>> = SecondaryMap::new();
        let start = |declared: &Declared| (Position::START.plus(self.homes[declared.root].1 as i32), declared.node);
        let mut pending: Vec<(Position, Node)> = survey.declared.iter().map(start).collect();
        for &(Place { node, position }, to) in &survey.flows {
            if position.step == 1 { pending.push((Position::UNKNOWN, to)) } else { flows[node].push((position, to)) }
        }
        while let Some((position, node)) = pending.pop() {
            let common = position.meet(self.origins[node].unwrap_or(position));
            if self.origins[node].replace(common) != Some(common) {
                pending.extend(flows[node].iter().map(|&(moved, to)| (moved.after(common), to)));
            }
        }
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

/// The offset of each root, and the size of them all. Functions of the same height in the call graph never run at the
/// same time, so their frames share their room.
fn place_members(survey: &Survey, group: &[&Declared]) -> (Vec<u64>, u64) {
    if let [only] = group {
        return (vec![0], only.size);
    }
    let frame =
        |index: &usize| group[*index].object.frame().map(|function| (survey.owners.heights[function], function));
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
