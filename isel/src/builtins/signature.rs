//! A declaration's types, with what its mangled name adds to them.
//!
//! The IR's types are the truth. The mangling adds signs, pointees and the kinds of handle, and is believed only where
//! it agrees with them: front ends leave parameters out, and misplace qualifiers and substitutions.

use super::handles;
use spirv_mir::{Context, FloatKind, Function, Param, ParamAttributes, Type, TypeData, demangle};

/// A parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Argument {
    pub ty: Type,
    /// The sign of its integers, or of those that it points to.
    pub is_signed: Option<bool>,
    pub pointee: Option<Type>,
    /// Whether the pointee is atomic, if that is known.
    pub is_atomic: Option<bool>,
    /// The image, sampler or other handle that it stands for, where `ty` is only a pointer or an integer.
    pub handle: Option<Type>,
    /// Whether a call passes a pointer to it, as clang does for a wide `_BitInt`.
    pub is_in_memory: bool,
}

impl From<Type> for Argument {
    fn from(ty: Type) -> Self {
        Self { ty, is_signed: None, pointee: None, is_atomic: None, handle: None, is_in_memory: false }
    }
}

/// A function's signature as its source had it.
#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub result: Argument,
    pub parameters: Vec<Argument>,
    /// Whether a call passes a pointer for the result before the parameters.
    pub returns_through_pointer: bool,
}

impl Signature {
    pub fn new(cx: &Context, function: &Function) -> Self {
        let is_result = |param: &&Param| param.attributes.contains(ParamAttributes::STRUCT_RETURN);
        let returned = function.params.first().filter(is_result).and_then(|param| param.pointee);
        let source = if function.name.starts_with("_Z") { demangle(&function.name) } else { "".into() };
        let (result_text, mut texts) = split_declaration(&source);
        let parameters = &function.params[returned.is_some().into()..];
        Self {
            result: returned.map_or_else(|| argument(cx, &function.result, result_text), Argument::from),
            parameters: parameters.iter().map(|param| argument(cx, param, texts.next().unwrap_or(""))).collect(),
            returns_through_pointer: returned.is_some(),
        }
    }
}

/// The result type, which only templates state, and the parameter types of `result name<...>(parameters)`.
fn split_declaration(source: &str) -> (&str, impl Iterator<Item = &str>) {
    let outside_brackets = || {
        let mut depth = 0;
        move |letter| {
            depth += i32::from(matches!(letter, '(' | '<')) - i32::from(matches!(letter, ')' | '>'));
            depth == 0
        }
    };
    let (head, parameters) = source.rsplit_once(outside_brackets()).unwrap_or_default();
    let result = head.split_once('<').and_then(|(typed_name, _)| typed_name.rsplit_once(' ')).unwrap_or_default().0;
    let parameters = parameters.strip_suffix(')').unwrap_or_default();
    let mut is_outside = outside_brackets();
    (result, parameters.split(move |letter| is_outside(letter) && letter == ','))
}

fn argument(cx: &Context, param: &Param, text: &str) -> Argument {
    if let Some(ty) = param.copied_type().filter(|&ty| cx.is_int(ty)) {
        return Argument { is_in_memory: true, ..ty.into() };
    }
    let mut argument = Argument { pointee: param.pointee, ..param.ty.into() };
    let Some(source) = SourceType::parse(cx, text) else { return argument };
    let is_pointer = cx.space(param.ty).is_some();
    if source.is_handle && source.pointers == 0 {
        argument.handle = Some(source.ty).filter(|_| cx.as_opaque(param.ty).is_none());
    } else if source.pointers == 1 && is_pointer {
        (argument.pointee, argument.is_atomic) = (Some(source.ty), Some(source.is_atomic));
        argument.is_signed = source.is_signed;
    } else if source.pointers == 0 && cx.scalar(source.ty) == cx.scalar(param.ty) {
        argument.is_signed = source.is_signed;
    }
    argument
}

/// A type as the demangler writes it, such as `unsigned int __vector(4) const AS1*`.
struct SourceType {
    /// What is left without the pointers.
    ty: Type,
    is_signed: Option<bool>,
    is_atomic: bool,
    is_handle: bool,
    pointers: usize,
}

impl SourceType {
    fn parse(cx: &Context, text: &str) -> Option<Self> {
        let words = || text.split([' ', '*', '&', '(', ')']).filter(|word| !word.is_empty());
        let has = |wanted| words().any(|word| word == wanted);
        let (mut pointers, is_atomic) = (text.matches(['*', '&']).count(), has("_Atomic"));
        let name = words().find(|&word| !matches!(word, "signed" | "unsigned"))?;
        if let Some(ty) = handles::named(cx, name) {
            // The SPIR-V friendly names are those of the structures that handles used to point to.
            pointers = pointers.saturating_sub(name.starts_with("__spirv_").into());
            return Some(Self { ty, is_signed: None, is_atomic, is_handle: true, pointers });
        }
        let scalar = match name {
            "char" | "bool" | "void" => Type::I8,
            "short" => Type::I16,
            "int" => Type::I32,
            "long" => Type::I64,
            "half" | "_Float16" => Type::F16,
            "std::bfloat16_t" | "__bf16" => cx.intern_type(TypeData::Float(FloatKind::BFloat)),
            "float" => Type::F32,
            "double" => Type::F64,
            _ => return None,
        };
        let lanes = words().skip_while(|&word| word != "__vector").nth(1).and_then(|lanes| lanes.parse().ok());
        let ty = lanes.filter(|&lanes| lanes > 0).map_or(scalar, |lanes| cx.vector_type(scalar, lanes));
        let is_signed = cx.is_int(ty).then(|| !has("unsigned") && name != "bool");
        Some(Self { ty, is_signed, is_atomic, is_handle: false, pointers })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use spirv_mir::{AddrSpace, DataLayout};

    fn context() -> Context {
        Context::new(DataLayout::parse("e").unwrap())
    }

    #[test]
    fn substitutions_carry_signs_and_pointees() {
        let cx = context();
        let (vector, pointer) = (cx.vector_type(Type::I32, 2), cx.pointer_type(AddrSpace::GLOBAL));
        let function = Function::new("_Z1fDv2_jPU3AS1KS_PU3AS1VU7_Atomici", Type::VOID, [vector, pointer, pointer]);
        let parameters = Signature::new(&cx, &function).parameters;
        let facts: Vec<_> = parameters.iter().map(|it| (it.is_signed, it.pointee, it.is_atomic)).collect();
        let pointers = [(Some(false), Some(vector), Some(false)), (Some(true), Some(Type::I32), Some(true))];
        assert_eq!((facts[0], &facts[1..]), ((Some(false), None, None), &pointers[..]));
    }

    #[test]
    fn a_template_states_its_result() {
        let cx = context();
        let function = Function::new("_Z1fIDv2_jET_i", cx.vector_type(Type::I32, 2), [Type::I32]);
        let signature = Signature::new(&cx, &function);
        assert_eq!((signature.result.is_signed, signature.parameters[0].is_signed), (Some(false), Some(true)));
    }

    #[test]
    fn a_mangling_that_contradicts_the_ir_is_ignored() {
        let function = Function::new("_Z1fh", Type::VOID, [Type::I32, Type::F32]);
        assert_eq!(Signature::new(&context(), &function).parameters, [Type::I32.into(), Type::F32.into()]);
    }
}
