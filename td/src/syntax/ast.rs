//! The syntax tree.

use std::fmt;
use std::rc::Rc;

use crate::{Location, Value};

pub type Name = Rc<str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Rc<Type>),
    Class(Name),
    /// A record that derives from all of these classes. Only inferred, never written.
    Record(Rc<[Name]>),
    /// The type of `?`, and of the elements of `[]`.
    Any,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bit => f.write_str("bit"),
            Self::Bits(width) => write!(f, "bits<{width}>"),
            Self::Int => f.write_str("int"),
            Self::String => f.write_str("string"),
            Self::Dag => f.write_str("dag"),
            Self::List(element) => write!(f, "list<{element}>"),
            Self::Class(name) => f.write_str(name),
            Self::Record(classes) => write!(f, "{{{}}}", classes.join(", ")),
            Self::Any => f.write_str("?"),
        }
    }
}

pub struct Expression {
    pub kind: ExpressionKind,
    pub at: Location,
}

pub enum ExpressionKind {
    Literal(Value),
    Name(Name),
    /// `{a, b}`, most significant first.
    Bits(Vec<Expression>),
    /// `[a, b]<type>`
    List(Vec<Expression>, Option<Type>),
    /// The operator, then the arguments, each with its `$name`.
    Dag(Vec<(Expression, Option<Name>)>),
    /// `Class<arguments>`
    Instance(Application),
    /// `value.field`
    Field(Box<Expression>, Name),
    /// `value{ranges}`
    BitSlice(Box<Expression>, Vec<Range>),
    /// `value[index]`, where the index may turn out to be a list.
    Element(Box<Expression>, Box<Expression>),
    /// `value[ranges]`
    ListSlice(Box<Expression>, Vec<Range>),
    /// `left # right`
    Paste(Box<Expression>, Box<Expression>),
    /// `!name<type>(operands)`. The operands of `!cond` alternate between conditions and values.
    Operator(Name, Option<Type>, Vec<Expression>),
}

/// `first...last`, or `first` alone.
pub struct Range {
    pub first: Expression,
    pub last: Option<Expression>,
}

/// A class or multiclass with its arguments.
pub struct Application {
    pub name: Name,
    /// Each value, with the parameter's name if the source gives it.
    pub arguments: Vec<(Option<Name>, Expression)>,
    pub at: Location,
}

/// A template parameter or a field.
pub struct Declaration {
    pub name: Name,
    pub ty: Type,
    pub value: Option<Expression>,
    pub has_field_keyword: bool,
    pub at: Location,
}

/// `name{bits} = value` in a `let`.
pub struct Assignment {
    pub name: Name,
    pub bits: Option<Vec<Range>>,
    pub value: Expression,
    pub at: Location,
}

/// What may stand both among statements and in a record's body.
pub enum Directive {
    Defvar(Name, Expression),
    Assert { condition: Expression, message: Expression },
    Dump(Expression),
}

pub enum BodyItem {
    Field(Declaration),
    Let(Assignment),
    Directive(Directive),
}

/// A class, whose body holds `BodyItem`s, or a multiclass, whose body holds `Statement`s.
pub struct Template<Item> {
    pub name: Name,
    pub parameters: Vec<Declaration>,
    pub parents: Vec<Application>,
    pub body: Vec<Item>,
    pub at: Location,
}

/// A `def`, or a `defm`, which has no body.
pub struct Definition {
    pub name: Option<Expression>,
    pub parents: Vec<Application>,
    pub body: Vec<BodyItem>,
    pub at: Location,
}

pub enum Statement {
    Class(Template<BodyItem>),
    Multiclass(Template<Statement>),
    Def(Definition),
    Defm(Definition),
    Defset { set: Declaration, body: Vec<Statement> },
    Foreach { variable: Name, over: Vec<Range>, body: Vec<Statement>, at: Location },
    If { condition: Expression, then: Vec<Statement>, otherwise: Vec<Statement> },
    Let { assignments: Vec<Assignment>, body: Vec<Statement> },
    Directive(Directive),
}
