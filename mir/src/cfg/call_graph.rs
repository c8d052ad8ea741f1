//! Who calls whom.

use super::{Groups, strongly_connected_components};
use crate::{Body, Error, FuncId, Inst, Module, Op, Result, demangle};
use cranelift_entity::{EntitySet, SecondaryMap};
use std::cell::LazyCell;
use std::collections::VecDeque;

/// The direct calls of a module, as they were when this was made.
pub struct CallGraph {
    callees: Groups<FuncId, FuncId>,
    callers: Groups<FuncId, FuncId>,
    components: Vec<Vec<FuncId>>,
    recursive: EntitySet<FuncId>,
}

impl CallGraph {
    /// Scans every body.
    pub fn new(module: &Module) -> Self {
        let mut calls = Vec::new();
        let mut last_caller = SecondaryMap::new();
        for (caller, body) in module.definitions() {
            for inst in body.insts() {
                if let Op::Call(callee) = inst.op
                    && last_caller[callee] != Some(caller)
                {
                    last_caller[callee] = Some(caller);
                    calls.push((caller, callee));
                }
            }
        }
        let count = module.functions.len();
        let callers = Groups::new(count, calls.iter().map(|&(caller, callee)| (callee, caller)));
        let callees = Groups::new(count, calls);
        let components = strongly_connected_components(&callees);
        let cycles = components.iter().filter(|members| members.len() > 1 || callees[members[0]].contains(&members[0]));
        let mut recursive = EntitySet::new();
        recursive.extend(cycles.flatten().copied());
        Self { callees, callers, components, recursive }
    }

    /// The functions that `function` calls, each once.
    pub fn callees(&self, function: FuncId) -> &[FuncId] {
        &self.callees[function]
    }

    /// The functions that call `function`, each once.
    pub fn callers(&self, function: FuncId) -> &[FuncId] {
        &self.callers[function]
    }

    /// The strongly connected components, callees first.
    pub fn components(&self) -> &[Vec<FuncId>] {
        &self.components
    }

    /// Every function, declarations too, after those that it calls unless they are in a cycle with it.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = FuncId> {
        self.components.iter().flatten().copied()
    }

    /// Whether `function` is part of a cycle.
    pub fn is_recursive(&self, function: FuncId) -> bool {
        self.recursive.contains(function)
    }

    /// `seeds`, and every function that calls one of them at any depth.
    pub fn with_callers(&self, seeds: impl IntoIterator<Item = FuncId>) -> EntitySet<FuncId> {
        closure(&self.callers, seeds)
    }

    /// The functions that run an instruction of some kind, themselves or through their calls.
    pub fn running(&self, module: &Module, is_of_kind: impl Fn(&Body, &Inst) -> bool) -> EntitySet<FuncId> {
        let holders = module.definitions().filter(|(_, body)| body.insts().any(|inst| is_of_kind(body, inst)));
        self.with_callers(holders.map(|(id, _)| id))
    }

    /// `seeds`, and every function that one of them calls at any depth.
    pub fn with_callees(&self, seeds: impl IntoIterator<Item = FuncId>) -> EntitySet<FuncId> {
        closure(&self.callees, seeds)
    }

    /// A shortest chain of one or more calls that ends at `function` and starts where `is_start` holds.
    pub fn chain_to(&self, function: FuncId, is_start: impl Fn(FuncId) -> bool) -> Option<Vec<FuncId>> {
        let mut next = SecondaryMap::<FuncId, Option<FuncId>>::new();
        let mut queue = VecDeque::from([function]);
        while let Some(callee) = queue.pop_front() {
            for &caller in self.callers(callee) {
                if is_start(caller) {
                    let rest = std::iter::successors(Some(callee), |&link| next[link]);
                    return Some(std::iter::once(caller).chain(rest).collect());
                }
                if caller != function && next[caller].is_none() {
                    next[caller] = Some(callee);
                    queue.push_back(caller);
                }
            }
        }
        None
    }

    /// How an entry point gets to `function`, for a message. `None` if it is one itself, or none calls it.
    pub fn call_chain(&self, module: &Module, function: FuncId) -> Option<String> {
        let is_entry = |id: FuncId| module.functions[id].entry_point.is_some();
        let chain = self.chain_to(function, is_entry).filter(|_| !is_entry(function))?;
        Some(Self::describe(module, &chain))
    }

    /// Adds the [chain](Self::call_chain) that leads to `function` to an error, as a note.
    pub fn note_chain(&self, module: &Module, function: FuncId, error: Error) -> Error {
        self.call_chain(module, function).into_iter().fold(error, Error::note)
    }

    /// A chain of calls as `a -> b -> c`, demangled, and without the middle of a long one.
    pub fn describe(module: &Module, chain: &[FuncId]) -> String {
        const SHOWN_AT_EACH_END: usize = 8;
        let mut names: Vec<_> = chain.iter().map(|&id| demangle(&module.functions[id].name)).collect();
        if names.len() > 2 * SHOWN_AT_EACH_END + 1 {
            let hidden = SHOWN_AT_EACH_END..names.len() - SHOWN_AT_EACH_END;
            names.splice(hidden.clone(), [format!("({} more)", hidden.len()).into()]);
        }
        names.join(" -> ")
    }
}

fn closure(edges: &Groups<FuncId, FuncId>, seeds: impl IntoIterator<Item = FuncId>) -> EntitySet<FuncId> {
    let mut found = EntitySet::new();
    let mut pending: Vec<_> = seeds.into_iter().collect();
    while let Some(function) = pending.pop() {
        if found.insert(function) {
            pending.extend(&edges[function]);
        }
    }
    found
}

impl Error {
    /// Places the error in a function, and notes how an entry point gets there.
    pub fn with_call_chain(self, module: &Module, function: FuncId) -> Self {
        CallGraph::new(module).note_chain(module, function, self).in_function(module, function)
    }

    /// [`Self::all`] of the faults of several functions, each [with its call chain](Self::with_call_chain).
    pub fn all_with_call_chains(module: &Module, faults: impl IntoIterator<Item = (FuncId, Self)>) -> Result<()> {
        let graph = LazyCell::new(|| CallGraph::new(module));
        Self::all(faults.into_iter().map(|(id, fault)| graph.note_chain(module, id, fault).in_function(module, id)))
    }
}
