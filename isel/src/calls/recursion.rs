//! Recursion, which Vulkan forbids and few OpenCL drivers run. It is unrolled if a depth is stated.
//!
//! The functions of a cycle are merged into one, which is copied once for each level. Drivers inline every call, so a
//! level with two calls to the next would double the code each time. All of a level's calls therefore share one.

use super::{funnel, move_code, rewrite_some, trap};
use crate::Target;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::cfg::CallGraph;
use spirv_mir::*;
use std::ops::Range;

/// Says whether there was any to lower. The `dispatchers` take no level of their own.
pub(super) fn lower(
    module: &mut Module,
    target: &Target,
    workers: &Workers,
    dispatchers: Range<FuncId>,
) -> Result<bool> {
    let graph = CallGraph::new(module);
    let mut cycles: Vec<_> = graph.components().iter().filter(|members| graph.is_recursive(members[0])).collect();
    // A library may keep its recursion for as long as no kernel is linked to it.
    if !cycles.is_empty()
        && (!target.is_vulkan() || module.functions.values().any(|function| function.entry_point.is_some()))
    {
        let entries = module.functions.iter().filter(|(_, function)| function.entry_point.is_some());
        let running = graph.with_callees(entries.map(|(id, _)| id));
        cycles.retain(|members| running.contains(members[0]));
    }
    if cycles.is_empty() {
        return Ok(false);
    }
    let convergent = graph.running(module, |_, inst| inst.op.is_convergent());
    let Some(depth) = target.kernels.max_recursion_depth else {
        // No driver gives a barrier a call stack, and a trap could not attend it.
        let refused = cycles.iter().filter(|members| target.is_vulkan() || convergent.contains(members[0]));
        let refusals = refused.map(|members| (members[0], refusal(module, &graph, members[0])));
        return Error::all_with_call_chains(module, refusals).map(|()| false);
    };

    let mut inlined = EntitySet::new();
    let merge = |members: &&Vec<FuncId>| Level::merge(module, members, &dispatchers, &mut inlined);
    let levels = cycles.iter().map(merge).collect::<Result<Vec<_>>>()?;
    passes::inline(module, workers, |id, _| inlined.contains(id))?;
    for (level, members) in levels.iter().zip(cycles) {
        // Invocations at different calls must not meet at a barrier.
        level
            .unroll(module, depth, !convergent.contains(members[0]))
            .map_err(|error| error.in_function(module, members[0]))?;
    }
    Ok(true)
}

fn refusal(module: &Module, graph: &CallGraph, member: FuncId) -> Error {
    let cycle = CallGraph::describe(module, &graph.chain_to(member, |id| id == member).unwrap_or_default());
    let error = Error::unsupported(format!("a SPIR-V device cannot run recursion: {cycle}"));
    error.help("pass --max-recursion-depth=N; a call deeper than that traps")
}

/// The one function that runs any member of a cycle. Its first parameter says which, and the members share the others.
struct Level {
    id: FuncId,
    /// A declaration that stands for the next level.
    next: FuncId,
    signature: Signature,
}

#[derive(Default)]
struct Signature {
    params: Vec<Type>,
    /// The different types that members give. If there are several, the result is a structure of them.
    results: Vec<Type>,
    /// The number of each member, and where each of its arguments goes.
    members: FxHashMap<FuncId, (u32, Vec<usize>)>,
}

impl Signature {
    fn new(module: &Module, members: &[FuncId]) -> Self {
        let mut signature = Self { params: vec![Type::I32], ..Self::default() };
        let mut places = FxHashMap::default();
        for (&id, number) in members.iter().zip(0..) {
            let (function, mut counts) = (&module.functions[id], FxHashMap::<Type, usize>::default());
            let place = |ty| {
                *places.entry((ty, *counts.entry(ty).and_modify(|count| *count += 1).or_default())).or_insert_with(
                    || {
                        signature.params.push(ty);
                        signature.params.len() - 1
                    },
                )
            };
            let own = function.param_types().map(place).collect();
            signature.members.insert(id, (number, own));
            if function.result.ty != Type::VOID && !signature.results.contains(&function.result.ty) {
                signature.results.push(function.result.ty);
            }
        }
        signature
    }

    fn result(&self, cx: &Context) -> Type {
        match self.results[..] {
            [] => Type::VOID,
            [only] => only,
            _ => cx.struct_type(self.results.clone()),
        }
    }

    fn field(&self, ty: Type) -> Option<u32> {
        self.results
            .iter()
            .position(|&result| result == ty)
            .map(|index| index as u32)
            .filter(|_| self.results.len() > 1)
    }

    /// Calls `member`, which gives a `ty`, by way of `level`.
    fn call(&self, b: &mut Builder<'_>, level: FuncId, member: FuncId, ty: Type, args: &[Value]) -> Value {
        let (number, places) = &self.members[&member];
        let mut passed: Args = self.params.iter().map(|&ty| b.undef(ty)).collect();
        passed[0] = b.u32(*number);
        places.iter().zip(args).for_each(|(&place, &arg)| passed[place] = arg);
        let result = b.call(level, self.result(b.cx), &passed);
        self.field(ty).map_or(result, |field| b.extract(result, field))
    }

    /// The result of a level, from that of a member.
    fn wrap(&self, b: &mut Builder<'_>, value: Value) -> Value {
        let (ty, result) = (b.ty(value), self.result(b.cx));
        match self.field(ty) {
            Some(field) => b.insert(b.undef(result), value, field),
            None if ty == result => value,
            None => b.undef(result),
        }
    }
}

impl Level {
    /// Moves the members' code into functions that are to be `inlined`, and has the members call the new level.
    fn merge(
        module: &mut Module,
        cycle: &[FuncId],
        dispatchers: &Range<FuncId>,
        inlined: &mut EntitySet<FuncId>,
    ) -> Result<Self> {
        let members: Vec<FuncId> = cycle.iter().copied().filter(|id| !dispatchers.contains(id)).collect();
        let signature = Signature::new(module, &members);
        let function = Function::new(
            format!("{}.level", module.functions[members[0]].name),
            signature.result(&module.cx),
            signature.params.clone(),
        );
        let level =
            Self { id: module.functions.push(function.clone()), next: module.functions.push(function), signature };

        let mut copies = SecondaryMap::<FuncId, Option<FuncId>>::new();
        for &id in cycle {
            let copy = move_code(module, id);
            let function = &module.functions[id];
            let thunk = |b: &mut Builder<'_>, params: &[Value]| {
                level.signature.call(b, level.id, id, function.result.ty, params)
            };
            module.bodies[id] = match dispatchers.contains(&id) {
                true => module.bodies[copy].clone(),
                false => Some(Box::new(Body::build(&module.cx, function, thunk))),
            };
            copies[id] = Some(copy);
            inlined.insert(copy);
        }
        for copy in cycle.iter().filter_map(|&id| copies[id]) {
            module.bodies[copy].iter_mut().try_for_each(|body| level.redirect(&module.cx, body, &copies))?;
        }
        module.bodies[level.id] = Some(Box::new(level.body(module, &members, &copies)));
        Ok(level)
    }

    /// Calls of members go to the next level, and those of dispatchers to their copies.
    fn redirect(&self, cx: &Context, body: &mut Body, copies: &SecondaryMap<FuncId, Option<FuncId>>) -> Result<()> {
        rewrite(cx, body, |b, inst| {
            let Op::Call(callee) = inst.op else { return Ok(Outcome::Keep) };
            inst.op = Op::Call(copies[callee].unwrap_or(callee));
            let (is_member, ty, args) =
                (self.signature.members.contains_key(&callee), b.body.result_type(inst), b.args(inst));
            Ok(is_member.then(|| self.signature.call(b, self.next, callee, ty, &args)).into())
        })
    }

    fn body(&self, module: &Module, members: &[FuncId], copies: &SecondaryMap<FuncId, Option<FuncId>>) -> Body {
        let cx = &module.cx;
        Body::build(cx, &module.functions[self.id], |b, params| {
            let keys = (1..members.len() as u32).map(|number| cx.u32(number)).collect();
            b.switch(params[0], keys, self.signature.result(cx), |b, case| {
                let member = members[case.map_or(0, |index| index + 1)];
                let args: Args = self.signature.members[&member].1.iter().map(|&place| params[place]).collect();
                let value = b.call(copies[member].unwrap_or(member), module.functions[member].result.ty, &args);
                self.signature.wrap(b, value)
            })
        })
    }

    fn unroll(&self, module: &mut Module, depth: u32, may_share: bool) -> Result<()> {
        let Some(mut template) = module.bodies[self.id].take() else { return Ok(()) };
        // Variables in memory would be passed from level to level by address.
        passes::promote(&module.cx, &mut template);
        passes::simplify(module, &mut template);
        let calls_next = |op| op == Op::Call(self.next);
        if may_share && template.insts().filter(|inst| calls_next(inst.op)).count() > 1 {
            self.share_calls(&module.cx, &mut template);
        }
        if (template.inst_count() + template.order.len()).saturating_mul(depth as usize) > passes::MAX_INLINED_SIZE {
            let limit = passes::MAX_INLINED_SIZE;
            return Err(Error::limit(format!("{depth} levels of recursion would take more than {limit} instructions")));
        }
        let function = module.functions[self.id].clone();
        let mut inner = None;
        for level in (0..depth).rev() {
            let mut body = template.clone();
            rewrite_some(&module.cx, &mut body, calls_next, |b, inst| match inner {
                Some(inner) => Ok(b.call(inner, function.result.ty, &b.args(inst)).into()),
                None => Ok(trap(b, function.result.ty, &[]).into()),
            })?;
            let id = if level == 0 {
                self.id
            } else {
                module.functions.push(Function { name: format!("{}{level}", function.name), ..function.clone() })
            };
            module.bodies[id] = Some(body);
            inner = Some(id);
        }
        if depth == 0 {
            module.bodies[self.id] =
                Some(Box::new(Body::build(&module.cx, &function, |b, _| trap(b, function.result.ty, &[]))));
        }
        Ok(())
    }

    fn share_calls(&self, cx: &Context, body: &mut Body) {
        let stops = funnel::cut(cx, body, |_, inst| inst.op == Op::Call(self.next));
        let shared = body.add_block([Type::I32].iter().chain(&self.signature.params).copied());
        let mut b = Builder::new(cx, body);
        let params = b.start_block(shared);
        b.site = stops[0].inst.site;
        let result = b.call(self.next, self.signature.result(cx), &params[1..]);
        // Each call's own result becomes a parameter of the code after it.
        let mut resumptions = Vec::new();
        for (stop, index) in stops.iter().zip(0..) {
            let args: Args = [b.u32(index)].into_iter().chain(b.args(&stop.inst)).collect();
            b.resume_block(stop.before);
            b.jump(shared, &args);
            resumptions.push(b.body.add_block([]));
            b.start_block(resumptions[index as usize]);
            b.body.blocks[stop.after].params.extend(stop.inst.result.expand());
            b.jump(stop.after, stop.inst.result.map(|_| result).as_slice());
        }
        b.resume_block(shared);
        funnel::resume_at(&mut b, params[0], resumptions);
        funnel::live_values(cx, body).through_params(cx, body, false);
        passes::remove_trivial_params(cx, body);
    }
}
