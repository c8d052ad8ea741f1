//! Function pointers, for targets that have none.
//!
//! The address of a function becomes a small number. An indirect call goes to the *dispatcher* of its signature, which
//! switches over the functions of that type whose address is taken, and traps for any other number.

use super::{rewrite_some, trap};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// C++ keeps a flag in the low bit of a pointer to a method, so addresses must be even.
const ADDRESS_STEP: u32 = 4;

/// Without `has_calls`, there are at most addresses to replace.
pub(super) fn lower(module: &mut Module, workers: &Workers, has_calls: bool) -> Result<()> {
    let holders = constants_with_addresses(&module.cx);
    let holds_address = |value: Value| value.as_const().is_some_and(|constant| holders.contains(constant));
    let in_code = module.for_each_body(workers, |_, _, body| {
        let mut found = false;
        body.for_each_operand(|value| found |= holds_address(value));
        Ok(found)
    })?;
    let mut addresses = Addresses {
        cx: &module.cx,
        holders: &holders,
        numbers: SecondaryMap::new(),
        taken: Vec::new(),
        replaced: FxHashMap::default(),
    };
    for (id, _) in in_code.into_iter().filter(|&(_, found)| found) {
        module.bodies[id].iter_mut().for_each(|body| addresses.replace_in_code(body));
    }
    for global in module.globals.values_mut() {
        global.initializer = global.initializer.map(|data| addresses.replace_in_data(data));
    }
    let taken = addresses.taken;
    if has_calls {
        dispatch_calls(module, workers, &taken)?;
    }
    if !taken.is_empty() {
        passes::remove_unreachable(module);
    }
    Ok(())
}

fn constants_with_addresses(cx: &Context) -> EntitySet<Const> {
    let mut holders = EntitySet::with_capacity(cx.const_count());
    for constant in cx.constants() {
        let data = cx.const_data(constant);
        if matches!(data, ConstData::Function(_)) || data.operands().any(|operand| holders.contains(operand)) {
            holders.insert(constant);
        }
    }
    holders
}

struct Addresses<'a> {
    cx: &'a Context,
    holders: &'a EntitySet<Const>,
    numbers: SecondaryMap<FuncId, u32>,
    /// The functions that have a number, with it.
    taken: Vec<(FuncId, u32)>,
    replaced: FxHashMap<Const, Const>,
}

impl Addresses<'_> {
    /// The integer that the address of a function becomes, if `constant` is one.
    fn number(&mut self, constant: Const) -> Option<Value> {
        let &ConstData::Function(id) = self.cx.const_data(constant) else { return None };
        if self.numbers[id] == 0 {
            self.numbers[id] = (self.taken.len() as u32 + 1) * ADDRESS_STEP;
            self.taken.push((id, self.numbers[id]));
        }
        let ty = self.cx.int_type(self.cx.bits(self.cx.const_type(constant)));
        Some(self.cx.int(ty, self.numbers[id].into()).into())
    }

    fn replace_in_data(&mut self, constant: Const) -> Const {
        let (cx, ty) = (self.cx, self.cx.const_type(constant));
        if !self.holders.contains(constant) {
            return constant;
        } else if let Some(&known) = self.replaced.get(&constant) {
            return known;
        }
        let replaced = match (self.number(constant), cx.const_data(constant)) {
            (Some(number), _) => cx.const_inst(Op::IntToPtr, ty, &[number]),
            (_, ConstData::Aggregate(members)) => {
                cx.aggregate(ty, members.iter().map(|&member| self.replace_in_data(member)).collect::<Vec<_>>())
            }
            (_, ConstData::Inst { op, args }) if op.is_generic() => {
                let replace = |&arg: &Value| arg.as_const().map_or(arg, |inner| self.replace_in_data(inner).into());
                cx.const_inst(*op, ty, &args.iter().map(replace).collect::<Args>())
            }
            _ => constant,
        };
        self.replaced.insert(constant, replaced);
        replaced
    }

    /// A SPIR-V instruction that names a function, such as `OpEnqueueKernel`, goes on naming it.
    fn replace_in_code(&mut self, body: &mut Body) {
        passes::remove_dead_code(self.cx, body);
        let mut rewriter = Rewriter::new(self.cx, body);
        while rewriter.next_block().is_some() {
            while let Some(inst) = rewriter.next_inst() {
                if inst.op.is_generic() && !inst.is_debug_record() {
                    self.replace_in_list(&mut rewriter, inst.args);
                }
                rewriter.push(inst);
            }
            rewriter.edit_terminator(|b, terminator| {
                terminator.value = terminator.value.map(|value| self.pointer(b, value));
                terminator.edges.iter().for_each(|edge| self.replace_in_list(b, edge.args));
            });
        }
    }

    fn replace_in_list(&mut self, b: &mut Builder<'_>, mut list: ValueList) {
        for index in 0..list.len(&b.body.lists) {
            let value = self.pointer(b, list.as_slice(&b.body.lists)[index]);
            list.as_mut_slice(&mut b.body.lists)[index] = value;
        }
    }

    fn pointer(&mut self, b: &mut Builder<'_>, value: Value) -> Value {
        let number = value.as_const().and_then(|constant| self.number(constant));
        number.map_or(value, |number| b.emit(Op::IntToPtr, b.ty(value), &[number]))
    }
}

fn dispatch_calls(module: &mut Module, workers: &Workers, taken: &[(FuncId, u32)]) -> Result<()> {
    let mut candidates = FxHashMap::<Type, Vec<_>>::default();
    taken.iter().for_each(|&(id, number)| {
        candidates.entry(module.functions[id].ty(&module.cx)).or_default().push((id, number))
    });
    let signature = |op| if let Op::CallIndirect(signature) = op { Some(signature) } else { None };
    let called: Vec<Type> =
        module.definitions().flat_map(|(_, body)| body.insts()).filter_map(|inst| signature(inst.op)).collect();
    let mut dispatchers = FxHashMap::default();
    for ty in called {
        dispatchers
            .entry(ty)
            .or_insert_with(|| define_dispatcher(module, ty, &candidates.remove(&ty).unwrap_or_default()));
    }
    let done = module.for_each_body(workers, |module, _, body| {
        rewrite_some(
            &module.cx,
            body,
            |op| signature(op).is_some(),
            |b, inst| {
                let callee = b.body.args(inst)[0];
                let address = b.cast(Op::PtrToInt, callee, b.cx.int_type(b.cx.bits(b.ty(callee))));
                let number = b.resize_unsigned(address, Type::I32);
                inst.args.as_mut_slice(&mut b.body.lists)[0] = number;
                inst.op = signature(inst.op).map_or(inst.op, |ty| Op::Call(dispatchers[&ty]));
                Ok(Outcome::Keep)
            },
        )
    });
    done.map(drop)
}

fn define_dispatcher(module: &mut Module, signature: Type, candidates: &[(FuncId, u32)]) -> FuncId {
    let cx = &module.cx;
    let mut types = cx.type_data(signature).mentions();
    let result = types.next().unwrap_or(Type::VOID);
    let function = Function::new(
        format!("indirect_call.{}", module.functions.len()),
        result,
        [Type::I32].into_iter().chain(types),
    );
    let body = Body::build(cx, &function, |b, params| {
        let keys = candidates.iter().map(|&(_, number)| cx.u32(number)).collect();
        b.switch(params[0], keys, result, |b, case| match case {
            Some(index) => b.call(candidates[index].0, result, &params[1..]),
            None => trap(b, result, &[]),
        })
    });
    module.define(function, body)
}
