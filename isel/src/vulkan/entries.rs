//! Gives each entry point its own copy of the code that depends on which one runs.
//!
//! An entry point may name only the resources that are bound for it, in all the code that it can reach. So a function
//! that may touch a kernel's buffers, or that asks for its workgroup size, cannot serve two kernels. Other functions
//! stay shared.

use super::abi;
use super::pointers::{holds_address, is_per_entry};
use crate::Target;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::cfg::CallGraph;
use spirv_mir::*;

/// The most instructions that copies for entry points may add to a module.
const MAX_COPIED_INSTRUCTIONS: usize = 1 << 23;

/// Which entry point each thing belongs to. In a library, exported functions take the place of entry points.
#[derive(Clone, Default)]
pub(super) struct Owners {
    /// Functions that have no owner are shared, and touch nothing that the host binds.
    pub functions: SecondaryMap<FuncId, Option<FuncId>>,
    /// Set for the globals that stand for a kernel's arguments.
    pub globals: SecondaryMap<GlobalId, Option<FuncId>>,
    /// The longest chain of calls that starts at each function.
    pub heights: SecondaryMap<FuncId, u32>,
}

/// Refuses calls to functions that have no definition, while the message can still name the whole call chain.
pub(super) fn check_imports(module: &mut Module) -> Result<()> {
    let reach = passes::remove_unreachable(module);
    let is_missing =
        |&id: &FuncId| module.bodies[id].is_none() && !super::hlsl::is_resource_intrinsic(&module.functions[id]);
    let graph = std::cell::LazyCell::new(|| CallGraph::new(module));
    Error::all(reach.functions.into_iter().filter(is_missing).map(|id| {
        let name = demangle(&module.functions[id].name);
        let error = Error::unsupported(format!("`{name}` has no definition, and Vulkan cannot link to one"));
        graph.note_chain(module, id, error)
    }))
}

/// Copies functions until none that depends on its entry point is reached from two.
pub(super) fn separate(module: &mut Module, target: &Target) -> Result<Owners> {
    let graph = CallGraph::new(module);
    let mut owners = Owners::default();
    for id in graph.bottom_up() {
        owners.heights[id] = graph.callees(id).iter().map(|&callee| owners.heights[callee] + 1).max().unwrap_or(0);
    }
    let defined = || module.definitions().map(|(id, _)| id);
    let entries: Vec<FuncId> = defined().filter(|&id| module.functions[id].is_root()).collect();
    if let [only] = entries[..] {
        defined().for_each(|id| owners.functions[id] = Some(only));
        return Ok(owners);
    }
    entries.iter().for_each(|&entry| owners.functions[entry] = Some(entry));
    let has_flat_globals = module.globals.values().any(|global| global.space == AddrSpace::FUNCTION);
    let is_flat = target.host_input || has_flat_globals || module.has_shaders();
    let called = module.definitions().filter(|&(id, _)| !graph.callers(id).is_empty());
    let seeds = called.filter(|(_, body)| depends_on_entry(module, target, body, is_flat)).map(|(id, _)| id);
    let dependent = graph.with_callers(seeds.chain(entries.iter().copied()));
    let mut copier = Copier { owners, dependent, originals: SecondaryMap::new(), copied: 0 };
    entries.into_iter().try_for_each(|entry| copier.claim(module, entry))?;
    Ok(copier.owners)
}

/// `is_flat` says that even a pointer into the stack's address space may point anywhere.
fn depends_on_entry(module: &Module, target: &Target, body: &Body, is_flat: bool) -> bool {
    let cx = &module.cx;
    let may_point_outside = |ty| holds_address(cx, ty) && (is_flat || cx.space(ty) != Some(AddrSpace::FUNCTION));
    let depends = |inst: &Inst| match inst.op {
        Op::Load | Op::IntToPtr => may_point_outside(body.result_type(inst)),
        op => op == Op::Spirv(spirv::Op::ConstantSampler),
    };
    let mut found =
        body.params().iter().any(|&param| may_point_outside(body.vregs[param])) || body.insts().any(depends);
    body.for_each_operand(|value| {
        found = found
            || cx.data_of(value).is_some_and(|data| match data {
                &ConstData::Global(global) => is_per_entry(cx, target, &module.globals[global]),
                _ => abi::is_supplied(data),
            });
    });
    found
}

struct Copier {
    owners: Owners,
    dependent: EntitySet<FuncId>,
    /// The function of the input that each copy stands for.
    originals: SecondaryMap<FuncId, Option<FuncId>>,
    copied: usize,
}

impl Copier {
    /// Takes the dependent functions that an entry point reaches, or copies of those that are taken.
    fn claim(&mut self, module: &mut Module, entry: FuncId) -> Result<()> {
        let mut own = FxHashMap::default();
        let mut pending = vec![entry];
        while let Some(caller) = pending.pop() {
            let Some(mut body) = module.bodies[caller].take() else { continue };
            for inst in body.blocks.values_mut().flat_map(|block| &mut block.insts) {
                let Op::Call(callee) = &mut inst.op else { continue };
                let original = self.originals[*callee].unwrap_or(*callee);
                if self.dependent.contains(original) {
                    *callee = *own.entry(original).or_insert_with(|| {
                        let taken = if self.owners.functions[original].is_some() {
                            self.copy(module, original)
                        } else {
                            original
                        };
                        self.owners.functions[taken] = Some(entry);
                        pending.push(taken);
                        taken
                    });
                }
            }
            module.bodies[caller] = Some(body);
            if self.copied > MAX_COPIED_INSTRUCTIONS {
                let message =
                    format!("the kernels need more than {MAX_COPIED_INSTRUCTIONS} instructions of copied functions");
                return Err(Error::limit(message).help("compile fewer kernels at a time, with `--entry`"));
            }
        }
        Ok(())
    }

    fn copy(&mut self, module: &mut Module, original: FuncId) -> FuncId {
        let function = Function { entry_point: None, linkage: Linkage::Internal, ..module.functions[original].clone() };
        let copy = module.functions.push(function);
        module.bodies[copy] = module.bodies[original].clone();
        self.copied += module.bodies[copy].as_ref().map_or(0, |body| body.inst_count());
        self.originals[copy] = Some(original);
        self.owners.heights[copy] = self.owners.heights[original];
        copy
    }
}
