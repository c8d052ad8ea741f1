//! Inlining.
//!
//! What to inline is decided bottom-up, from the size that each function would have. The code is then copied top-down
//! from the original bodies, and only into functions that remain. So the work is that of writing the result once,
//! however deep the calls go.

use super::remove_unreachable;
use crate::cfg::{CallGraph, Reach};
use crate::*;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

/// The most instructions and blocks that inlining may add to a module. SPIR-V allows about as many ids.
pub const MAX_INLINED_SIZE: usize = 1 << 22;

/// Replaces every call to the functions that `choose` picks, and drops what is then [unreachable](remove_unreachable).
///
/// `choose` is asked once about each defined function that is neither recursive nor variadic, callees first. It is
/// told how many instructions and blocks the function has once its own chosen calls are replaced.
pub fn inline(module: &mut Module, workers: &Workers, mut choose: impl FnMut(FuncId, usize) -> bool) -> Result<()> {
    let graph = CallGraph::new(module);
    let (mut chosen, mut sizes) = (EntitySet::new(), SecondaryMap::<FuncId, usize>::new());
    let mut growth = SecondaryMap::<FuncId, usize>::new();
    for (id, body) in graph.bottom_up().filter_map(|id| Some((id, module.bodies[id].as_deref()?))) {
        let inlined = body.insts().filter_map(|inst| chosen_callee(&chosen, inst));
        growth[id] = inlined.map(|callee| sizes[callee]).fold(0, usize::saturating_add);
        sizes[id] = growth[id].saturating_add(body.inst_count() + body.order.len());
        if !graph.is_recursive(id) && !module.functions[id].variadic && choose(id, sizes[id]) {
            chosen.insert(id);
        }
    }

    let reach = Reach::of_module(module);
    let remains = |id| !chosen.contains(id) || module.functions[id].is_root() || reach.address_taken.contains(id);
    let growing: Vec<_> = reach.functions.iter().copied().filter(|&id| growth[id] > 0 && remains(id)).collect();
    let total = growing.iter().map(|&id| growth[id]).fold(0, usize::saturating_add);
    if let Some(&largest) = growing.iter().max_by_key(|&&id| growth[id]).filter(|_| total > MAX_INLINED_SIZE) {
        let message = format!("inlining the calls would add more than {MAX_INLINED_SIZE} instructions");
        return Err(Error::limit(message).in_function(module, largest));
    }
    let expand = |id: FuncId| (id, module.bodies[id].as_deref().map(|body| Box::new(expand(module, &chosen, body))));
    for (id, body) in workers.map(growing, expand) {
        module.bodies[id] = body;
    }
    remove_unreachable(module);
    Ok(())
}

fn chosen_callee(chosen: &EntitySet<FuncId>, inst: &Inst) -> Option<FuncId> {
    if let Op::Call(callee) = inst.op { chosen.contains(callee).then_some(callee) } else { None }
}

/// A copy of `root` with the chosen calls replaced, at any depth.
fn expand(module: &Module, chosen: &EntitySet<FuncId>, root: &Body) -> Body {
    let mut body = Body::new(root.params().iter().map(|&param| root.vregs[param]));
    let params: Args = body.params().iter().map(|&param| param.into()).collect();
    let mut builder = Builder::new(&module.cx, &mut body);
    let mut frame = Frame::new(&mut builder, root, &params, None);
    let mut callers = Vec::new();
    loop {
        if let Some(inst) = frame.insts.next() {
            let args = frame.values(frame.source.args(inst));
            builder.site = frame.sites[inst.site.index()];
            match chosen_callee(chosen, inst)
                .and_then(|id| Some((&module.functions[id], module.bodies[id].as_deref()?)))
            {
                Some((function, source)) => {
                    let callee = Frame::for_call(&mut builder, function, source, args);
                    callers.push((std::mem::replace(&mut frame, callee), inst.result));
                }
                None => frame.copy_inst(&mut builder, inst, &args),
            }
        } else if !frame.end_block(&mut builder) {
            let returned = frame.finish(&mut builder);
            let Some((caller, result)) = callers.pop() else { break };
            frame = caller;
            result.expand().into_iter().for_each(|result| frame.vregs[result.index()] = returned.into());
        }
    }
    // The result of an inlined call may be a value that has a name already.
    let mut named = EntitySet::new();
    let names = root
        .names
        .iter()
        .filter_map(|(vreg, name)| Some((frame.vregs[vreg.index()].expand()?.as_vreg()?, name.clone())));
    body.names = names.filter(|&(vreg, _)| named.insert(vreg)).collect();
    body.sort_blocks();
    body
}

/// How a copy of a callee goes back to its caller.
#[derive(Clone, Copy)]
enum Return {
    /// Its one return ends its last block, so the caller just goes on there.
    FallsThrough(Option<Value>),
    JumpsTo(Block),
}

/// One body that is being copied.
struct Frame<'a> {
    source: &'a Body,
    vregs: Vec<PackedOption<Value>>,
    blocks: SecondaryMap<Block, PackedOption<Block>>,
    sites: Vec<Site>,
    /// The place of the current block in the source's order.
    position: usize,
    insts: std::slice::Iter<'a, Inst>,
    /// `None` for the function that the others are copied into.
    exit: Option<Return>,
}

impl<'a> Frame<'a> {
    fn for_call(builder: &mut Builder<'_>, function: &Function, source: &'a Body, mut args: Args) -> Self {
        for (param, arg) in function.params.iter().zip(&mut args) {
            if let Some(pointee) = param.copied_type() {
                *arg = builder.copy_to_stack(*arg, pointee, param.align);
            }
        }
        let first_return =
            source.order.iter().find(|&&block| source.blocks[block].terminator.kind == TerminatorKind::Return);
        let exit = match first_return == source.order.last() {
            true => Return::FallsThrough(None),
            false => Return::JumpsTo(builder.body.add_block(Some(function.result.ty).filter(|&ty| ty != Type::VOID))),
        };
        Self::new(builder, source, &args, Some(exit))
    }

    fn new(builder: &mut Builder<'_>, source: &'a Body, args: &[Value], exit: Option<Return>) -> Self {
        let mut frame = Self {
            source,
            vregs: vec![None.into(); source.vregs.len()],
            blocks: SecondaryMap::new(),
            sites: Vec::with_capacity(source.sites.len()),
            position: 0,
            insts: source.blocks[source.entry()].insts.iter(),
            exit,
        };
        frame.bind(source.entry(), args);
        for &block in &source.order[1..] {
            let types = source.blocks[block].params.iter().map(|&param| source.vregs[param]);
            frame.blocks[block] = builder.body.add_block(types).into();
        }
        let call = Some(builder.site).filter(|&site| builder.body.sites[site].location.is_some());
        for data in source.sites.values() {
            let mut data = data.clone();
            if let Some(location) = &mut data.location {
                location.inlined_at = location.inlined_at.map(|site| frame.sites[site.index()]).or(call);
            }
            frame.sites.push(if data == SiteData::default() { Site::default() } else { builder.body.sites.push(data) });
        }
        frame
    }

    fn bind(&mut self, block: Block, values: &[Value]) {
        for (param, &value) in self.source.blocks[block].params.iter().zip(values) {
            self.vregs[param.index()] = value.into();
        }
    }

    fn value(&self, value: Value) -> Value {
        value.as_vreg().and_then(|vreg| self.vregs[vreg.index()].expand()).unwrap_or(value)
    }

    fn values(&self, values: &[Value]) -> Args {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn copy_inst(&mut self, builder: &mut Builder<'_>, inst: &Inst, args: &[Value]) {
        let ty = self.source.result_type(inst);
        let value = builder.with_flags(inst.flags, |builder| builder.emit_aligned(inst.op, ty, args, inst.align));
        if let Some(result) = inst.result.expand() {
            self.vregs[result.index()] = value.into();
        }
    }

    /// Copies the current block's terminator, and moves to the next block if there is one.
    fn end_block(&mut self, builder: &mut Builder<'_>) -> bool {
        let source = self.source;
        let terminator = &source.blocks[source.order[self.position]].terminator;
        let value = terminator.value.map(|value| self.value(value));
        builder.site = self.sites[terminator.site.index()];
        match (&terminator.kind, self.exit) {
            (TerminatorKind::Return, Some(Return::FallsThrough(_))) => self.exit = Some(Return::FallsThrough(value)),
            (TerminatorKind::Return, Some(Return::JumpsTo(after))) => builder.jump(after, value.as_slice()),
            (kind, _) => {
                let copy =
                    |edge: &Edge| builder.edge(self.blocks[edge.target].unwrap(), &self.values(source.edge_args(edge)));
                let edges: smallvec::SmallVec<[Edge; 2]> = terminator.edges.iter().map(copy).collect();
                builder.terminate(kind.clone(), value, &edges);
            }
        }
        self.position += 1;
        let Some(&next) = source.order.get(self.position) else { return false };
        let params = builder.start_block(self.blocks[next].unwrap());
        self.bind(next, &params);
        self.insts = source.blocks[next].insts.iter();
        true
    }

    /// Leaves the builder where the caller goes on, and gives the returned value.
    fn finish(&self, builder: &mut Builder<'_>) -> Option<Value> {
        match self.exit? {
            Return::FallsThrough(value) => value,
            Return::JumpsTo(after) => builder.start_block(after).first().copied(),
        }
    }
}
