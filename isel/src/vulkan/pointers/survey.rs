//! The one walk that finds the roots, the flow of pointers between them, and every access.

use super::address::{Position, in_memory, may_go_far};
use super::atomics::Atomic;
use super::graph::{Graph, Node, Root, Rule};
use super::roots::{Class, Object, class_of, holds_address, is_address, is_handle};
use crate::Target;
use crate::vulkan::entries::Owners;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{MemorySemantics, Op as Spirv};
use spirv_mir::*;

/// The largest value that is loaded or stored as a whole, or that holds pointers. It is taken apart member by member.
const MAX_VALUE_BYTES: u64 = 1 << 18;

/// What an access does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Load,
    Store,
    AtomicLoad,
    AtomicUpdate,
    /// Asks for the length of a buffer.
    Measure,
    /// Uses an image or a sampler.
    Handle,
}

impl Action {
    pub fn writes(self) -> bool {
        matches!(self, Self::Store | Self::AtomicUpdate)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Self::AtomicLoad | Self::AtomicUpdate)
    }
}

/// A pointer: the set of its roots, and what is known of its offset from the root.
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
pub struct Survey {
    pub graph: Graph,
    pub declared: Vec<Declared>,
    /// For each of `declared`, the first root of those that share its variable.
    pub leaders: SecondaryMap<Root, Option<Root>>,
    /// The leader of the mutable globals that something writes to. The others are constants in all but name.
    pub written_globals: Option<Root>,
    pub accesses: Vec<Access>,
    pub signatures: SecondaryMap<FuncId, Signature>,
    pub owners: Owners,
    /// Whether any barrier orders accesses to buffers.
    pub has_buffer_barrier: bool,
    pub globals: FxHashMap<GlobalId, Root>,
    registers: SecondaryMap<FuncId, FxHashMap<VReg, Place>>,
    constants: FxHashMap<Const, Place>,
    with_constants: EntitySet<FuncId>,
}

impl Survey {
    pub fn of(module: &Module, target: &Target, owners: &Owners) -> Result<Self> {
        let survey = Self {
            graph: Graph::new(),
            declared: Vec::new(),
            leaders: SecondaryMap::new(),
            written_globals: None,
            accesses: Vec::new(),
            signatures: SecondaryMap::new(),
            owners: owners.clone(),
            has_buffer_barrier: false,
            globals: FxHashMap::default(),
            registers: SecondaryMap::new(),
            constants: FxHashMap::default(),
            with_constants: EntitySet::new(),
        };
        let mut walk = Walk { module, cx: &module.cx, target, survey, unread: Vec::new() };
        module.definitions().for_each(|(id, _)| walk.signature(id));
        for (id, body) in module.definitions() {
            walk.function(id, body).map_err(|error| error.in_function(module, id))?;
        }
        while let Some((root, initializer)) = walk.unread.pop() {
            walk.insert_mentioned(walk.survey.graph.contents(root), initializer, &mut FxHashSet::default());
        }
        walk.survey.solve();
        Ok(walk.survey)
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

struct Walk<'a> {
    module: &'a Module,
    cx: &'a Context,
    target: &'a Target,
    survey: Survey,
    /// Initializers that are yet to be searched for addresses.
    unread: Vec<(Root, Const)>,
}

impl Walk<'_> {
    fn signature(&mut self, id: FuncId) {
        let (function, graph) = (&self.module.functions[id], &mut self.survey.graph);
        let mut node_for = |ty| holds_address(self.cx, ty).then(|| graph.add_node());
        let params: Vec<_> = function.param_types().map(&mut node_for).collect();
        let result = node_for(function.result.ty);
        if function.linkage != Linkage::Internal {
            params.iter().flatten().for_each(|&node| graph.insert(node, Root::FOREIGN));
        }
        self.survey.signatures[id] = Signature { params, result };
    }

    fn function(&mut self, id: FuncId, body: &Body) -> Result<()> {
        for (index, &param) in body.params().iter().enumerate() {
            if let Some(node) = self.survey.signatures[id].params[index] {
                self.survey.registers[id].insert(param, Place { node, position: Position::UNKNOWN });
            }
        }
        for &param in body.order[1..].iter().flat_map(|&block| &body.blocks[block].params) {
            if holds_address(self.cx, body.vregs[param]) {
                self.define(id, body, param)?;
            }
        }
        for &block in &body.order {
            let BlockData { insts, terminator, .. } = &body.blocks[block];
            for inst in insts {
                self.instruction(id, body, inst).map_err(|error| error.at_inst(self.cx, body, inst))?;
            }
            self.terminator(id, body, terminator);
        }
        Ok(())
    }

    fn terminator(&mut self, id: FuncId, body: &Body, terminator: &Terminator) {
        if let (TerminatorKind::Return, Some(value)) = (&terminator.kind, terminator.value) {
            self.flow(id, value, self.survey.signatures[id].result);
        }
        for edge in &terminator.edges {
            for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                self.flow(id, arg, self.survey.place(id, param.into()).map(|place| place.node));
            }
        }
    }

    fn instruction(&mut self, id: FuncId, body: &Body, inst: &Inst) -> Result<()> {
        let args = body.args(inst);
        let result = inst.result.expand().filter(|&result| holds_address(self.cx, body.vregs[result]));
        match inst.op {
            Op::Alloca(ty) => self.alloca(id, inst, ty, args)?,
            Op::Load => {
                let loaded = result.map(|result| self.define(id, body, result)).transpose()?;
                self.memory(id, inst, args[0], Action::Load, body.result_type(inst), loaded)?;
            }
            Op::Store => {
                let stored = self.place(id, args[1]).map(|place| place.node);
                self.memory(id, inst, args[0], Action::Store, body.type_of(self.cx, args[1]), stored)?;
            }
            Op::Call(callee) => {
                for (index, &arg) in args.iter().enumerate() {
                    self.flow(id, arg, self.survey.signatures[callee].params.get(index).copied().flatten());
                }
                if let Some(result) = result {
                    let node = self.survey.signatures[callee].result.unwrap_or_else(|| self.survey.graph.add_node());
                    self.survey.registers[id].insert(result, Place { node, position: Position::UNKNOWN });
                }
            }
            Op::Bitcast | Op::AddrSpaceCast | Op::Spirv(Spirv::CopyObject | Spirv::AccessChain) => {
                match (self.place(id, args[0]), inst.result.expand()) {
                    (Some(place), Some(result)) => _ = self.survey.registers[id].insert(result, place),
                    _ if result.is_some() => return Err(Error::unsupported("Vulkan has no address for this variable")),
                    _ => {}
                }
            }
            Op::DebugDeclare | Op::DebugValue if holds_address(self.cx, body.type_of(self.cx, args[0])) => {
                self.survey.with_constants.insert(id);
            }
            Op::PtrToInt => self.place(id, args[0]).into_iter().for_each(|place| self.survey.graph.expose(place.node)),
            Op::ICmp(_) | Op::Extract | Op::ExtractLane if result.is_none() => {
                args.iter().filter(|arg| arg.as_const().is_some()).for_each(|&arg| _ = self.place(id, arg));
            }
            Op::Spirv(Spirv::GenericCastToPtrExplicit) => {
                inst.result.expand().map_or(Ok(()), |result| self.derive(id, body, inst, result))?;
            }
            Op::Spirv(opcode) if result.is_none() => self.spirv(id, body, inst, opcode)?,
            _ => result.map_or(Ok(()), |result| self.derive(id, body, inst, result))?,
        }
        Ok(())
    }

    /// Notes an address that is computed from the operands.
    fn derive(&mut self, id: FuncId, body: &Body, inst: &Inst, result: VReg) -> Result<()> {
        let args = body.args(inst);
        let is_far = matches!(inst.op, Op::PtrAdd(_)) && may_go_far(self.cx, body, inst);
        if matches!(inst.op, Op::PtrAdd(_)) && is_address(self.cx, body.vregs[result]) && !is_far {
            let base = self.place(id, args[0]).ok_or_else(|| Error::unsupported("Vulkan cannot move this pointer"))?;
            let position = base.position.moved(self.cx, PtrAdd::new(args));
            self.survey.registers[id].insert(result, Place { position, ..base });
            return Ok(());
        }
        let node = self.define(id, body, result)?;
        args.iter().for_each(|&arg| self.flow(id, arg, Some(node)));
        if inst.op == Op::IntToPtr && args[0].as_const().is_none() {
            self.survey.graph.insert(node, Root::DATA);
            self.survey.graph.insert(node, Root::FOREIGN);
            self.survey.graph.add_rule(node, Rule::Recover);
        }
        if is_far || matches!(inst.op, Op::IntToPtr | Op::Spirv(_)) {
            self.survey.graph.insert(node, Root::NUMBER);
        }
        if is_far || !is_address(self.cx, body.vregs[result]) {
            self.survey.graph.observe(node);
        }
        Ok(())
    }

    fn alloca(&mut self, id: FuncId, inst: &Inst, ty: Type, args: &[Value]) -> Result<()> {
        let count = args.first().map_or(Some(1), |&count| self.cx.as_u64(count)).ok_or_else(|| {
            Error::unsupported("Vulkan has no stack memory whose size is known only at run time")
                .help("give the array a fixed length")
        })?;
        if let Some(result) = inst.result.expand() {
            let size = self.cx.size(ty).saturating_mul(count);
            let root = self.declare(Some(Class::Private), Object::Stack(id, result), size, inst.align);
            let place = self.start_of(root);
            self.survey.registers[id].insert(result, place);
        }
        Ok(())
    }

    /// Notes a load or a store. `pointers` is the node of the value, if that holds addresses.
    fn memory(
        &mut self,
        id: FuncId,
        inst: &Inst,
        pointer: Value,
        action: Action,
        ty: Type,
        pointers: Option<Node>,
    ) -> Result<()> {
        let Some(place) = self.place(id, pointer) else { return Ok(()) };
        check_size(self.cx, ty)?;
        let graph = &mut self.survey.graph;
        match (pointers, action.writes()) {
            (Some(stored), true) => graph.add_rule(place.node, Rule::Store(stored)),
            (Some(loaded), false) => {
                graph.add_rule(place.node, Rule::Load(loaded));
                graph.add_rule(loaded, Rule::Recover);
                graph.insert(loaded, Root::NUMBER);
            }
            (None, _) => {}
        }
        if pointers.is_none() || !is_address(self.cx, ty) {
            if action.writes() {
                graph.add_rule(place.node, Rule::WriteData);
            }
            if action != Action::Store {
                graph.add_rule(place.node, Rule::ReadData);
            }
        }
        let align = if action.is_atomic() { Align::of(self.cx.size(ty)) } else { inst.align };
        let ty = if pointers.is_some() { in_memory(self.cx, ty) } else { ty };
        self.access(id, inst, place, action, ty, align);
        Ok(())
    }

    fn access(&mut self, function: FuncId, inst: &Inst, place: Place, action: Action, ty: Type, align: Align) {
        let volatile = inst.flags.contains(Flags::VOLATILE);
        self.survey.accesses.push(Access { function, site: inst.site, place, action, ty, align, volatile });
    }

    fn spirv(&mut self, id: FuncId, body: &Body, inst: &Inst, opcode: Spirv) -> Result<()> {
        let args = body.args(inst);
        if let Some(atomic) = Atomic::of(self.cx, body, inst) {
            return self.memory(id, inst, args[0], atomic.action(), atomic.ty, None);
        }
        match (opcode, args) {
            (Spirv::ControlBarrier | Spirv::MemoryBarrier, &[.., semantics]) => {
                let buffers = MemorySemantics::UNIFORM_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY;
                let orders_buffers = self.cx.as_u64(semantics).is_none_or(|bits| bits as u32 & buffers.bits() != 0);
                self.survey.has_buffer_barrier |= orders_buffers;
            }
            (Spirv::ArrayLength, &[pointer, stride]) => {
                if let Some(Place { node, .. }) = self.place(id, pointer) {
                    let position = Position { offset: 0, step: stride.as_literal().unwrap_or(1) as u32 };
                    self.access(id, inst, Place { node, position }, Action::Measure, Type::VOID, Align::ONE);
                }
            }
            (Spirv::Decorate | Spirv::GenericPtrMemSemantics, _) => _ = self.place(id, args[0]),
            _ => {
                for &arg in args {
                    let Some(place) = self.place(id, arg) else { continue };
                    let ty = body.type_of(self.cx, arg);
                    if !is_handle(self.cx, ty) {
                        return Err(Error::unsupported(format!("`Op{opcode:?}` cannot take a pointer on Vulkan")));
                    }
                    self.access(id, inst, place, Action::Handle, ty, Align::ONE);
                }
            }
        }
        Ok(())
    }

    /// Gives a register a node of its own.
    fn define(&mut self, id: FuncId, body: &Body, vreg: VReg) -> Result<Node> {
        check_size(self.cx, body.vregs[vreg])?;
        let node = self.survey.graph.add_node();
        self.survey.registers[id].insert(vreg, Place { node, position: Position::UNKNOWN });
        Ok(node)
    }

    fn flow(&mut self, id: FuncId, value: Value, to: Option<Node>) {
        if let Some(to) = to
            && let Some(from) = self.place(id, value)
        {
            self.survey.graph.add_rule(from.node, Rule::Flow(to));
        }
    }

    fn place(&mut self, id: FuncId, value: Value) -> Option<Place> {
        let Some(constant) = value.as_const() else { return self.survey.place(id, value) };
        if !holds_address(self.cx, self.cx.const_type(constant)) {
            return None;
        }
        self.survey.with_constants.insert(id);
        self.survey.place(id, value).or_else(|| {
            let place = self.constant(constant);
            self.survey.constants.insert(constant, place);
            Some(place)
        })
    }

    fn constant(&mut self, constant: Const) -> Place {
        if let &ConstData::Global(global) = self.cx.const_data(constant) {
            let root = self.global(global);
            return self.start_of(root);
        }
        let node = self.survey.graph.add_node();
        if !self.cx.is_undef(constant) {
            self.survey.graph.insert(node, Root::NUMBER);
            self.survey.graph.observe(node);
            self.insert_mentioned(node, constant, &mut FxHashSet::default());
        }
        Place { node, position: Position::UNKNOWN }
    }

    fn insert_mentioned(&mut self, node: Node, constant: Const, seen: &mut FxHashSet<Const>) {
        match self.cx.const_data(constant) {
            &ConstData::Global(global) => {
                let root = self.global(global);
                self.survey.graph.insert(node, root);
            }
            data @ (ConstData::Aggregate(_) | ConstData::Inst { .. }) if seen.insert(constant) => {
                data.operands().for_each(|operand| self.insert_mentioned(node, operand, seen));
            }
            _ => {}
        }
    }

    fn global(&mut self, id: GlobalId) -> Root {
        if let Some(&root) = self.survey.globals.get(&id) {
            return root;
        }
        let global = &self.module.globals[id];
        let align = global.align.unwrap_or_default().max(self.cx.align(global.ty));
        let class = class_of(self.cx, self.target, global);
        let root = self.declare(class, Object::Global(id), self.cx.size(global.ty), align);
        self.survey.globals.insert(id, root);
        self.unread.extend(global.initializer.map(|initializer| (root, initializer)));
        root
    }

    fn declare(&mut self, class: Option<Class>, object: Object, size: u64, align: Align) -> Root {
        let root = self.survey.graph.add_root(class);
        self.survey.declared.push(Declared { root, object, size, align });
        root
    }

    fn start_of(&mut self, root: Root) -> Place {
        let node = self.survey.graph.add_node();
        self.survey.graph.insert(node, root);
        Place { node, position: Position::START }
    }
}

fn check_size(cx: &Context, ty: Type) -> Result<()> {
    if cx.size(ty) > MAX_VALUE_BYTES {
        let message = format!("a value of type `{}` has more than {MAX_VALUE_BYTES} bytes", cx.show(ty));
        return Err(Error::limit(message));
    }
    Ok(())
}
