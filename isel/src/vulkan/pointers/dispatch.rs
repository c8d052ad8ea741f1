//! Accesses that may reach several arenas, which switch on the pointer's tag.
//!
//! Loads and stores that are alike share one function with the switch in it, so the code does not grow with accesses
//! times arenas.

use super::Plan;
use super::access::Variable;
use super::address::Address;
use super::arenas::{ArenaId, Targets};
use super::roots::without_addresses;
use super::survey::Action;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// The variables that one function can name.
pub struct Scope<'a> {
    pub module: &'a Module,
    pub plan: &'a Plan,
    /// The entry point that alone reaches the function.
    pub entry: Option<FuncId>,
    pub locals: FxHashMap<ArenaId, Value>,
}

impl<'a> Scope<'a> {
    /// Builds `access` for each arena that an address may point into, and gives the `result` of the one that runs.
    /// `handle` is the type of the image or sampler that is wanted, or `void`.
    pub fn dispatch(
        &self,
        builder: &mut Builder<'_>,
        (address, targets): (&Address, &[ArenaId]),
        (handle, result): (Type, Type),
        access: &mut dyn FnMut(&mut Builder<'_>, &Variable<'a>) -> Result<Value>,
    ) -> Result<Value> {
        let mut access = |builder: &mut Builder<'_>, id| match self.variable(builder, id, address, handle) {
            Some(variable) => access(builder, &variable),
            None => Ok(builder.undef(result)),
        };
        let arenas = &self.plan.arenas;
        let (&last, others) = match targets.split_last() {
            None => return Ok(builder.undef(result)),
            Some((&only, [])) => return access(builder, only),
            Some(several) => several,
        };
        let has_elements = targets.iter().any(|&id| arenas.all[id].is_array);
        let number_bits = if has_elements { (1 << arenas.encoding.arena_bits) - 1 } else { u32::MAX };
        let number = builder.and(address.tag, builder.u32(number_bits));
        let tags = others.iter().map(|&id| builder.cx.u32(arenas.all[id].tag)).collect();
        builder
            .try_switch(number, tags, result, |builder, case| access(builder, case.map_or(last, |index| others[index])))
    }

    fn variable(
        &self,
        builder: &mut Builder<'_>,
        id: ArenaId,
        address: &Address,
        handle: Type,
    ) -> Option<Variable<'a>> {
        let Plan { arenas, variables, .. } = self.plan;
        let arena = &arenas.all[id];
        let pointer = match arena.space {
            AddrSpace::FUNCTION => *self.locals.get(&id)?,
            _ => self.module.variable(variables.global(arenas, id, self.entry, handle)?).into(),
        };
        let element = arena.is_array.then(|| arenas.encoding.element(builder, address));
        let mut decorations = arena.resource().into_iter().flat_map(|id| &self.module.globals[id].decorations);
        let non_uniform = arena.is_array && decorations.any(|each| each.kind == spirv::Decoration::NonUniform);
        Some(Variable { pointer, space: arena.space, form: &arena.form, element, non_uniform })
    }

    /// Loads, or stores `stored`, with any switch in place.
    pub fn transfer(
        &self,
        builder: &mut Builder<'_>,
        transfer: &Transfer,
        address: &Address,
        stored: Option<Value>,
    ) -> Result<Value> {
        let &Transfer { ref targets, ty, align, volatile, .. } = transfer;
        let types = (Type::VOID, transfer.result(builder.cx));
        builder.with_flags(if volatile { Flags::VOLATILE } else { Flags::empty() }, |builder| {
            self.dispatch(builder, (address, targets), types, &mut |builder, variable| match stored {
                Some(value) => variable.store(builder, address, ty, value, align).map(|()| value),
                None => variable.load(builder, address, ty, align),
            })
        })
    }
}

/// All that matters about a load or a store, but for its operands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub entry: Option<FuncId>,
    pub targets: Targets,
    pub action: Action,
    pub ty: Type,
    pub align: Align,
    pub volatile: bool,
}

impl Transfer {
    pub fn result(&self, cx: &Context) -> Type {
        if self.action.writes() { Type::VOID } else { without_addresses(cx, self.ty) }
    }
}

/// The functions that switch on a tag. Each takes the offset, the tag, and for a store the value.
#[derive(Default)]
pub struct Dispatchers {
    functions: FxHashMap<Transfer, FuncId>,
    order: Vec<Transfer>,
}

impl Dispatchers {
    pub fn declare(module: &mut Module, Plan { survey, arenas, .. }: &Plan) -> Self {
        let mut dispatchers = Self::default();
        for access in survey.accesses.iter().filter(|access| access.action.is_transfer()) {
            let targets = arenas.targets(survey, access.function, access.place.node, access.action);
            if targets.len() < 2 {
                continue;
            }
            let (entry, action, ty) = (survey.owners.functions[access.function], access.action, access.ty);
            let transfer = Transfer { entry, targets, action, ty, align: access.align, volatile: access.volatile };
            dispatchers.functions.entry(transfer).or_insert_with_key(|transfer| {
                let stored = action.writes().then(|| without_addresses(&module.cx, ty));
                let name = if action.writes() { "store_by_tag" } else { "load_by_tag" };
                dispatchers.order.push(transfer.clone());
                let params = [Type::I32, Type::I32].into_iter().chain(stored);
                module.functions.push(Function::new(name, transfer.result(&module.cx), params))
            });
        }
        dispatchers
    }

    pub fn get(&self, transfer: &Transfer) -> Option<FuncId> {
        (transfer.targets.len() > 1).then(|| self.functions.get(transfer).copied())?
    }

    pub fn define(&self, module: &mut Module, plan: &Plan) -> Result<()> {
        for transfer in &self.order {
            let id = self.functions[transfer];
            let mut body = Body::new(module.functions[id].param_types());
            let params: Args = body.params().iter().map(|&param| param.into()).collect();
            let scope = Scope { module, plan, entry: transfer.entry, locals: FxHashMap::default() };
            let mut builder = Builder::new(&module.cx, &mut body);
            let address = Address::computed(&module.cx, params[1], params[0]);
            let value = scope.transfer(&mut builder, transfer, &address, params.get(2).copied())?;
            builder.ret((!transfer.action.writes()).then_some(value));
            module.bodies[id] = Some(Box::new(body));
        }
        Ok(())
    }
}
