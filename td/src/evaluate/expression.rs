//! Checks the types in an expression, and evaluates as much of it as is known where it is written.

use super::convert::INT_WIDTH;
use super::fold::Stage;
use super::{Evaluator, fail};
use crate::syntax::ast::{Application, Expression, ExpressionKind as Kind, Name, Range, Type};
use crate::term::{Form, Operation};
use crate::{Dag, DagArgument, List, Location, Result, Value};

/// What a name means if it is neither a local variable nor a field.
#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Global,
    /// In the name of a record and to the right of a `#`, it stands for its own spelling.
    Spelling,
}

fn mismatch<T>(expected: &str, value: &Value, at: &Location) -> Result<T> {
    fail(at, format!("expected {expected}, found {value}"))
}

impl Evaluator {
    pub(super) fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        self.evaluate_with(expression, Unknown::Global)
    }

    /// A string, from an expression in which an unknown name stands for itself.
    pub(super) fn name_text(&mut self, expression: &Expression) -> Result<Value> {
        let value = self.evaluate_with(expression, Unknown::Spelling)?;
        self.text_of(value, &expression.at)
    }

    fn text_of(&mut self, value: Value, at: &Location) -> Result<Value> {
        match self.type_of(&value) {
            Type::List(_) | Type::Dag => mismatch("a string, a number or a record", &value, at),
            _ => self.operate("cast", Some(&Type::String), vec![value], at),
        }
    }

    fn evaluate_all(&mut self, expressions: &[Expression]) -> Result<Vec<Value>> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn evaluate_with(&mut self, expression: &Expression, unknown: Unknown) -> Result<Value> {
        let at = &expression.at;
        let value = self.nested(at, |this| match &expression.kind {
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Name(name) => this.name(name, unknown, at),
            Kind::Bits(parts) => this.bits(parts),
            Kind::List(elements, ty) => this.list(elements, ty.as_ref(), at),
            Kind::Dag(parts) => this.dag(parts),
            Kind::Instance(application) => this.class_value(application),
            Kind::Field(record, name) => this.field(record, name),
            Kind::BitSlice(bits, ranges) => this.bit_slice(bits, ranges),
            Kind::Element(list, index) => this.subscript(list, |this| this.evaluate(index)),
            Kind::ListSlice(list, ranges) => this.subscript(list, |this| this.ranges(ranges)),
            Kind::Paste(left, right) => this.paste(left, right, unknown),
            Kind::Operator(name, ty, operands) => this.operator(name, ty.as_ref(), operands, at),
        })?;
        if matches!(expression.kind, Kind::List(..) | Kind::Dag(_)) {
            self.admit(&value, at)?;
        }
        Ok(value)
    }

    fn attempt(&mut self, form: Form, ty: Type, operands: Vec<Value>, at: &Location) -> Result<Value> {
        self.fold(&Operation { form, ty, at: at.clone() }, operands, &Stage::Reading)
    }

    fn name(&mut self, name: &Name, unknown: Unknown, at: &Location) -> Result<Value> {
        match self.find_local(name, at)? {
            Some(value) => Ok(value),
            None if unknown == Unknown::Spelling => Ok(Value::String(name.clone())),
            None => self.find_global(name, at),
        }
    }

    fn bits(&mut self, parts: &[Expression]) -> Result<Value> {
        let mut bits = Vec::new();
        for (value, part) in self.evaluate_all(parts)?.into_iter().zip(parts).rev() {
            let (value, width) = match self.type_of(&value) {
                Type::Bits(width) => (value, width),
                _ => (self.convert(&value, &Type::Bit, "a bit", &part.at)?, 1),
            };
            for index in 0..width {
                bits.push(self.bit_at(&value, index, &part.at)?);
            }
        }
        Ok(Value::Bits(bits.into()))
    }

    fn list(&mut self, items: &[Expression], ty: Option<&Type>, at: &Location) -> Result<Value> {
        let mut elements = self.evaluate_all(items)?;
        if let Some(ty) = ty {
            self.check_type(ty, at)?;
            elements = elements.iter().map(|it| self.convert(it, ty, "an element", at)).collect::<Result<_>>()?;
        }
        let Some(ty) = ty.cloned().or_else(|| self.common_type_of(&elements)) else {
            return fail(at, "the elements of this list have no type in common");
        };
        Ok(List::from(elements).of(Some(&ty.into())))
    }

    fn dag(&mut self, parts: &[(Expression, Option<Name>)]) -> Result<Value> {
        let mut arguments = Vec::with_capacity(parts.len());
        for (value, name) in parts {
            arguments.push(DagArgument { value: self.evaluate(value)?, name: name.clone() });
        }
        let DagArgument { value: operator, name } = arguments.remove(0);
        Ok(Dag { operator, name, arguments }.into())
    }

    fn class_value(&mut self, application: &Application) -> Result<Value> {
        let Application { name, at, .. } = application;
        let signature = self.class_signature(name, at)?;
        let (names, values) = self.arguments(&signature, application)?;
        self.attempt(Form::Instance(name.clone(), names), Type::Class(name.clone()), values, at)
    }

    fn field(&mut self, owner: &Expression, name: &Name) -> Result<Value> {
        let value = self.evaluate(owner)?;
        match self.field_type(&value, name) {
            Some(ty) => self.attempt(Form::Field(name.clone()), ty, vec![value], &owner.at),
            None => fail(&owner.at, format!("`{value}` has no field `{name}`")),
        }
    }

    /// One list of all that `ranges` name.
    pub(super) fn ranges(&mut self, ranges: &[Range]) -> Result<Value> {
        let mut all = None;
        for range in ranges {
            let next = self.range(range)?;
            all = Some(match all {
                Some(earlier) => self.operate("listconcat", None, vec![earlier, next], &range.first.at)?,
                None => next,
            });
        }
        Ok(all.unwrap_or_else(|| Value::List([].into())))
    }

    /// The numbers from one end of a range to the other, the elements of a list, or a number alone.
    fn range(&mut self, range: &Range) -> Result<Value> {
        let (first, at) = (self.evaluate(&range.first)?, &range.first.at);
        if range.last.is_none() && self.type_of(&first).element().is_some() {
            return Ok(first);
        }
        let first = self.convert(&first, &Type::Int, "an index", at)?;
        let Some(last) = &range.last else { return Ok(Value::List([first].into())) };
        let ends = vec![first, self.evaluate(last)?];
        self.attempt(Form::Span, Type::list_of(Type::Int), ends, at)
    }

    /// The positions that `ranges` name among `width` bits, least significant first.
    pub(super) fn bit_positions(&mut self, ranges: &[Range], width: usize, at: &Location) -> Result<Vec<usize>> {
        let all = self.ranges(ranges)?;
        let position = |value: &Value| match value.as_int().and_then(|index| usize::try_from(index).ok()) {
            Some(index) if index < width => Ok(index),
            _ => mismatch(&format!("an index below {width}"), value, at),
        };
        all.as_list().unwrap_or(std::slice::from_ref(&all)).iter().rev().map(position).collect()
    }

    fn bit_slice(&mut self, whole: &Expression, ranges: &[Range]) -> Result<Value> {
        let value = self.evaluate(whole)?;
        let width = match self.type_of(&value) {
            Type::Bits(width) => width,
            Type::Int | Type::Any => INT_WIDTH,
            _ => return mismatch("bits", &value, &whole.at),
        };
        let positions = self.bit_positions(ranges, width, &whole.at)?;
        self.bits_at(&value, positions, &whole.at)
    }

    fn subscript(&mut self, list: &Expression, index: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let (elements, index) = (self.evaluate(list)?, index(self)?);
        let Some(element) = self.type_of(&elements).element() else { return mismatch("a list", &elements, &list.at) };
        let ty = if matches!(self.type_of(&index), Type::List(_)) { Type::list_of(element) } else { element };
        self.attempt(Form::Subscript, ty, vec![elements, index], &list.at)
    }

    fn paste(&mut self, left: &Expression, right: &Expression, unknown: Unknown) -> Result<Value> {
        let first = self.evaluate_with(left, unknown)?;
        let (name, operands) = match (self.type_of(&first), &right.kind) {
            (Type::List(_), Kind::Literal(nothing)) if nothing.as_str() == Some("") => return Ok(first),
            (Type::List(_), _) | (Type::Any, Kind::List(..)) => ("listconcat", vec![first, self.evaluate(right)?]),
            _ => ("strconcat", vec![self.text_of(first, &left.at)?, self.name_text(right)?]),
        };
        self.operate(name, None, operands, &left.at)
    }

    fn operator(&mut self, name: &str, ty: Option<&Type>, operands: &[Expression], at: &Location) -> Result<Value> {
        ty.map_or(Ok(()), |ty| self.check_type(ty, at))?;
        let operands = match (name, operands) {
            ("foreach" | "filter", [iterator, over, body]) => self.scoped(|this| {
                let over = this.evaluate(over)?;
                Ok(vec![this.iterator_over(iterator, &over)?, over, this.evaluate(body)?])
            })?,
            ("foldl", [start, list, total, iterator, body]) => self.scoped(|this| {
                let (start, list) = (this.evaluate(start)?, this.evaluate(list)?);
                let total = this.iterator(total, this.type_of(&start))?;
                let iterator = this.iterator_over(iterator, &list)?;
                Ok(vec![start, list, total, iterator, this.evaluate(body)?])
            })?,
            _ => self.evaluate_all(operands)?,
        };
        let operands = self.in_full(name, operands, at)?;
        self.operate(name, ty, operands, at)
    }

    fn iterator_over(&mut self, name: &Expression, over: &Value) -> Result<Value> {
        match self.type_of(over) {
            Type::Dag => self.iterator(name, Type::Any),
            ty => self.iterator(name, ty.element().map_or_else(|| mismatch("a list or a dag", over, &name.at), Ok)?),
        }
    }

    fn iterator(&mut self, expression: &Expression, ty: Type) -> Result<Value> {
        let Kind::Name(name) = &expression.kind else { return fail(&expression.at, "expected a variable name") };
        let variable = self.new_local(name.clone());
        self.introduce(name, variable, ty, &expression.at)
    }

    /// Fills in the operands that may be left out, and groups a chain of them from the right.
    fn in_full(&mut self, name: &str, mut operands: Vec<Value>, at: &Location) -> Result<Vec<Value>> {
        match (name, operands.as_slice()) {
            ("substr", [_, _]) => operands.push(Value::Int(i64::MAX)),
            ("find", [_, _]) => operands.push(Value::Int(0)),
            ("range", [_, _]) => operands.push(Value::Int(1)),
            ("range", [end]) => {
                let is_list = matches!(self.type_of(end), Type::List(_));
                let end = if is_list { self.operate("size", None, operands, at)? } else { end.clone() };
                return Ok(vec![Value::Int(0), end, Value::Int(1)]);
            }
            ("add" | "mul" | "and" | "or" | "xor" | "strconcat" | "listconcat" | "con", _) => {
                while operands.len() > 2 {
                    let last_two = operands.split_off(operands.len() - 2);
                    operands.push(self.operate(name, None, last_two, at)?);
                }
            }
            _ => {}
        }
        Ok(operands)
    }

    /// `!name<stated>(operands)`
    pub(super) fn operate(
        &mut self,
        name: &str,
        stated: Option<&Type>,
        operands: Vec<Value>,
        at: &Location,
    ) -> Result<Value> {
        let form = Form::Operator(name.into(), stated.cloned());
        let Some(ty) = self.operator_type(name, stated, &operands) else {
            let types: Vec<_> = operands.iter().map(|operand| self.type_of(operand).to_string()).collect();
            return fail(at, format!("there is no `!{name}` that takes ({})", types.join(", ")));
        };
        self.attempt(form, ty, operands, at)
    }
}
