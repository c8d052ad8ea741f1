//! Signatures, and the type matchers in them.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use super::pools::{Pools, Rows};
use crate::{Dag, Record, Records, Result, Value};

/// What stands among a matcher's variables for the shape that every `gen` of an overload shares.
const SHAPE: &str = "gen";

/// A matcher, with what the checks need to know about it.
#[derive(Clone, Default)]
pub struct Matcher {
    pub row: usize,
    /// How messages show it.
    pub text: String,
    /// The register classes that its values may have.
    pub classes: Vec<&'static str>,
    /// The template types and numbers in it.
    pub variables: Vec<String>,
    /// Whether it is one type, once its variables are bound.
    pub is_exact: bool,
    pub pointee: Option<Rc<Matcher>>,
}

/// What an overload accepts.
pub struct Signature {
    pub result: Rc<Matcher>,
    pub parameters: Vec<(Option<Rc<str>>, Rc<Matcher>)>,
    /// Whether it takes further arguments, and under which name.
    pub rest: Option<Option<Rc<str>>>,
    constraints: String,
}

impl Signature {
    fn matchers(&self) -> impl Iterator<Item = &Rc<Matcher>> {
        self.parameters.iter().map(|(_, matcher)| matcher).chain([&self.result])
    }

    /// Whether a call binds this template type or number.
    pub fn binds(&self, variable: &str) -> bool {
        self.matchers().any(|matcher| matcher.variables.iter().any(|bound| bound == variable))
    }

    /// Equal for signatures that accept the same calls by the same matchers.
    pub fn identity(&self) -> Vec<usize> {
        self.matchers().map(|matcher| matcher.row).chain([self.rest.is_some().into()]).collect()
    }

    /// Its part of an `Overload`.
    pub fn fields(&self, pools: &mut Pools) -> String {
        let parameters = pools.list(self.parameters.iter().map(|(_, matcher)| matcher.row).collect());
        let (result, variadic, constraints) = (self.result.row, self.rest.is_some(), pools.text(&self.constraints));
        format!("result: {result}, parameters: {parameters}, variadic: {variadic}, constraints: {constraints}")
    }
}

/// Every matcher that was met.
pub struct Matchers<'a> {
    template_types: Vec<&'a Record>,
    template_numbers: Vec<&'a Record>,
    rows: Rows,
    compiled: HashMap<Value, Rc<Matcher>>,
}

impl<'a> Matchers<'a> {
    pub fn new(records: &'a Records) -> Self {
        Self {
            template_types: records.of_class("TemplateType").collect(),
            template_numbers: records.of_class("TemplateNumber").collect(),
            rows: Rows::default(),
            compiled: HashMap::new(),
        }
    }

    pub fn write(&self, out: &mut String) -> Result<()> {
        writeln!(out, "pub(super) const TEMPLATE_TYPES: usize = {};", self.template_types.len())?;
        writeln!(out, "pub(super) const TEMPLATE_NUMBERS: usize = {};\n", self.template_numbers.len())?;
        self.rows.write(out, "MATCHERS", "(Matcher, Text)")
    }

    /// The index of a template number.
    pub fn number_index(&self, record: &Record) -> Option<usize> {
        self.template_numbers.iter().position(|&number| number == record)
    }

    pub fn signature(&mut self, overload: &Record, pools: &mut Pools) -> Result<Signature> {
        let dag = overload.dag("Signature")?;
        let Some((result, mut declared)) = dag.arguments.split_first().filter(|_| is_named(&dag.operator, "fn")) else {
            return Err(overload.error(format!("a signature is (fn RESULT, PARAMETERS...), not {dag}")));
        };
        let rest = declared.last().filter(|last| is_named(&last.value, "rest")).map(|last| last.name.clone());
        declared = &declared[..declared.len() - usize::from(rest.is_some())];

        let mut parameters: Vec<(Option<Rc<str>>, _)> = Vec::new();
        for parameter in declared {
            if parameter.name.is_some() && parameters.iter().any(|(name, _)| *name == parameter.name) {
                return Err(overload.error(format!("two parameters have the name of {parameter}")));
            }
            parameters.push((parameter.name.clone(), self.compile(&parameter.value, overload, pools)?));
        }
        let result = self.compile(&result.value, overload, pools)?;
        let mut signature = Signature { result, parameters, rest, constraints: String::new() };
        let bound = self.template_types.iter().filter(|template| signature.binds(template.name()));
        let constraints = bound.map(|template| Ok(format!("{template} in {}", template.record("Set")?)));
        signature.constraints = constraints.collect::<Result<Vec<_>>>()?.join(", ");
        Ok(signature)
    }

    /// The matcher that `value` spells. Errors are placed at `user`.
    pub fn compile(&mut self, value: &Value, user: &Record, pools: &mut Pools) -> Result<Rc<Matcher>> {
        if let Some(matcher) = self.compiled.get(value) {
            return Ok(matcher.clone());
        }
        let compiled = match value {
            Value::Record(record) => self.leaf(record, pools)?,
            Value::Dag(dag) => self.constructed(dag, user, pools)?,
            _ => None,
        };
        let (rust, mut matcher) = compiled.ok_or_else(|| user.error(format!("{value} is no type")))?;
        matcher.row = self.rows.intern(format!("(Matcher::{rust}, {})", pools.text(&matcher.text)));
        Ok(self.compiled.entry(value.clone()).or_insert(Rc::new(matcher)).clone())
    }

    fn leaf(&self, record: &Record, pools: &mut Pools) -> Result<Option<(String, Matcher)>> {
        let mut matcher = Matcher { text: record.name().to_owned(), is_exact: true, ..Matcher::default() };
        let rust = if record.is_a("TypeSet") {
            let kinds = record.strings("Kinds")?;
            (matcher.classes, matcher.is_exact) = (classes_of(&kinds), record.is_a("ExactType"));
            format!("Set({})", flags("Scalars", &kinds))
        } else if let Some(index) = self.template_types.iter().position(|&template| template == record) {
            let kinds = record.record("Set")?.strings("Kinds")?;
            (matcher.classes, matcher.variables) = (classes_of(&kinds), vec![record.name().to_owned()]);
            format!("Template({index}, {})", flags("Scalars", &kinds))
        } else if record.is_a("HandleType") {
            matcher.classes = vec!["ID"];
            let parameter = u8::try_from(record.int("Parameter")?).ok();
            format!("Handle({}, {parameter:?})", pools.text(record.string("TypeName")?))
        } else if record.name() == "size_t" {
            matcher.classes = vec!["iID"];
            "Size".to_owned()
        } else {
            return Ok(None);
        };
        Ok(Some((rust, matcher)))
    }

    fn constructed(&mut self, dag: &Dag, user: &Record, pools: &mut Pools) -> Result<Option<(String, Matcher)>> {
        let constructor = dag.operator.as_record().map_or("", Record::name);
        let arguments: Vec<&Value> = dag.arguments.iter().map(|argument| &argument.value).collect();
        let mut parts = Vec::new();
        let mut texts = Vec::new();
        for &argument in &arguments {
            if argument.as_dag().is_some() || is_a(argument, "Matcher") {
                parts.push(self.compile(argument, user, pools)?);
                texts.extend(parts.last().map(|part| part.text.clone()));
            } else {
                texts.push(argument.to_string());
            }
        }
        let mut matcher = Matcher {
            text: if texts.is_empty() {
                constructor.to_owned()
            } else {
                format!("{constructor}<{}>", texts.join(", "))
            },
            classes: vec!["ID"],
            variables: parts.iter().flat_map(|part| part.variables.clone()).collect(),
            is_exact: parts.iter().all(|part| part.is_exact),
            ..Matcher::default()
        };
        let rust = match (constructor, &arguments[..], &parts[..]) {
            ("gen", [_], [element]) => {
                matcher.classes = [element.classes.clone(), vector_classes(element)].concat();
                matcher.variables.push(SHAPE.to_owned());
                format!("Gen({})", element.row)
            }
            ("lanes" | "each", [_], [element]) => {
                (matcher.classes, matcher.is_exact) =
                    ([element.classes.clone(), vector_classes(element)].concat(), false);
                match constructor {
                    "lanes" => format!("Vector(Lanes::Any, {})", element.row),
                    _ => format!("Each({})", element.row),
                }
            }
            ("vec", [Value::Int(0), _], [element]) => {
                (matcher.classes, matcher.text) = (element.classes.clone(), element.text.clone());
                format!("Vector(Lanes::Scalar, {})", element.row)
            }
            ("vec", [lanes, _], [element]) => {
                matcher.classes = vector_classes(element);
                match lanes.as_record().and_then(|number| self.number_index(number)) {
                    Some(index) => {
                        matcher.variables.push(lanes.to_string());
                        format!("Vector(Lanes::Template({index}), {})", element.row)
                    }
                    None if lanes.as_int().is_some() => format!("Vector(Lanes::Exactly({lanes}), {})", element.row),
                    None => return Ok(None),
                }
            }
            ("mat", [_], [element]) => {
                matcher.is_exact = false;
                format!("Matrix({})", element.row)
            }
            ("cols", [Value::Record(count), _], [column]) => {
                let Some(index) = self.number_index(count) else { return Ok(None) };
                matcher.is_exact = false;
                format!("Columns({index}, {})", column.row)
            }
            ("pair", [_, _], [first, second]) => format!("Pair({}, {})", first.row, second.row),
            ("atomic", [_], [value]) => format!("Atomic({})", value.row),
            ("image", [Value::Record(shapes), Value::Record(access)], []) if access.is_a("AccessSet") => {
                matcher.is_exact = false;
                format!("Image({}, {:#b})", flags("Shapes", &shapes.strings("Shapes")?), mask(access)?)
            }
            ("ptr", _, [] | [_]) => {
                let spaces = match arguments[..arguments.len() - parts.len()] {
                    [] => u16::MAX,
                    [Value::Record(spaces)] if spaces.is_a("SpaceSet") => mask(spaces)?,
                    _ => return Ok(None),
                };
                matcher.is_exact &= spaces.is_power_of_two();
                (matcher.classes, matcher.pointee) = (vec!["pID"], parts.first().cloned());
                format!("Pointer({spaces:#b}, {:?})", parts.first().map(|pointee| pointee.row))
            }
            _ => return Ok(None),
        };
        Ok(Some((rust, matcher)))
    }
}

/// Whether `value` is the record of this name.
pub fn is_named(value: &Value, name: &str) -> bool {
    value.as_record().is_some_and(|record| record.name() == name)
}

fn is_a(value: &Value, class: &str) -> bool {
    value.as_record().is_some_and(|record| record.is_a(class))
}

fn flags(ty: &str, names: &[&str]) -> String {
    let flags: Vec<String> = names.iter().map(|name| format!("{ty}::{name}.bits()")).collect();
    format!("{ty}::from_bits_retain({})", flags.join(" | "))
}

fn mask(set: &Record) -> Result<u16> {
    let bit = |&member: &i64| u32::try_from(member).ok().and_then(|member| 1u16.checked_shl(member));
    let bits = set.ints("Members")?.iter().try_fold(0, |mask, member| Some(mask | bit(member)?));
    bits.ok_or_else(|| set.error("its members must be from 0 to 15"))
}

fn classes_of(kinds: &[&str]) -> Vec<&'static str> {
    let classes = |kind: &&str| match *kind {
        "VOID" => &["ANY"][..],
        "POINTER" => &["pID"],
        "OPAQUE" => &["ID"],
        "OTHER" => &["ID", "viID", "vfID", "vpID"],
        "F16" | "BF16" | "F32" | "F64" | "WIDE_FLOAT" => &["fID"],
        _ => &["iID"],
    };
    kinds.iter().flat_map(classes).copied().collect()
}

fn vector_classes(element: &Matcher) -> Vec<&'static str> {
    let of_scalars = [("iID", "viID"), ("fID", "vfID"), ("pID", "vpID")];
    of_scalars.into_iter().filter(|(scalar, _)| element.classes.contains(scalar)).map(|(_, vector)| vector).collect()
}
