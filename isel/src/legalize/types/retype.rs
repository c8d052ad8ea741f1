//! The walk that replaces one kind of type throughout a function.

use crate::legalize::legality::only_moves;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_mir::{
    Align, Args, Body, Builder, Const, ConstData, Contents, Context, Error, Function, FunctionType, Inst, Op, Result,
    Rewriter, StructType, Terminator, TerminatorKind, Type, TypeData, VReg, Value, ValueList,
};

/// How values of some illegal types are kept in other types.
pub(super) trait Representation {
    /// A type that holds none of these is left alone.
    fn suspects(&self) -> Contents;

    /// What stands for `ty`, if it is one of the illegal types itself.
    fn replace_type(&self, ty: Type) -> Option<Type>;

    /// What stands for a constant of such a type, unless it is not plain data.
    fn replace_constant(&self, constant: Const, new: Type) -> Option<Const>;

    /// Makes a value that comes from the host keep the representation's rules.
    fn accept(&self, _: &mut Builder<'_>, value: Value, _old: Type) -> Value {
        value
    }

    /// Writes what an instruction does, and gives its result; or nothing, if it only needs the new types.
    fn lower(&self, b: &mut Builder<'_>, it: &Retyped) -> Result<Option<Value>>;
}

/// An instruction that gives or takes a value whose type changes.
pub(super) struct Retyped {
    pub op: Op,
    /// The operands, in their new types.
    pub args: Args,
    pub old_args: SmallVec<[Type; 8]>,
    pub result: Type,
    pub old_result: Type,
    pub align: Align,
}

impl Retyped {
    /// Lets an instruction through if it only hands values on, and refuses any other.
    pub fn pass_or_refuse(&self, b: &Builder<'_>) -> Result<Option<Value>> {
        if only_moves(self.op) {
            return Ok(None);
        }
        if self.op == spirv::Op::Decorate.into() {
            return Ok(Some(Type::VOID.into()));
        }
        let mut changed = self.old_args.iter().zip(&self.args).filter(|&(&old, &new)| old != b.ty(new));
        let ty = b.cx.show(changed.next().map_or(self.old_result, |(&old, _)| old));
        Err(Error::unsupported(format!("the target has no `{ty}`, and this operation cannot be done in another type")))
    }
}

/// Applies a [`Representation`] at any depth.
pub(super) struct Retyper<'a> {
    cx: &'a Context,
    representation: &'a dyn Representation,
    suspects: Contents,
    types: FxHashMap<Type, Type>,
    constants: FxHashMap<Const, Const>,
    old_types: PrimaryMap<VReg, Type>,
    /// Kept here and not in the rewriter, since an operand's old type is that of the register which was replaced.
    replacements: SecondaryMap<VReg, PackedOption<Value>>,
}

impl<'a> Retyper<'a> {
    pub fn new(cx: &'a Context, representation: &'a dyn Representation) -> Self {
        Self {
            cx,
            representation,
            suspects: representation.suspects(),
            types: FxHashMap::default(),
            constants: FxHashMap::default(),
            old_types: PrimaryMap::new(),
            replacements: SecondaryMap::new(),
        }
    }

    pub fn map_type(&mut self, ty: Type) -> Type {
        let cx = self.cx;
        if !cx.contents(ty).intersects(self.suspects) {
            return ty;
        }
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let new = self.representation.replace_type(ty).unwrap_or_else(|| match cx.type_data(ty) {
            &TypeData::Array { element, length } => cx.array_type(self.map_type(element), length),
            TypeData::Struct(structure) => {
                let fields = structure.fields.iter().map(|&field| self.map_type(field)).collect();
                cx.intern_type(TypeData::Struct(StructType { fields, ..structure.clone() }))
            }
            _ => ty,
        });
        self.types.insert(ty, new);
        new
    }

    fn map_signature(&mut self, signature: Type) -> Type {
        let TypeData::Function(old) = self.cx.type_data(signature) else { return signature };
        let params = old.params.iter().map(|&param| self.map_type(param)).collect();
        self.cx.intern_type(TypeData::Function(FunctionType { result: self.map_type(old.result), params, ..*old }))
    }

    fn map_constant(&mut self, constant: Const) -> Result<Const> {
        let (cx, old) = (self.cx, self.cx.const_type(constant));
        let new = self.map_type(old);
        if new == old {
            return Ok(constant);
        }
        if let Some(&known) = self.constants.get(&constant) {
            return Ok(known);
        }
        let mapped = match cx.const_data(constant) {
            // An undefined value could break the representation's rules.
            ConstData::Null | ConstData::Undef => Some(cx.zero(new)),
            _ if self.representation.replace_type(old).is_some() => self.representation.replace_constant(constant, new),
            ConstData::Aggregate(members) => {
                let members = members.iter().map(|&member| self.map_constant(member)).collect::<Result<Vec<_>>>()?;
                Some(cx.aggregate(new, members))
            }
            _ => None,
        };
        let refusal = || Error::unsupported(format!("the target has no specialization constant of `{}`", cx.show(old)));
        let mapped = mapped.ok_or_else(refusal)?;
        self.constants.insert(constant, mapped);
        Ok(mapped)
    }

    fn map_value(&mut self, value: Value) -> Result<Value> {
        match value.as_const() {
            Some(constant) => self.map_constant(constant).map(Value::from),
            None => Ok(value.as_vreg().and_then(|vreg| self.replacements[vreg].expand()).unwrap_or(value)),
        }
    }

    fn map_list(&mut self, body: &mut Body, mut list: ValueList) -> Result<()> {
        list.as_mut_slice(&mut body.lists)
            .iter_mut()
            .try_for_each(|value| self.map_value(*value).map(|new| *value = new))
    }

    pub fn rewrite(mut self, function: &Function, body: &mut Body) -> Result<()> {
        self.old_types = body.vregs.clone();
        body.vregs.values_mut().for_each(|ty| *ty = self.map_type(*ty));
        let mut from_host = if function.entry_point.is_some() { body.params().to_vec() } else { Vec::new() };
        let mut errors = Vec::new();
        let mut rewriter = Rewriter::new(self.cx, body);
        while rewriter.next_block().is_some() {
            for param in from_host.drain(..) {
                self.replacements[param] =
                    self.representation.accept(&mut rewriter, param.into(), self.old_types[param]).into();
            }
            while let Some(inst) = rewriter.next_inst() {
                if let Err(error) = self.rewrite_inst(&mut rewriter, inst) {
                    errors.push(error.at_inst(self.cx, rewriter.body, &inst));
                }
            }
            errors
                .extend(rewriter.edit_terminator(|b, end| self.rewrite_terminator(b.body, end)).and_then(Result::err));
        }
        Error::all(errors)
    }

    fn rewrite_inst(&mut self, b: &mut Builder<'_>, mut inst: Inst) -> Result<()> {
        let old_type = |value: &Value| value.as_vreg().map_or_else(|| b.ty(*value), |vreg| self.old_types[vreg]);
        let old_args: SmallVec<_> = b.body.args(&inst).iter().map(old_type).collect();
        let old_result = inst.result.expand().map_or(Type::VOID, |result| self.old_types[result]);
        self.map_list(b.body, inst.args)?;
        if let Op::CallIndirect(signature) = &mut inst.op {
            *signature = self.map_signature(*signature);
        }
        let result = b.body.result_type(&inst);
        if result != old_result || b.body.args(&inst).iter().zip(&old_args).any(|(&arg, &old)| b.ty(arg) != old) {
            let it = Retyped { op: inst.op, args: b.args(&inst), old_args, result, old_result, align: inst.align };
            if let Some(value) = b.with_flags(inst.flags, |b| self.representation.lower(b, &it))? {
                inst.result.expand().into_iter().for_each(|result| self.replacements[result] = value.into());
                return Ok(());
            }
        }
        b.push(inst);
        Ok(())
    }

    fn rewrite_terminator(&mut self, body: &mut Body, terminator: &mut Terminator) -> Result<()> {
        terminator.value = terminator.value.map(|value| self.map_value(value)).transpose()?;
        if let TerminatorKind::Switch(cases) = &mut terminator.kind {
            cases.iter_mut().try_for_each(|case| self.map_constant(*case).map(|new| *case = new))?;
        }
        terminator.edges.iter().try_for_each(|edge| self.map_list(body, edge.args))
    }
}
