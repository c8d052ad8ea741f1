//! Finds the address space of every flat pointer.
//!
//! Registers, function results and variables are the nodes of one graph, with an edge wherever a pointer is handed on.
//! Spaces spread along the edges from where pointers are made, and two different ones meet as `Generic`. A node changes
//! at most twice, so this is linear.
//!
//! A generic pointer cannot reach constant memory. So constant data counts as global at first, and moves to constant
//! memory only if nothing that is connected to it, in either direction, needs more than to read it.

use super::flat::is_flat;
use super::variables::{homes, named_in_initializers};
use crate::Target;
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap, entity_impl};
use spirv::OpenclStd100Op;
use spirv_mir::cfg::{Groups, Reach};
use spirv_mir::{
    AddrSpace, Body, ConstData, FuncId, Function, GlobalId, Inst, Linkage, Module, Op, ParamAttributes, VReg, Value,
};

/// Something that holds a flat pointer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Node(u32);
entity_impl!(Node);

/// What an instruction needs of a flat pointer operand.
pub(super) enum Need {
    /// That it be in the same space as this node.
    SpaceOf(Node),
    /// That it be `Generic`.
    Generic,
    /// Any space but constant memory.
    Writable,
    /// Any space.
    Nothing,
}

/// The numbering of the nodes: the variables, and then for each function its result, parameters and registers.
pub(super) struct Nodes {
    first_of: SecondaryMap<FuncId, usize>,
    count: usize,
}

impl Nodes {
    fn new(module: &Module) -> Self {
        let mut nodes = Self { first_of: SecondaryMap::new(), count: module.globals.len() };
        for (id, function) in module.functions.iter() {
            nodes.first_of[id] = nodes.count;
            nodes.count += 1 + function.params.len() + module.bodies[id].as_ref().map_or(0, |body| body.vregs.len());
        }
        nodes
    }

    pub fn global(&self, id: GlobalId) -> Node {
        Node::new(id.index())
    }

    pub fn result(&self, id: FuncId) -> Node {
        Node::new(self.first_of[id])
    }

    pub fn param(&self, id: FuncId, index: usize) -> Node {
        Node::new(self.first_of[id] + 1 + index)
    }

    pub fn register(&self, module: &Module, id: FuncId, vreg: VReg) -> Node {
        self.param(id, module.functions[id].params.len() + vreg.index())
    }

    /// What an instruction of function `id` needs of its operand at `index`.
    pub fn need(&self, module: &Module, id: FuncId, body: &Body, inst: &Inst, index: usize) -> Need {
        use Op::*;
        let result = inst.result.expand();
        match inst.op {
            // A comparison's node stands for the space in which its operands meet.
            ICmp(_) | PtrAdd(_) | PtrMask | Select | Freeze | Bitcast => {
                let is_single = |result: &VReg| module.cx.lanes(body.vregs[*result]).is_none();
                result
                    .filter(is_single)
                    .map_or(Need::Generic, |result| Need::SpaceOf(self.register(module, id, result)))
            }
            Call(callee) => match module.functions[callee].params.get(index) {
                Some(param) if param.attributes.contains(ParamAttributes::BY_VALUE) => Need::Nothing,
                Some(_) => Need::SpaceOf(self.param(callee, index)),
                None => Need::Generic,
            },
            Load | MaskedLoad | ExpandLoad | DebugValue | DebugDeclare | LifetimeStart | LifetimeEnd => Need::Nothing,
            MemCopy | MemMove if index == 1 => Need::Nothing,
            OpenCl(OpenclStd100Op::printf) => Need::Nothing,
            AddrSpaceCast if module.cx.space(body.result_type(inst)) == Some(AddrSpace::CONSTANT) => Need::Nothing,
            Store | AtomicStore(_) | AtomicRmw(..) | CmpXchg(..) if index > 0 => Need::Generic,
            PtrToInt | Insert | InsertLane | Construct | CallIndirect(_) => Need::Generic,
            _ => Need::Writable,
        }
    }
}

/// The space of every node.
pub(super) struct Spaces {
    pub nodes: Nodes,
    spaces: SecondaryMap<Node, Option<AddrSpace>>,
}

impl Spaces {
    /// A pointer that is only ever null or undefined may be in any.
    pub fn of(&self, node: Node) -> AddrSpace {
        self.spaces[node].unwrap_or(AddrSpace::GENERIC)
    }
}

struct Graph<'a> {
    module: &'a Module,
    nodes: Nodes,
    edges: Vec<(Node, Node)>,
    /// The nodes that may hold a pointer into a space, whatever else they are given.
    sources: Vec<(Node, AddrSpace)>,
    /// The nodes that cannot point to constant memory, besides the sources of other spaces.
    not_constant: Vec<Node>,
}

pub(super) fn infer(module: &Module, target: &Target, reach: &Reach) -> Spaces {
    let (edges, sources, not_constant) = (Vec::new(), Vec::new(), Vec::new());
    let mut graph = Graph { module, nodes: Nodes::new(module), edges, sources, not_constant };
    graph.add_variables(target, reach);
    for (id, function) in module.functions.iter() {
        graph.add_signature(target, id, function, reach.address_taken.contains(id));
    }
    module.definitions().for_each(|(id, body)| graph.add_body(id, body));
    graph.solve()
}

impl Graph<'_> {
    fn add_variables(&mut self, target: &Target, reach: &Reach) {
        let module = self.module;
        self.not_constant.extend(named_in_initializers(module, reach).iter().map(|id| self.nodes.global(id)));
        self.sources.extend(homes(module, target, reach).into_iter().map(|(id, space)| (self.nodes.global(id), space)));
    }

    fn add_signature(&mut self, target: &Target, id: FuncId, function: &Function, is_address_taken: bool) {
        let is_defined = self.module.bodies[id].is_some();
        // Other modules for SPIR take space 0 for the stack.
        let from_elsewhere = if target.host_input { AddrSpace::GENERIC } else { AddrSpace::FUNCTION };
        let at_interface = match function.linkage {
            _ if is_address_taken => Some(AddrSpace::GENERIC),
            Linkage::External | Linkage::LinkOnce if is_defined || target.host_input => Some(from_elsewhere),
            _ => None,
        };
        for (index, param) in function.params.iter().enumerate() {
            let node = self.nodes.param(id, index);
            // No edge leads to these: a `byval` argument is copied, and nothing calls an entry point.
            let fixed = match param.attributes.contains(ParamAttributes::BY_VALUE) {
                true => Some(AddrSpace::FUNCTION),
                false => function.entry_point.as_ref().map(|_| AddrSpace::GLOBAL),
            };
            self.sources.extend(fixed.or(at_interface).map(|space| (node, space)));
        }
        let returned = if is_defined { at_interface } else { Some(from_elsewhere) };
        self.sources.extend(returned.map(|space| (self.nodes.result(id), space)));
    }

    fn add_body(&mut self, id: FuncId, body: &Body) {
        let module = self.module;
        for (index, &param) in body.params().iter().enumerate() {
            self.edges.push((self.nodes.param(id, index), self.nodes.register(module, id, param)));
        }
        for &block in &body.order {
            for inst in &body.blocks[block].insts {
                self.add_result(id, body, inst);
                for (index, &arg) in body.args(inst).iter().enumerate() {
                    self.add_use(id, body, arg, |nodes| nodes.need(module, id, body, inst, index));
                }
            }
            let terminator = &body.blocks[block].terminator;
            for edge in &terminator.edges {
                for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                    self.add_use(id, body, arg, |nodes| Need::SpaceOf(nodes.register(module, id, param)));
                }
            }
            if let Some(returned) = terminator.value {
                self.add_use(id, body, returned, |nodes| Need::SpaceOf(nodes.result(id)));
            }
        }
    }

    fn add_result(&mut self, id: FuncId, body: &Body, inst: &Inst) {
        let cx = &self.module.cx;
        let Some(result) = inst.result.expand().filter(|&result| is_flat(cx, body.vregs[result])) else { return };
        let node = self.nodes.register(self.module, id, result);
        let operand_space = || cx.space(body.type_of(cx, body.args(inst)[0]));
        let space = match inst.op {
            Op::Call(callee) => return self.edges.push((self.nodes.result(callee), node)),
            // This is how a number is kept in a pointer, and only a generic one has room for all its bits.
            Op::PtrAdd(_) if cx.is_zero(body.args(inst)[0]) => AddrSpace::GENERIC,
            Op::PtrAdd(_) | Op::PtrMask | Op::Select | Op::Freeze => return,
            Op::Bitcast if operand_space().is_some() => return,
            Op::AddrSpaceCast => operand_space().unwrap_or(AddrSpace::GENERIC),
            Op::Alloca(_) | Op::StackSave | Op::Spirv(_) => AddrSpace::FUNCTION,
            _ => AddrSpace::GENERIC,
        };
        self.sources.push((node, space));
    }

    fn add_use(&mut self, id: FuncId, body: &Body, value: Value, need: impl FnOnce(&Nodes) -> Need) {
        let cx = &self.module.cx;
        if !is_flat(cx, body.type_of(cx, value)) {
            return;
        }
        let node = match (value.as_vreg(), cx.data_of(value)) {
            (Some(vreg), _) => Some(self.nodes.register(self.module, id, vreg)),
            (_, Some(&ConstData::Global(global))) => Some(self.nodes.global(global)),
            (_, Some(ConstData::Null | ConstData::Undef)) => return,
            _ => None,
        };
        match (need(&self.nodes), node) {
            (Need::SpaceOf(user), Some(node)) => self.edges.push((node, user)),
            (Need::SpaceOf(user), None) => self.sources.push((user, AddrSpace::GENERIC)),
            (Need::Generic | Need::Writable, node) => self.not_constant.extend(node),
            (Need::Nothing, _) => {}
        }
    }

    fn solve(self) -> Spaces {
        let is_constant_data =
            |node: Node, space| node.index() < self.module.globals.len() && space == AddrSpace::CONSTANT;
        let as_global =
            |&(node, space): &_| (node, if is_constant_data(node, space) { AddrSpace::GLOBAL } else { space });
        let mut spaces = self.spread(self.sources.iter().map(as_global).collect());

        let mut pending = self.not_constant.clone();
        pending.extend(
            self.sources.iter().filter(|&&(node, space)| !is_constant_data(node, space)).map(|&(node, _)| node),
        );
        pending.extend(self.edges.iter().map(|&(from, _)| from).filter(|&from| spaces[from].is_none()));
        let neighbours =
            Groups::new(self.nodes.count, self.edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]));
        let mut stays = EntitySet::with_capacity(self.nodes.count);
        while let Some(node) = pending.pop() {
            if stays.insert(node) {
                pending.extend(&neighbours[node]);
            }
        }
        for (_, space) in spaces.iter_mut().filter(|&(node, _)| !stays.contains(node)) {
            *space = space.map(|_| AddrSpace::CONSTANT);
        }
        Spaces { nodes: self.nodes, spaces }
    }

    fn spread(&self, mut pending: Vec<(Node, AddrSpace)>) -> SecondaryMap<Node, Option<AddrSpace>> {
        let users = Groups::new(self.nodes.count, self.edges.iter().copied());
        let mut spaces = SecondaryMap::<Node, Option<AddrSpace>>::new();
        while let Some((node, space)) = pending.pop() {
            let met = if spaces[node].is_none_or(|known| known == space) { space } else { AddrSpace::GENERIC };
            if spaces[node].replace(met) != Some(met) {
                pending.extend(users[node].iter().map(|&user| (user, met)));
            }
        }
        spaces
    }
}
