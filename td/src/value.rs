//! The values that fields hold.

use std::fmt;
use std::rc::Rc;

use crate::Record;

/// A fully evaluated TableGen value. Clones are cheap. Displays in TableGen's syntax.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// `?`
    Unset,
    /// An `int`, or a `bit` as 0 or 1.
    Int(i64),
    /// A `bits<n>`, least significant first.
    Bits(Rc<[Bit]>),
    /// A `string` or `code`.
    String(Rc<str>),
    /// A `list<T>`.
    List(Rc<[Value]>),
    /// A `dag`.
    Dag(Rc<Dag>),
    /// A reference to a `def`.
    Record(Record),
}

/// One bit of a [`Value::Bits`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Bit {
    /// 0 or 1.
    Known(bool),
    /// `?`
    Unset,
    /// The bit at an index of the named field, which the record leaves unset.
    OfField(Rc<str>, usize),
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
        if let Self::String(text) = self { Some(text) } else { None }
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
        Self::List(elements.into_iter().collect())
    }
}

fn comma_separated(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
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
            Self::List(elements) => write!(f, "[{}]", comma_separated(elements.iter())),
            Self::Dag(dag) => dag.fmt(f),
            Self::Record(record) => record.fmt(f),
        }
    }
}

impl fmt::Display for Bit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(bit) => write!(f, "{}", u8::from(*bit)),
            Self::Unset => f.write_str("?"),
            Self::OfField(field, index) => write!(f, "{field}{{{index}}}"),
        }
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
