//! The values that fields hold.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use crate::syntax::ast::Type;
use crate::{Record, Term};

/// A TableGen value. Clones are cheap. Displays in TableGen's syntax.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// `?`
    #[default]
    Unset,
    /// An `int`, or a `bit` as 0 or 1.
    Int(i64),
    /// A `bits<n>`, least significant first.
    Bits(Rc<[Bit]>),
    /// `"text"`
    String(Rc<str>),
    /// `[{text}]`, which differs from a string only in how it prints.
    Code(Rc<str>),
    /// A `list<T>`.
    List(List),
    /// A `dag`.
    Dag(Rc<Dag>),
    /// A reference to a `def`.
    Record(Record),
    /// What could not be evaluated. Only a `field`, or the record of a `Class<arguments>`, is left with one.
    Unresolved(Rc<Term>),
}

/// The elements of a [`Value::List`].
#[derive(Clone, Debug)]
pub struct List {
    elements: Rc<[Value]>,
    /// The type that LLVM would remember for the elements. It takes no part in equality.
    pub(crate) element_type: Option<Rc<Type>>,
}

impl List {
    pub(crate) fn of(self, element_type: Option<&Rc<Type>>) -> Value {
        Value::List(Self { element_type: element_type.cloned(), ..self })
    }
}

impl<Elements: Into<Rc<[Value]>>> From<Elements> for List {
    fn from(elements: Elements) -> Self {
        Self { elements: elements.into(), element_type: None }
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.elements
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.elements == other.elements
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.elements.hash(state);
    }
}

/// One bit of a [`Value::Bits`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Bit {
    /// 0 or 1.
    Known(bool),
    /// `?`
    Unset,
    /// A bit that could not be evaluated, such as one of a field that the record leaves unset.
    Unresolved(Rc<Term>),
}

/// `(operator:$name argument:$name, ...)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dag {
    /// The operator, normally a record.
    pub operator: Value,
    /// The operator's `$name`, without the dollar.
    pub name: Option<Rc<str>>,
    /// The arguments, in order.
    pub arguments: Vec<DagArgument>,
}

/// `value:$name`, where either half may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DagArgument {
    /// The value; [`Value::Unset`] for a bare `$name`.
    pub value: Value,
    /// The name, without the dollar.
    pub name: Option<Rc<str>>,
}

impl Value {
    /// The number in an `int`, a `bit`, or a `bits` whose bits are all known.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Bits(bits) => bits.iter().rev().try_fold(0i64, |number, bit| match bit {
                Bit::Known(bit) => Some(number << 1 | i64::from(*bit)),
                _ => None,
            }),
            _ => None,
        }
    }

    /// The truth of a value that is 0 or 1.
    pub fn as_bit(&self) -> Option<bool> {
        self.as_int().filter(|number| matches!(number, 0 | 1)).map(|number| number == 1)
    }

    /// The text of a `string` or `code`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::Code(text) = self { Some(text) } else { None }
    }

    /// The elements of a `list`.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(elements) = self { Some(elements) } else { None }
    }

    /// The `dag`, if this is one.
    pub fn as_dag(&self) -> Option<&Dag> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }

    /// The record, if this refers to one.
    pub fn as_record(&self) -> Option<&Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// Whether this is `?`.
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    pub(crate) fn as_term(&self) -> Option<&Term> {
        if let Self::Unresolved(term) = self { Some(term) } else { None }
    }

    /// Whether there is no term in it.
    pub(crate) fn is_concrete(&self) -> bool {
        !matches!(self, Self::Unresolved(_)) && !self.any_part(&mut |part| !part.is_concrete())
    }

    /// Whether `test` holds for an element of a list, a part of a dag, or a bit that is not known.
    pub(crate) fn any_part(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::List(elements) => elements.iter().any(test),
            Self::Dag(dag) => test(&dag.operator) || dag.arguments.iter().any(|argument| test(&argument.value)),
            Self::Bits(bits) => bits.iter().any(|bit| !matches!(bit, Bit::Known(_)) && test(&bit.clone().into())),
            _ => false,
        }
    }
}

impl From<Bit> for Value {
    fn from(bit: Bit) -> Self {
        match bit {
            Bit::Known(truth) => truth.into(),
            Bit::Unset => Self::Unset,
            Bit::Unresolved(term) => Self::Unresolved(term),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<Dag> for Value {
    fn from(dag: Dag) -> Self {
        Self::Dag(Rc::new(dag))
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(elements: I) -> Self {
        Self::List(Rc::<[_]>::from_iter(elements).into())
    }
}

pub(crate) fn comma_separated(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn write_name(f: &mut fmt::Formatter<'_>, name: &Option<Rc<str>>) -> fmt::Result {
    name.iter().try_for_each(|name| write!(f, ":${name}"))
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Bits(bits) => write!(f, "{{ {} }}", comma_separated(bits.iter().rev())),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Code(text) => write!(f, "[{{{text}}}]"),
            Self::List(elements) => write!(f, "[{}]", comma_separated(elements.iter())),
            Self::Dag(dag) => dag.fmt(f),
            Self::Record(record) => record.fmt(f),
            Self::Unresolved(term) => term.fmt(f),
        }
    }
}

impl fmt::Display for Bit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.clone()).fmt(f)
    }
}

impl fmt::Display for Dag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}", self.operator)?;
        write_name(f, &self.name)?;
        if !self.arguments.is_empty() {
            write!(f, " {}", comma_separated(&self.arguments))?;
        }
        f.write_str(")")
    }
}

impl fmt::Display for DagArgument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        write_name(f, &self.name)
    }
}
