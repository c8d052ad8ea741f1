//! SPIR-V instructions in the input become calls to their builtins, so that one table checks both.

use super::instruction;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// Replaces each SPIR-V instruction of a verified module by a call to the `__spirv_*` function of its name, and
/// refuses those that have none. Only `OpDecorate` stays.
pub fn selected_to_calls(module: &mut Module) -> Result<()> {
    let Module { cx, functions, bodies, .. } = module;
    let mut declared = FxHashMap::default();
    let mut faults = Vec::new();
    for (id, body) in bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
        if !body.insts().any(becomes_call) {
            continue;
        }
        let rewritten = rewrite(cx, body, |b, inst| {
            if !becomes_call(inst) {
                return Ok(Outcome::Keep);
            }
            let name = instruction::name_of(inst.op).ok_or_else(|| {
                Error::unsupported(format!("`{}` cannot be part of the input", inst.op))
                    .help("variables, constants, control flow and debug information have generic forms")
            })?;
            let arguments = b.args(inst).iter().map(|&operand| argument(cx, operand)).collect::<Result<Args>>()?;
            let (result, types): (_, Vec<Type>) =
                (b.body.result_type(inst), arguments.iter().map(|&it| b.ty(it)).collect());
            let declare = || functions.push(declaration(cx, name, result, &types));
            inst.op = Op::Call(*declared.entry((inst.op, cx.function_type(result, &*types))).or_insert_with(declare));
            inst.args = b.body.list(&arguments);
            Ok(Outcome::Keep)
        });
        faults.extend(rewritten.err().map(|fault| (id, fault)));
    }
    Error::all(faults.into_iter().map(|(id, fault)| fault.in_function(module, id)))
}

fn becomes_call(inst: &Inst) -> bool {
    !inst.op.is_generic() && inst.op != spirv::Op::Decorate.into()
}

/// An operand as a call passes it: a literal as an `i32`, and a type as a value of it.
fn argument(cx: &Context, operand: Value) -> Result<Value> {
    let is_data = |ty| !matches!(cx.type_data(ty), TypeData::Void | TypeData::Function(_));
    Ok(match operand.kind() {
        ValueKind::Literal(number) => cx.u32(number as u32).into(),
        ValueKind::Type(ty) if is_data(ty) => cx.undef(ty).into(),
        ValueKind::Const(constant)
            if let ConstData::Words(words) = cx.const_data(constant)
                && let [word] = **words =>
        {
            cx.u32(word).into()
        }
        ValueKind::Const(constant) if is_data(cx.const_type(constant)) => operand,
        ValueKind::VReg(_) => operand,
        _ => return Err(Error::invalid("an operand is neither a value nor a number")),
    })
}

fn declaration(cx: &Context, name: String, result: Type, params: &[Type]) -> Function {
    let mut function = Function::new(name, result, params.iter().copied());
    function.linkage = Linkage::External;
    function.params.iter_mut().for_each(|param| param.pointee = cx.pointee(param.ty));
    function
}
