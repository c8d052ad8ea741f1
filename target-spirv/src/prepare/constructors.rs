//! The functions that a loader would run before and after a program.

use crate::emit::is_available;
use spirv::{ExecutionMode, ExecutionModel};
use spirv_isel::Target;
use spirv_mc::OperandKind;
use spirv_mir::*;

/// LLVM's list, the kernel that stands for it, and that kernel's mode.
const LISTS: [(&str, &str, ExecutionMode); 2] = [
    ("llvm.global_ctors", "__global_constructors", ExecutionMode::Initializer),
    ("llvm.global_dtors", "__global_destructors", ExecutionMode::Finalizer),
];

/// Adds a kernel for each list, which calls its functions by their priority.
pub(super) fn gather(module: &mut Module, target: &Target) {
    for (list, name, mode) in LISTS {
        let mut listed = plain_functions(module, list);
        if listed.is_empty() {
            continue;
        }
        listed.sort_by_key(|&(priority, _)| priority);
        if mode == ExecutionMode::Finalizer {
            listed.reverse();
        }
        let mut body = Body::new([]);
        let mut b = Builder::new(&module.cx, &mut body);
        listed.into_iter().for_each(|(_, id)| _ = b.call(id, module.functions[id].result.ty, &[]));
        b.ret(None);
        // SPIR-V 1.0 has no such modes, but the host can still start the kernel by its name.
        let mode = is_available(target, OperandKind::ExecutionMode, mode as u32).then_some((mode, Vec::new()));
        let entry_point = Some(EntryPoint { model: ExecutionModel::Kernel, modes: mode.into_iter().collect() });
        module.define(Function { entry_point, ..Function::new(name, Type::VOID, []) }, body);
    }
}

/// The priorities and functions of a list. Those that are kernels, as in C++ for OpenCL, are the host's to start.
fn plain_functions(module: &Module, list: &str) -> Vec<(u64, FuncId)> {
    let cx = &module.cx;
    let lists = module.globals.values().filter(|global| global.name == list).filter_map(|global| global.initializer);
    let read = |entry| {
        let &ConstData::Function(id) = super::symbol_at(cx, entry, 1)? else { return None };
        let is_plain = module.functions[id].entry_point.is_none() && module.functions[id].params.is_empty();
        is_plain.then_some((cx.as_u64(cx.const_member(entry, 0)?)?, id))
    };
    lists.flat_map(|list| cx.const_data(list).operands()).filter_map(read).collect()
}
