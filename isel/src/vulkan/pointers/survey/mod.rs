//! The roots of a program, the flow of pointers between them, and every access.

mod far;
mod walk;

use super::address::Position;
use super::graph::{Graph, Node, Root};
use super::roots::{Class, Object};
use crate::Target;
use crate::vulkan::entries::Owners;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// What an access does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Load,
    Store,
    AtomicLoad,
    AtomicUpdate,
    /// Asks for the length of a buffer.
    Measure,
    /// Uses an image or a sampler as one of this type.
    Handle(Type),
}

impl Action {
    pub fn writes(self) -> bool {
        matches!(self, Self::Store | Self::AtomicUpdate)
    }

    /// The type of the handle, or `void` for an access to memory.
    pub fn handle(self) -> Type {
        if let Self::Handle(ty) = self { ty } else { Type::VOID }
    }

    pub fn is_transfer(self) -> bool {
        matches!(self, Self::Load | Self::Store)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Self::AtomicLoad | Self::AtomicUpdate)
    }
}

/// A pointer: the set of its roots, and what is known of its offset from the value that made that set.
#[derive(Clone, Copy)]
pub struct Place {
    pub node: Node,
    pub position: Position,
}

/// One use of memory.
pub struct Access {
    pub function: FuncId,
    pub site: Site,
    pub place: Place,
    pub action: Action,
    /// The type that is moved, as it lies in memory.
    pub ty: Type,
    pub align: Align,
    pub volatile: bool,
}

/// A root, as the input declares it.
pub struct Declared {
    pub root: Root,
    /// The node of its address.
    pub node: Node,
    pub object: Object,
    pub size: u64,
    pub align: Align,
}

/// The nodes of a function's parameters and result, where they hold addresses.
#[derive(Clone, Default)]
pub struct Signature {
    pub params: Vec<Option<Node>>,
    pub result: Option<Node>,
}

/// What the walk found, with the points-to sets solved.
#[derive(Default)]
pub struct Survey {
    pub graph: Graph,
    pub declared: Vec<Declared>,
    /// For each of `declared`, the first root of those that share its variable.
    pub leaders: SecondaryMap<Root, Option<Root>>,
    /// The leader of the mutable globals that something writes to. The others are constants in all but name.
    pub written_globals: Option<Root>,
    pub accesses: Vec<Access>,
    /// Each pointer that a parameter, a result or a `select` may get, with the node of that.
    pub flows: Vec<(Place, Node)>,
    pub signatures: SecondaryMap<FuncId, Signature>,
    pub owners: Owners,
    /// Whether any barrier or atomic instruction orders accesses to buffers.
    pub synchronizes_buffers: bool,
    /// The root of each global, and the node of its address.
    pub globals: FxHashMap<GlobalId, (Root, Node)>,
    registers: SecondaryMap<FuncId, FxHashMap<VReg, Place>>,
    constants: FxHashMap<Const, Place>,
    with_constants: EntitySet<FuncId>,
}

impl Survey {
    pub fn of(module: &Module, target: &Target, owners: &Owners) -> Result<Self> {
        let mut survey = walk::module(module, target, Self { owners: owners.clone(), ..Self::default() })?;
        survey.solve();
        Ok(survey)
    }

    fn solve(&mut self) {
        self.graph.solve();
        for access in self.accesses.iter().filter(|access| access.action.writes()) {
            let mut roots = self.graph.roots(access.place.node).iter().copied();
            if let Some(root) = roots.find(|&root| self.graph.class(root) == Some(Class::Mutable)) {
                self.graph.unite(*self.written_globals.get_or_insert(root), root);
            }
        }
        self.written_globals = self.written_globals.map(|root| self.graph.find(root));
        for declared in &self.declared {
            self.leaders[declared.root] = Some(self.graph.find(declared.root));
        }
    }

    /// Whether any operand of a function holds an address.
    pub fn has_addresses(&self, function: FuncId) -> bool {
        !self.registers[function].is_empty() || self.with_constants.contains(function)
    }

    /// The place that an operand of a function points to, unless it holds no address.
    #[inline]
    pub fn place(&self, function: FuncId, value: Value) -> Option<Place> {
        match value.kind() {
            ValueKind::VReg(vreg) => self.registers[function].get(&vreg).copied(),
            ValueKind::Const(constant) => self.constants.get(&constant).copied(),
            _ => None,
        }
    }
}
