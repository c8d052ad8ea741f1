//! The decorations that a module states itself. As from metadata, those with no meaning on the target are dropped.

use super::super::decorations::is_kept;
use super::{grammar, require};
use spirv::Decoration::{self as Kind, *};
use spirv::Scope;
use spirv_isel::Target;
use spirv_mc::OperandKind;
use spirv_mir::{Builder, Context, Decoration, Error, Function, Inst, Module, Outcome, Result, Value};

/// What a decoration stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Variable,
    Function,
    Value,
}

fn check(cx: &Context, target: &Target, subject: Subject, kind: Kind, operands: &[Value]) -> Result<()> {
    grammar::check_enumerant(cx, OperandKind::Decoration, kind as u32, operands)?;
    let may_stand = match kind {
        Flat | NoPerspective | Centroid | Sample | Component | PerVertexKHR | InputAttachmentIndex => {
            subject == Subject::Variable
        }
        Uniform | AlignmentId | MaxByteOffsetId => subject != Subject::Function,
        UniformId => {
            let scope = cx.as_u64(operands[0]).and_then(|scope| Scope::from_u32(scope as u32));
            let has_scope = |scope| scope == Scope::Subgroup || (!target.is_vulkan() && scope <= Scope::Invocation);
            subject != Subject::Function && scope.is_some_and(has_scope)
        }
        // These are for layouts, stages and pointers that the backend does not have, or name what it declares itself.
        GLSLShared | GLSLPacked | Patch | Stream | XfbBuffer | XfbStride | PerPrimitiveEXT | AliasedPointer
        | RestrictPointer | AliasScopeINTEL | NoAliasINTEL | CounterBuffer => false,
        _ => true,
    };
    require(may_stand, format_args!("the decoration `{kind:?}` cannot stand here"))
}

fn admit_all(cx: &Context, target: &Target, subject: Subject, decorations: &mut Vec<Decoration>) -> Result<()> {
    decorations.retain(|decoration| is_kept(target, decoration.kind));
    decorations.iter().try_for_each(|decoration| check(cx, target, subject, decoration.kind, &decoration.operands))
}

pub(super) fn admit_on_symbols(module: &mut Module, target: &Target) -> Result<()> {
    for global in module.globals.values_mut() {
        admit_all(&module.cx, target, Subject::Variable, &mut global.decorations)
            .map_err(|error| error.note(format!("on the variable `{}`", global.name)))?;
    }
    for id in module.functions.keys() {
        admit_on_function(&module.cx, target, &mut module.functions[id])
            .map_err(|error| error.in_function(module, id))?;
    }
    Ok(())
}

fn admit_on_function(cx: &Context, target: &Target, function: &mut Function) -> Result<()> {
    admit_all(cx, target, Subject::Function, &mut function.decorations)?;
    let mut params = function.params.iter_mut().chain([&mut function.result]);
    params.try_for_each(|param| admit_all(cx, target, Subject::Value, &mut param.decorations))
}

/// An `OpDecorate`.
pub(super) fn admit_instruction(b: &mut Builder<'_>, target: &Target, inst: &Inst) -> Result<Outcome> {
    let malformed = || Error::invalid("`OpDecorate` needs a value and a decoration, and has no result");
    let (&[subject, kind, ref operands @ ..], None) = (b.body.args(inst), inst.result.expand()) else {
        return Err(malformed());
    };
    let kind = grammar::word(b.cx, kind).and_then(Kind::from_u32).ok_or_else(malformed)?;
    if subject.as_vreg().is_none() && subject.as_const().is_none() {
        return Err(malformed());
    }
    check(b.cx, target, Subject::Value, kind, operands)?;
    // Vulkan's lowering says how exact each operation is, from its flags.
    let is_overruled = kind == FPFastMathMode && target.is_vulkan();
    Ok(if is_kept(target, kind) && !is_overruled { Outcome::Keep } else { Outcome::Remove })
}
