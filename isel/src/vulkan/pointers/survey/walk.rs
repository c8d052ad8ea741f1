//! The one walk over the program that fills a [`Survey`].

use super::far::far_pointers;
use super::{Access, Action, Declared, Place, Signature, Survey};
use crate::Target;
use crate::vulkan::pointers::address::{Position, in_memory};
use crate::vulkan::pointers::atomics::Atomic;
use crate::vulkan::pointers::graph::{Node, Root, Rule};
use crate::vulkan::pointers::roots::{Class, Object, class_of, holds_address, is_address, is_handle};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;
use spirv::{MemorySemantics, Op as Spirv};
use spirv_mir::*;

/// The largest value that is loaded or stored as a whole, or that holds pointers. It is taken apart member by member.
const MAX_VALUE_BYTES: u64 = 1 << 18;

/// Adds to `survey` all that the functions do, and the globals that they lead to.
pub fn module(module: &Module, target: &Target, survey: Survey) -> Result<Survey> {
    let mut walk = Walk { module, cx: &module.cx, target, survey, unread: Vec::new(), far: EntitySet::new() };
    module.definitions().for_each(|(id, _)| walk.signature(id));
    for (id, body) in module.definitions() {
        walk.function(id, body).map_err(|error| error.with_call_chain(module, id))?;
    }
    while let Some((root, initializer)) = walk.unread.pop() {
        walk.insert_mentioned(walk.survey.graph.contents(root), initializer, &mut FxHashSet::default());
    }
    Ok(walk.survey)
}

struct Walk<'a> {
    module: &'a Module,
    cx: &'a Context,
    target: &'a Target,
    survey: Survey,
    /// Initializers that are yet to be searched for addresses.
    unread: Vec<(Root, Const)>,
    /// The [far pointers](super::far) of the function being walked.
    far: EntitySet<VReg>,
}

impl Walk<'_> {
    fn signature(&mut self, id: FuncId) {
        let (function, graph) = (&self.module.functions[id], &mut self.survey.graph);
        let mut node_for = |ty| holds_address(self.cx, ty).then(|| graph.add_node());
        let params: Vec<_> = function.param_types().map(&mut node_for).collect();
        let result = node_for(function.result.ty);
        if function.linkage != Linkage::Internal {
            for &node in params.iter().flatten() {
                graph.insert(node, Root::FOREIGN);
                self.survey.flows.push((Place { node, position: Position::UNKNOWN }, node));
            }
        }
        self.survey.signatures[id] = Signature { params, result };
    }

    fn function(&mut self, id: FuncId, body: &Body) -> Result<()> {
        self.far = far_pointers(self.cx, body);
        for (index, &param) in body.params().iter().enumerate() {
            if let Some(node) = self.survey.signatures[id].params[index] {
                self.survey.registers[id].insert(param, Place { node, position: Position::START });
            }
        }
        for &param in body.order[1..].iter().flat_map(|&block| &body.blocks[block].params) {
            if holds_address(self.cx, body.vregs[param]) {
                self.define(id, body, param, Position::START)?;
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
                let loaded = result.map(|result| self.define(id, body, result, Position::UNKNOWN)).transpose()?;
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
                    self.survey.registers[id].insert(result, Place { node, position: Position::START });
                }
            }
            Op::Bitcast | Op::AddrSpaceCast | Op::Freeze | Op::Spirv(Spirv::CopyObject | Spirv::AccessChain) => {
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
        let is_far = self.far.contains(result);
        if matches!(inst.op, Op::PtrAdd(_)) && is_address(self.cx, body.vregs[result]) && !is_far {
            let base = self.place(id, args[0]).ok_or_else(|| Error::unsupported("Vulkan cannot move this pointer"))?;
            let position = base.position.moved(self.cx, PtrAdd::new(args));
            self.survey.registers[id].insert(result, Place { position, ..base });
            return Ok(());
        }
        let position = if inst.op == Op::Select { Position::START } else { Position::UNKNOWN };
        let node = self.define(id, body, result, position)?;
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
            let (_, node) = self.declare(Some(Class::Private), Object::Stack(id), size, inst.align);
            self.survey.registers[id].insert(result, Place { node, position: Position::START });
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
            self.note_ordering(args[2]);
            return self.memory(id, inst, args[0], atomic.action(), atomic.ty, None);
        }
        match (opcode, args) {
            (Spirv::ControlBarrier | Spirv::MemoryBarrier, &[.., semantics]) => self.note_ordering(semantics),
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
                    self.access(id, inst, place, Action::Handle(ty), Type::VOID, Align::ONE);
                }
            }
        }
        Ok(())
    }

    fn note_ordering(&mut self, semantics: Value) {
        let known = self.cx.as_u64(semantics).map(|bits| MemorySemantics::from_bits_truncate(bits as u32));
        let buffers = MemorySemantics::UNIFORM_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY;
        self.survey.synchronizes_buffers |= known.is_none_or(|semantics| semantics.intersects(buffers));
    }

    /// Gives a register a node of its own.
    fn define(&mut self, id: FuncId, body: &Body, vreg: VReg, position: Position) -> Result<Node> {
        check_size(self.cx, body.vregs[vreg])?;
        let node = self.survey.graph.add_node();
        self.survey.registers[id].insert(vreg, Place { node, position });
        Ok(node)
    }

    fn flow(&mut self, id: FuncId, value: Value, to: Option<Node>) {
        if let Some(to) = to
            && let Some(from) = self.place(id, value)
        {
            self.survey.graph.add_rule(from.node, Rule::Flow(to));
            self.survey.flows.push((from, to));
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
            return Place { node: self.global(global).1, position: Position::START };
        }
        let node = self.survey.graph.add_node();
        if self.cx.is_undef(constant) {
            return Place { node, position: Position::START };
        }
        self.survey.graph.insert(node, Root::NUMBER);
        self.survey.graph.observe(node);
        self.insert_mentioned(node, constant, &mut FxHashSet::default());
        Place { node, position: Position::UNKNOWN }
    }

    fn insert_mentioned(&mut self, node: Node, constant: Const, seen: &mut FxHashSet<Const>) {
        match self.cx.const_data(constant) {
            &ConstData::Global(global) => {
                let (root, _) = self.global(global);
                self.survey.graph.insert(node, root);
            }
            data @ (ConstData::Aggregate(_) | ConstData::Inst { .. }) if seen.insert(constant) => {
                data.operands().for_each(|operand| self.insert_mentioned(node, operand, seen));
            }
            _ => {}
        }
    }

    fn global(&mut self, id: GlobalId) -> (Root, Node) {
        if let Some(&known) = self.survey.globals.get(&id) {
            return known;
        }
        let global = &self.module.globals[id];
        let align = global.align.unwrap_or_default().max(self.cx.align(global.ty));
        let class = class_of(self.cx, self.target, global);
        let (root, node) = self.declare(class, Object::Global(id), self.cx.size(global.ty), align);
        self.survey.globals.insert(id, (root, node));
        self.unread.extend(global.initializer.map(|initializer| (root, initializer)));
        (root, node)
    }

    fn declare(&mut self, class: Option<Class>, object: Object, size: u64, align: Align) -> (Root, Node) {
        let (root, node) = (self.survey.graph.add_root(class), self.survey.graph.add_node());
        self.survey.graph.insert(node, root);
        self.survey.declared.push(Declared { root, node, object, size, align });
        (root, node)
    }
}

fn check_size(cx: &Context, ty: Type) -> Result<()> {
    if cx.size(ty) > MAX_VALUE_BYTES {
        let message = format!("a value of type `{}` has more than {MAX_VALUE_BYTES} bytes", cx.show(ty));
        return Err(Error::limit(message));
    }
    Ok(())
}
