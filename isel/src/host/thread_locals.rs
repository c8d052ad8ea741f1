//! Thread-local variables on OpenCL, where a work-item has no memory of its own but its stack.
//!
//! Each kernel copies them into one block there, and hands its address down to the functions that need it.

use super::variables::named_in_initializers;
use crate::Pipeline;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use spirv_mir::cfg::{CallGraph, Reach};
use spirv_mir::*;

/// Leaves no use of a thread-local variable that can be written.
pub(crate) fn move_thread_locals(pipeline: &mut Pipeline<'_>) -> Result<()> {
    let is_per_thread = |global: &Global| global.thread_local && !global.constant;
    if pipeline.target.is_vulkan() || !pipeline.module.globals.values().any(is_per_thread) {
        return Ok(());
    }
    pipeline.module_pass("move-thread-locals", |module, _, workers| {
        let reach = Reach::of_module(module);
        let variables: Vec<_> =
            reach.globals.iter().copied().filter(|&id| is_per_thread(&module.globals[id])).collect();
        let block = StackBlock::replacing(module, &variables);
        let holders = module.definitions().filter(|&(id, body)| reach.has_function(id) && block.is_named_in(body));
        let users = CallGraph::new(module).with_callers(holders.map(|(id, _)| id));
        check(module, &reach, &variables, &users)?;

        let address_type = module.cx.pointer_type(AddrSpace::FUNCTION);
        module.for_each_body(workers, |module, id, body| {
            if users.contains(id) {
                let is_kernel = module.functions[id].entry_point.is_some();
                let passed = (!is_kernel).then(|| body.add_param(body.entry(), address_type).into());
                block.redirect(module, &users, body, passed);
            }
            Ok(())
        })?;
        for (id, function) in module.functions.iter_mut() {
            if users.contains(id) && function.entry_point.is_none() {
                function.params.push(address_type.into());
            }
        }
        Ok(())
    })
}

fn check(module: &Module, reach: &Reach, variables: &[GlobalId], users: &EntitySet<FuncId>) -> Result<()> {
    let in_initializers = named_in_initializers(module, reach);
    let variables = variables.iter().filter_map(|&variable| {
        let global = &module.globals[variable];
        let fault = match global.initializer {
            None => "has no definition",
            _ if global.space != AddrSpace::FUNCTION => "is not in address space 0",
            _ if in_initializers.contains(variable) => "has its address in an initializer",
            _ => return None,
        };
        let name = demangle(&global.name);
        Some(Error::unsupported(format!("`{name}` cannot be thread-local on OpenCL, since it {fault}")))
    });
    let functions = reach.functions.iter().filter(|&&id| {
        let function = &module.functions[id];
        users.contains(id) && function.entry_point.is_none() && (function.is_root() || reach.address_taken.contains(id))
    });
    Error::all(variables.chain(functions.map(|&id| {
        Error::unsupported("on OpenCL, only kernels and what they call by name can use a thread-local variable")
            .help("make the function internal, or name the kernels with `--entry`")
            .in_function(module, id)
    })))
}

struct Slot {
    /// A constant with the variable's first contents.
    contents: GlobalId,
    offset: u64,
    align: Align,
}

/// Where the variables lie.
struct StackBlock {
    slots: Vec<Slot>,
    /// The offset for each variable's address.
    offsets: FxHashMap<Value, u64>,
    bytes: u64,
    align: Align,
}

impl StackBlock {
    fn replacing(module: &mut Module, variables: &[GlobalId]) -> Self {
        let mut block = Self { slots: Vec::new(), offsets: FxHashMap::default(), bytes: 0, align: Align::ONE };
        for &variable in variables {
            let global = &mut module.globals[variable];
            global.linkage = Linkage::Internal;
            let (ty, align) = (global.ty, global.align.unwrap_or(module.cx.align(global.ty)));
            let contents = Global {
                initializer: global.initializer,
                constant: true,
                align: Some(align),
                ..Global::new(format!("{}.initial", global.name), ty, AddrSpace::FUNCTION)
            };
            let offset = align.round_up(block.bytes);
            block.slots.push(Slot { contents: module.globals.push(contents), offset, align });
            block.offsets.insert(module.global_address(variable).into(), offset);
            (block.bytes, block.align) = (offset.saturating_add(module.cx.size(ty)), block.align.max(align));
        }
        block
    }

    fn is_named_in(&self, body: &Body) -> bool {
        let mut is_named = false;
        body.for_each_operand(|value| is_named |= self.offsets.contains_key(&value));
        is_named
    }

    /// Makes a body use the block at `passed`, or else one of its own.
    fn redirect(&self, module: &Module, users: &EntitySet<FuncId>, body: &mut Body, passed: Option<Value>) {
        let mut named = Vec::new();
        body.for_each_operand(|value| named.extend(self.offsets.get(&value).map(|&offset| (value, offset))));
        let mut places = FxHashMap::default();
        let base = body.prepend(&module.cx, |b| {
            let base = passed.unwrap_or_else(|| self.allocate(module, b));
            for (address, offset) in named {
                places.entry(address).or_insert_with(|| b.ptr_add(base, offset as i64, &[]));
            }
            base
        });
        body.map_operands(|value| places.get(&value).copied().unwrap_or(value));
        for inst in body.blocks.values_mut().flat_map(|block| &mut block.insts) {
            if matches!(inst.op, Op::Call(callee) if users.contains(callee)) {
                inst.args.push(base, &mut body.lists);
            }
        }
    }

    fn allocate(&self, module: &Module, b: &mut Builder<'_>) -> Value {
        let base = b.alloca(b.cx.array_type(Type::I8, self.bytes.max(1)), self.align);
        for &Slot { contents, offset, align } in &self.slots {
            let bytes = b.int(b.cx.address_type(AddrSpace::FUNCTION), b.cx.size(module.globals[contents].ty) as i64);
            let args = [b.ptr_add(base, offset as i64, &[]), module.global_address(contents).into(), bytes];
            b.emit_aligned(Op::MemCopy, Type::VOID, &args, align);
        }
        base
    }
}
