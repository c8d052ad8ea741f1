//! Which builtin a declaration is, or why it is none of the overloads of its name.

use super::instruction;
use super::matching::{Bindings, Mismatch, Place};
use super::signature::{Argument, Signature};
use super::symbol::{LLVM_PREFIX, Postfix, Symbol};
use super::table::{self, List, Node, NodeId, Overload};
use crate::Target;
use spirv_mir::{Context, Error, Function, Op, Result, Type};

/// The starts of the intrinsics that the lowering of shaders takes care of.
const RESOURCE_INTRINSICS: [&str; 3] = ["llvm.spv.resource.", "llvm.spv.pushconstant.", "llvm.dx.resource."];

/// A declaration that is a builtin.
#[derive(Clone, Debug)]
pub(super) struct Builtin {
    /// The instruction that it is named after, if any.
    pub instruction: Option<Op>,
    pub conditions: List,
    pub lowering: Lowering,
    pub signature: Signature,
    pub bindings: Bindings,
    pub postfix: Postfix,
}

/// What a call to a [`Builtin`] becomes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lowering {
    /// The dag of an overload.
    Dag(NodeId),
    /// This instruction, with the arguments as its operands.
    Instruction(Op),
}

impl Builtin {
    /// Nothing if the function is the user's own.
    pub fn resolve(cx: &Context, target: &Target, function: &Function) -> Option<Result<Self>> {
        let symbol = Symbol::new(&function.name);
        let overloads = |name| table::overloads(name, symbol.is_mangled, target);
        let is_known = |&(name, _): &(_, _)| overloads(name).next().is_some() || instruction::named(name).is_some();
        let Some((name, suffixes)) = symbol.splits().find(is_known) else {
            return refuse_unknown_intrinsic(target, &function.name).err().map(Err);
        };

        let (mut signature, postfix) = (Signature::new(cx, function), Postfix::new(suffixes));
        signature.result.is_signed = postfix.result_is_signed.or(signature.result.is_signed);
        let (instruction, mut mismatches) = (instruction::named(name), Vec::new());
        let present_name = instruction.and_then(instruction::name_of);
        for overload in table::overloads(present_name.as_deref().unwrap_or(name), symbol.is_mangled, target) {
            match Bindings::new(cx, overload, &signature) {
                Ok(_) if function.variadic && !overload.variadic => mismatches.push((overload, Mismatch::Count)),
                Ok(bindings) => {
                    let lowering = match (table::node(overload.lowering), instruction) {
                        (Node::Named, Some(op)) => Lowering::Instruction(op),
                        _ => Lowering::Dag(overload.lowering),
                    };
                    let conditions = overload.conditions;
                    return Some(Ok(Self { instruction, conditions, lowering, signature, bindings, postfix }));
                }
                Err(mismatch) => mismatches.push((overload, mismatch)),
            }
        }
        Some(Err(match instruction.filter(|_| mismatches.is_empty()) {
            Some(op) => instruction::without_rules(op),
            None => no_overload_fits(cx, name, &signature, &mismatches),
        }))
    }

    /// The handles that a call passes as pointers or integers, each with the index of its operand, or with none if it
    /// is the result.
    pub fn disguised_handles(&self) -> impl Iterator<Item = (Option<usize>, Type)> {
        let parameters = self.signature.parameters.iter().enumerate();
        let mangled = parameters.filter_map(|(index, parameter)| Some((Place::Parameter(index), parameter.handle?)));
        let result = self.signature.result.handle.map(|handle| (Place::Result, handle));
        let first = usize::from(self.signature.returns_through_pointer);
        self.bindings.handles.iter().copied().chain(mangled).chain(result).map(move |(place, handle)| match place {
            Place::Parameter(index) => (Some(first + index), handle),
            Place::Result => (None, handle),
        })
    }
}

fn refuse_unknown_intrinsic(target: &Target, name: &str) -> Result<()> {
    let is_allowed = target.allowed_intrinsics.iter().any(|prefix| name.starts_with(prefix))
        || (target.is_vulkan() && RESOURCE_INTRINSICS.iter().any(|prefix| name.starts_with(prefix)));
    if is_allowed || !name.starts_with(LLVM_PREFIX) {
        return Ok(());
    }
    Err(Error::unsupported(format!("the intrinsic `{name}` has no counterpart on this target"))
        .help("`--spv-allow-unknown-intrinsics` leaves it as an imported function"))
}

fn no_overload_fits(cx: &Context, name: &str, signature: &Signature, mismatches: &[(&Overload, Mismatch)]) -> Error {
    let arguments: Vec<String> = signature.parameters.iter().map(|argument| show(cx, argument)).collect();
    let call = format!("{name}({}) -> {}", arguments.join(", "), show(cx, &signature.result));
    let mut error = Error::invalid(format!("no overload of the builtin `{name}` fits `{call}`"));
    for &(overload, mismatch) in mismatches {
        let reason = match mismatch {
            Mismatch::Count => "the number of arguments differs".to_owned(),
            Mismatch::At(place, matcher) => {
                let (what, argument) = match place {
                    Place::Result => ("the result".to_owned(), &signature.result),
                    Place::Parameter(index) => (format!("argument {}", index + 1), &signature.parameters[index]),
                };
                format!("{what}, `{}`, does not fit `{}`", show(cx, argument), table::matcher_text(matcher))
            }
        };
        error = error.note(format!("candidate {}: {reason}", show_overload(name, overload)));
    }
    error.help("a function of your own by this name needs a body")
}

fn show(cx: &Context, argument: &Argument) -> String {
    let sign = argument.is_signed.map_or("", |is_signed| if is_signed { "signed " } else { "unsigned " });
    let atomic = if argument.is_atomic == Some(true) { "atomic " } else { "" };
    match (argument.handle, argument.pointee) {
        (Some(handle), _) => cx.show(handle).to_string(),
        (None, Some(pointee)) => format!("{} to {atomic}{sign}{}", cx.show(argument.ty), cx.show(pointee)),
        (None, None) => format!("{sign}{}", cx.show(argument.ty)),
    }
}

fn show_overload(name: &str, overload: &Overload) -> String {
    let parameters = overload.parameters.get().iter().map(|&matcher| table::matcher_text(matcher));
    let parameters: Vec<&str> = parameters.chain(overload.variadic.then_some("...")).collect();
    let signature = format!("`{name}({}) -> {}`", parameters.join(", "), table::matcher_text(overload.result));
    match overload.constraints.get() {
        "" => signature,
        constraints => format!("{signature} for {constraints}"),
    }
}
