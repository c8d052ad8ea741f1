//! Gives handles their own types where the input passes them as pointers, as clang did before version 17.

use super::classes::{Disguises, Holder, find_disguises};
use super::{SAMPLER, literal_sampler};
use crate::builtins::{Builtins, callee};
use spirv_mir::*;

/// Retypes every value and signature that stands for a handle.
pub fn retype(module: &mut Module, builtins: &Builtins, workers: &Workers) -> Result<()> {
    let Some(disguises) = find_disguises(module, builtins) else { return Ok(()) };
    for (id, function) in module.functions.iter_mut() {
        let params = function.params.iter_mut().enumerate().map(|(index, param)| (Some(index), param));
        for (index, param) in params.chain([(None, &mut function.result)]) {
            if let Some(&handle) = disguises.get(&Holder::Signature(id, index)) {
                *param = Param { decorations: std::mem::take(&mut param.decorations), ..handle.into() };
            }
        }
    }
    let retype_body =
        |module: &Module, id, body: &mut Body| Retyper { module, builtins, disguises: &disguises, id }.run(body);
    module.for_each_body(workers, retype_body).map(drop)
}

/// The work on one function. Registers only change their types; what is left to do is the constants that meet them.
struct Retyper<'a> {
    module: &'a Module,
    builtins: &'a Builtins,
    disguises: &'a Disguises,
    id: FuncId,
}

impl Retyper<'_> {
    fn run(&self, body: &mut Body) -> Result<()> {
        for (vreg, ty) in body.vregs.iter_mut() {
            *ty = self.register(vreg.into()).unwrap_or(*ty);
        }
        rewrite(&self.module.cx, body, |builder, inst| self.instruction(builder, inst))?;
        for block in body.order.clone() {
            let terminator = &mut body.blocks[block].terminator;
            if let (TerminatorKind::Return, Some(value)) = (&terminator.kind, &mut terminator.value) {
                *value = self.as_handle(*value, self.module.functions[self.id].result.ty)?;
            }
            for mut edge in terminator.edges.clone() {
                for (arg, &param) in
                    edge.args.as_mut_slice(&mut body.lists).iter_mut().zip(&body.blocks[edge.target].params)
                {
                    *arg = self.as_handle(*arg, body.vregs[param])?;
                }
            }
        }
        Ok(())
    }

    fn register(&self, value: Value) -> Option<Type> {
        self.disguises.get(&Holder::Register(self.id, value.as_vreg()?)).copied()
    }

    fn slot(&self, pointer: Option<VReg>) -> Option<Type> {
        self.disguises.get(&Holder::Slot(self.id, pointer?)).copied()
    }

    fn instruction(&self, builder: &mut Builder<'_>, inst: &mut Inst) -> Result<Outcome> {
        let (cx, mut args) = (builder.cx, builder.args(inst));
        let result = inst.result.expand().and_then(|result| self.register(result.into()));
        let is_handle = |value: &Value| self.register(*value).is_some();
        let wanted: Vec<(usize, Type)> = match (inst.op, callee(self.builtins, inst), result) {
            (_, Some(builtin), _) => {
                let handles = builtin.iter().flat_map(|builtin| builtin.disguised_handles());
                handles.filter_map(|(index, ty)| Some((index?, ty))).collect()
            }
            (Op::Call(callee), ..) => self.module.functions[callee].param_types().enumerate().collect(),
            (Op::Store, ..) if !is_handle(&args[0]) => {
                self.slot(args[0].as_vreg()).map(|ty| (1, ty)).into_iter().collect()
            }
            (Op::Select, _, Some(ty)) => vec![(1, ty), (2, ty)],
            (Op::Alloca(old), _, None) if old == Type::I32 || cx.space(old).is_some() => {
                inst.op = Op::Alloca(self.slot(inst.result.expand()).unwrap_or(old));
                return Ok(Outcome::Keep);
            }
            (Op::Load, _, Some(ty)) if !is_handle(&args[0]) => {
                return Ok(self.constant_at(args[0]).map(|value| self.as_handle(value, ty)).transpose()?.into());
            }
            (Op::Bitcast | Op::AddrSpaceCast | Op::Freeze | Op::IntToPtr, _, Some(ty))
                if args[0].as_const().is_some() || builder.ty(args[0]) == ty =>
            {
                return self.as_handle(args[0], ty).map(Outcome::Replace);
            }
            (Op::DebugValue | Op::DebugDeclare, ..) => return Ok(Outcome::Keep),
            _ => {
                let misused = result.or_else(|| args.iter().find_map(|&arg| self.register(arg)));
                let refusal = |ty| Error::unsupported(format!("a `{}` is also used as plain data", cx.show(ty)));
                return misused.map_or(Ok(Outcome::Keep), |ty| Err(refusal(ty)));
            }
        };
        for (index, ty) in wanted {
            args[index] = self.as_handle(args[index], ty)?;
        }
        inst.args = builder.body.list(&args);
        Ok(Outcome::Keep)
    }

    /// The value of the constant global at `pointer`, which is where SPIR 1.2 keeps a program's samplers.
    fn constant_at(&self, pointer: Value) -> Option<Value> {
        let &ConstData::Global(id) = self.module.cx.data_of(pointer)? else { return None };
        let global = &self.module.globals[id];
        global.initializer.filter(|_| global.constant).map(Value::from)
    }

    /// A constant as the handle `ty`. Other values, and values for other types, stay as they are.
    fn as_handle(&self, value: Value, ty: Type) -> Result<Value> {
        let cx = &self.module.cx;
        let (Some(constant), Some(handle)) = (value.as_const(), cx.as_opaque(ty)) else { return Ok(value) };
        Ok(match cx.as_u64(constant) {
            _ if cx.const_type(constant) == ty => constant,
            Some(bits) if *handle.name == *SAMPLER => literal_sampler(cx, bits)?,
            _ if cx.is_undef(constant) => cx.undef(ty),
            _ => cx.zero(ty),
        }
        .into())
    }
}
