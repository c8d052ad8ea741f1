//! Rewrites a function once the plan is made.
//!
//! An instruction that gives a pointer gives no code, only an [`Address`] that its users spell out. Where control flow
//! or a call must carry one, it travels as its offset, counted in the largest steps that all its values have in common.
//! If the tag is not always the same, the two travel as a pair.
//! Inside an aggregate or a vector it is its integer.

mod memory;
mod values;

use super::Plan;
use super::address::{Address, Position, pair_type};
use super::dispatch::Scope;
use super::graph::Node;
use super::roots::{holds_address, is_address, without_addresses};
use super::survey::Place;
use rustc_hash::FxHashMap;
use spirv::Op as Spirv;
use spirv_mir::*;

/// The type in which the values of a node travel.
fn carrier(cx: &Context, plan: &Plan, ty: Type, node: Node) -> Type {
    match plan.arenas.known_tag(&plan.survey, node) {
        _ if !is_address(cx, ty) => without_addresses(cx, ty),
        Some(_) => Type::I32,
        None => pair_type(cx),
    }
}

/// Gives parameters and results the types in which they travel.
pub fn signatures(module: &mut Module, plan: &Plan) {
    for (id, signature) in plan.survey.signatures.iter() {
        let function = &mut module.functions[id];
        let params = function.params.iter_mut().zip(&signature.params);
        for (param, node) in params.chain([(&mut function.result, &signature.result)]) {
            *param = node.map_or(param.ty, |node| carrier(&module.cx, plan, param.ty, node)).into();
        }
    }
}

/// Rewrites one function.
pub fn function(module: &Module, plan: &Plan, id: FuncId, body: &mut Body) -> Result<()> {
    if !plan.survey.has_addresses(id) {
        return Ok(());
    }
    let cx = &module.cx;
    let scope = Scope { module, plan, entry: plan.survey.owners.functions[id], locals: FxHashMap::default() };
    let params = replace_params(cx, plan, id, body);
    let (addresses, composites, sampled) = Default::default();
    let mut lowering = Lowering { cx, id, scope, params: &params, addresses, composites, sampled };
    let (entry, mut errors) = (body.entry(), Vec::new());
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(block) = rewriter.next_block() {
        if block == entry {
            lowering.declare_locals(&mut rewriter);
        }
        for param in params.get(&block).into_iter().flatten() {
            let carried = rewriter.body.blocks[block].params[param.index];
            lowering.receive(&mut rewriter, param.old, carried.into());
        }
        while let Some(mut inst) = rewriter.next_inst() {
            match lowering.instruction(&mut rewriter, &mut inst) {
                Ok(outcome) => rewriter.settle(inst, outcome),
                Err(error) => errors.push(error.at_inst(cx, rewriter.body, &inst)),
            }
        }
        errors.extend(rewriter.edit_terminator(|builder, end| lowering.terminator(builder, end)).and_then(Result::err));
    }
    Error::all(errors)
}

/// A block parameter that holds addresses.
struct Carried {
    index: usize,
    /// The register that its uses name.
    old: VReg,
    node: Node,
}

/// Puts a register of the carrying type in the place of each such parameter.
fn replace_params(cx: &Context, plan: &Plan, id: FuncId, body: &mut Body) -> FxHashMap<Block, Vec<Carried>> {
    let mut carried: FxHashMap<Block, Vec<Carried>> = FxHashMap::default();
    for &block in &body.order {
        for (index, param) in body.blocks[block].params.iter_mut().enumerate() {
            if let Some(Place { node, .. }) = plan.survey.place(id, (*param).into()) {
                let new = body.vregs.push(carrier(cx, plan, body.vregs[*param], node));
                carried.entry(block).or_default().push(Carried { index, old: std::mem::replace(param, new), node });
            }
        }
    }
    carried
}

struct Lowering<'a> {
    cx: &'a Context,
    id: FuncId,
    scope: Scope<'a>,
    params: &'a FxHashMap<Block, Vec<Carried>>,
    /// What each register that is one pointer or handle has become. Its uses keep naming it.
    addresses: FxHashMap<VReg, Address>,
    /// The same for each aggregate or vector that holds addresses.
    composites: FxHashMap<VReg, Value>,
    /// The type, image and sampler of each `OpSampledImage`, which is made again beside its user.
    sampled: FxHashMap<VReg, (Type, [Value; 2])>,
}

impl Lowering<'_> {
    fn node(&self, value: Value) -> Option<Node> {
        self.scope.plan.survey.place(self.id, value).map(|place| place.node)
    }

    fn declare_locals(&mut self, builder: &mut Builder<'_>) {
        let plan = self.scope.plan;
        for &(arena, ty) in &plan.variables.locals[self.id] {
            let variable = builder.emit(Op::Alloca(ty), self.cx.pointer_to(AddrSpace::FUNCTION, ty), &[]);
            self.scope.locals.insert(arena, variable);
        }
    }

    fn terminator(&self, builder: &mut Builder<'_>, terminator: &mut Terminator) -> Result<()> {
        let result = self.scope.plan.survey.signatures[self.id].result;
        if let (TerminatorKind::Return, Some(value), Some(node)) = (&terminator.kind, &mut terminator.value, result) {
            *value = self.send(builder, *value, node)?;
        }
        for edge in &mut terminator.edges {
            let params = self.params.get(&edge.target).into_iter().flatten();
            self.send_all(builder, &mut edge.args, params.map(|param| (param.index, param.node)))?;
        }
        Ok(())
    }

    /// Sends the operands with these indices to their nodes.
    fn send_all(
        &self,
        builder: &mut Builder<'_>,
        list: &mut ValueList,
        nodes: impl Iterator<Item = (usize, Node)>,
    ) -> Result<()> {
        for (index, node) in nodes {
            let sent = self.send(builder, list.as_slice(&builder.body.lists)[index], node)?;
            list.as_mut_slice(&mut builder.body.lists)[index] = sent;
        }
        Ok(())
    }

    fn instruction(&mut self, builder: &mut Builder<'_>, inst: &mut Inst) -> Result<Outcome> {
        match inst.op {
            Op::Load | Op::Store => self.load_or_store(builder, inst),
            Op::Call(callee) => self.call(builder, inst, callee),
            Op::LifetimeStart | Op::LifetimeEnd | Op::StackRestore => Ok(Outcome::Remove),
            Op::DebugDeclare | Op::DebugValue => Ok(self.debug_record(builder, inst)),
            Op::Spirv(Spirv::CopyObject | Spirv::AccessChain | Spirv::GenericCastToPtrExplicit)
            | Op::Bitcast
            | Op::ICmp(_)
            | Op::PtrToInt
            | Op::Extract
            | Op::ExtractLane => {
                let first = builder.body.args(inst)[0];
                let is_affected = holds_address(self.cx, builder.ty(first)) || self.is_address(first);
                if is_affected { self.value(builder, inst) } else { Ok(Outcome::Keep) }
            }
            Op::Spirv(opcode) => self.spirv(builder, inst, opcode),
            _ if holds_address(self.cx, builder.body.result_type(inst)) => self.value(builder, inst),
            _ => Ok(Outcome::Keep),
        }
    }

    fn call(&mut self, builder: &mut Builder<'_>, inst: &mut Inst, callee: FuncId) -> Result<Outcome> {
        let function = &self.scope.module.functions[callee];
        let nodes = self.scope.plan.survey.signatures[callee].params.iter().enumerate();
        self.send_all(builder, &mut inst.args, nodes.filter_map(|(index, &node)| Some((index, node?))))?;
        let Some(result) = inst.result.expand().filter(|&result| self.node(result.into()).is_some()) else {
            return Ok(Outcome::Keep);
        };
        let returned = builder.call(callee, function.result.ty, &builder.args(inst));
        self.receive(builder, result, returned);
        Ok(Outcome::Remove)
    }

    /// Keeps what debug information says of a variable that is still alone, and of values that are no addresses.
    fn debug_record(&self, builder: &mut Builder<'_>, inst: &mut Inst) -> Outcome {
        let Plan { survey, arenas, .. } = self.scope.plan;
        let subject = builder.body.args(inst)[0];
        if !holds_address(self.cx, builder.ty(subject)) && !self.is_address(subject) {
            return Outcome::Keep;
        }
        let place = survey.place(self.id, subject).filter(|&place| arenas.position(place) == Position::START);
        let arena = place.and_then(|place| arenas.of(survey, place.node).find(|&id| arenas.all[id].members.len() == 1));
        let variable = arena.and_then(|arena| self.scope.locals.get(&arena)).filter(|_| inst.op == Op::DebugDeclare);
        let replacement = variable.copied().unwrap_or(builder.undef(Type::I32));
        inst.args.as_mut_slice(&mut builder.body.lists)[0] = replacement;
        Outcome::Keep
    }
}
