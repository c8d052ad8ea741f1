//! Lowerings: dags with their fragments written out, their names resolved and their operands checked.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::instructions::{Arities, check_class};
use super::matchers::{Matcher, Matchers, Signature, is_named};
use super::pools::{Pools, Rows};
use crate::{Dag, DagArgument, Record, Result, Value};

/// The nodes of every lowering, and the handlers that they call.
pub struct Lowerings {
    nodes: Rows,
    /// The module and arity of each handler, by its name.
    handlers: BTreeMap<String, (String, i64)>,
    arities: Arities<'static>,
}

/// A node as the operand of another.
#[derive(Clone)]
struct Operand {
    row: usize,
    /// Its type, if the description states one.
    matcher: Option<Rc<Matcher>>,
    /// Whether it is a parameter, whose pointee the IR does not state.
    is_parameter: bool,
    /// Whether it stands for any number of values.
    is_rest: bool,
}

/// Where a node's type comes from.
#[derive(Clone)]
enum Typing {
    Call,
    Stated(Rc<Matcher>),
    Implied,
}

type Scope = Vec<(Rc<str>, Operand)>;

impl Lowerings {
    pub fn new() -> Self {
        Self { nodes: Rows::default(), handlers: BTreeMap::new(), arities: Arities::new() }
    }

    /// An overload's conditions and lowering, as their part of an `Overload`.
    pub fn compile(
        &mut self,
        overload: &Record,
        signature: &Signature,
        matchers: &mut Matchers<'_>,
        pools: &mut Pools,
    ) -> Result<String> {
        let mut compiler = Compiler { lowerings: self, matchers, pools, overload, signature };
        let scope = compiler.parameters();
        let mut conditions = Vec::new();
        for condition in overload.dags("Conditions")? {
            conditions.push(compiler.dag(condition, Typing::Call, &scope)?);
        }
        let root = compiler.dag(overload.dag("Lowering")?, Typing::Call, &scope)?.row;
        Ok(format!("conditions: {}, lowering: {root}", compiler.list(&conditions)))
    }

    /// Writes the nodes, and a function that calls each handler. Rust then checks the handlers' arities.
    pub fn write(&self, out: &mut String) -> Result<()> {
        self.nodes.write(out, "NODES", "Node")?;
        writeln!(out, "#[derive(Clone, Copy, Debug)]\n#[allow(non_camel_case_types)]\npub(super) enum Handler {{")?;
        self.handlers.keys().try_for_each(|name| writeln!(out, "    {name},"))?;
        writeln!(out, "}}\n\nimpl Handler {{")?;
        writeln!(out, "    pub(super) fn run(self, call: &mut Call<'_, '_>, operands: &[Value]) -> Result<Value> {{")?;
        writeln!(out, "        match self {{")?;
        for (name, (module, arity)) in &self.handlers {
            let operands: String = match arity {
                -1 => ", operands".to_owned(),
                _ => (0..*arity).map(|index| format!(", operands[{index}]")).collect(),
            };
            writeln!(out, "            Self::{name} => {module}::{name}(call{operands}),")?;
        }
        Ok(writeln!(out, "        }}\n    }}\n}}\n")?)
    }
}

/// The state for one overload.
struct Compiler<'a, 'r> {
    lowerings: &'a mut Lowerings,
    matchers: &'a mut Matchers<'r>,
    pools: &'a mut Pools,
    overload: &'a Record,
    signature: &'a Signature,
}

impl Compiler<'_, '_> {
    fn node(&mut self, rust: String, matcher: Option<Rc<Matcher>>) -> Operand {
        let row = self.lowerings.nodes.intern(format!("Node::{rust}"));
        Operand { row, matcher, is_parameter: false, is_rest: false }
    }

    fn parameters(&mut self) -> Scope {
        let mut scope = Scope::new();
        for (index, (name, matcher)) in self.signature.parameters.iter().enumerate() {
            if let Some(name) = name {
                let argument = self.node(format!("Argument({index})"), Some(matcher.clone()));
                scope.push((name.clone(), Operand { is_parameter: true, ..argument }));
            }
        }
        if let Some(Some(name)) = &self.signature.rest {
            let rest = self.node(format!("ArgumentsFrom({})", self.signature.parameters.len()), None);
            scope.push((name.clone(), Operand { is_rest: true, ..rest }));
        }
        scope
    }

    fn operand(&mut self, argument: &DagArgument, typing: Typing, scope: &Scope) -> Result<Operand> {
        let leaf = match (&argument.value, &argument.name) {
            (Value::Dag(dag), _) => return self.dag(dag, typing, scope),
            (Value::Unset, Some(name)) => match scope.iter().find(|(bound, _)| bound == name) {
                Some((_, operand)) => operand.clone(),
                None => return Err(self.overload.error(format!("${name} is no parameter"))),
            },
            (Value::Int(number), _) => self.node(format!("Constant({number})"), None),
            (Value::Record(record), _) if record.is_a("NamedConstant") => {
                self.node(format!("Constant({} as i32)", record.string("Rust")?), None)
            }
            (value, _) => match value.as_record().and_then(|record| self.matchers.number_index(record)) {
                Some(index) => {
                    self.check_bound(&value.to_string())?;
                    self.node(format!("Number({index})"), None)
                }
                None => return Err(self.overload.error(format!("{value} is no operand"))),
            },
        };
        match (self.stated(&typing), &leaf.matcher) {
            (Some(wanted), Some(found)) if wanted.row != found.row => {
                Err(self.overload.error(format!("{argument} is {}, where {} is needed", found.text, wanted.text)))
            }
            _ => Ok(leaf),
        }
    }

    fn operands(&mut self, arguments: &[DagArgument], scope: &Scope) -> Result<Vec<Operand>> {
        arguments.iter().map(|argument| self.operand(argument, Typing::Implied, scope)).collect()
    }

    fn dag(&mut self, dag: &Dag, typing: Typing, scope: &Scope) -> Result<Operand> {
        match (&dag.operator, &dag.arguments[..]) {
            (operator, [ty, node]) if is_named(operator, "typed") => {
                let matcher = self.matchers.compile(&ty.value, self.overload, self.pools)?;
                self.check_buildable(&matcher)?;
                self.operand(node, Typing::Stated(matcher), scope)
            }
            (operator, [first @ .., last]) if is_named(operator, "seq") => {
                let mut steps = self.operands(first, scope)?;
                steps.push(self.operand(last, typing.clone(), scope)?);
                let list = self.list(&steps);
                Ok(self.node(format!("Sequence({list})"), self.stated(&typing)))
            }
            (operator, []) if is_named(operator, "named_instruction") => Ok(self.node("Named".into(), None)),
            (Value::Record(fragment), arguments) if fragment.is_a("Fragment") => {
                let (names, operands) = (&fragment.dag("Parameters")?.arguments, self.operands(arguments, scope)?);
                self.check_arity(fragment, &operands, names.len()..=names.len())?;
                let inner = names.iter().filter_map(|parameter| parameter.name.clone()).zip(operands).collect();
                self.dag(fragment.dag("Body")?, typing, &inner)
            }
            (Value::Record(operator), arguments) => {
                let operands = self.operands(arguments, scope)?;
                self.application(operator, operands, typing)
            }
            _ => Err(self.overload.error(format!("{} is no operation", dag.operator))),
        }
    }

    fn application(&mut self, operator: &Record, mut operands: Vec<Operand>, typing: Typing) -> Result<Operand> {
        let counted = |arity: i64| usize::try_from(arity).map_or(0..=usize::MAX, |arity| arity..=arity);
        let (head, arity) = if operator.is_a("Instruction") {
            self.fit_to_instruction(operator, &mut operands, &typing)?;
            let (op, arity) = self.lowerings.arities.of(operator)?;
            (format!("Apply({op}"), arity)
        } else if operator.is_a("GenericOp") {
            (format!("Apply(Op::{}", operator.string("Rust")?), counted(operator.int("Arity")?))
        } else if operator.is_a("Handler") {
            let arity = operator.int("Arity")?;
            if arity >= 0 && operands.iter().any(|operand| operand.is_rest) {
                return Err(self.overload.error(format!("{operator} does not take any number of operands")));
            }
            self.lowerings.handlers.insert(operator.name().to_owned(), (operator.string("Module")?.to_owned(), arity));
            (format!("Handle(Handler::{operator}"), counted(arity))
        } else {
            return Err(self.overload.error(format!("{operator} is no operation")));
        };
        self.check_arity(operator, &operands, arity)?;
        let ty = match &typing {
            Typing::Call => "Typing::Call".to_owned(),
            Typing::Stated(matcher) => format!("Typing::Stated({})", matcher.row),
            Typing::Implied => "Typing::Implied".to_owned(),
        };
        let list = self.list(&operands);
        Ok(self.node(format!("{head}, {ty}, {list})"), self.stated(&typing)))
    }

    /// Checks the classes of the result and operands, and gives pointer parameters their pointees.
    fn fit_to_instruction(&mut self, instruction: &Record, operands: &mut [Operand], typing: &Typing) -> Result<()> {
        let signature = instruction.dag("Signature")?;
        if let Some(result) = self.stated(typing) {
            check_class(&signature.operator, &result, &format!("the result of {instruction}"), self.overload)?;
        }
        for (index, (operand, class)) in operands.iter_mut().zip(&signature.arguments).enumerate() {
            let Some(matcher) = operand.matcher.clone() else { continue };
            check_class(&class.value, &matcher, &format!("operand {} of {instruction}", index + 1), self.overload)?;
            if let Some(pointee) = matcher.pointee.as_ref().filter(|_| operand.is_parameter) {
                self.check_buildable(pointee)?;
                *operand = self.node(format!("PointTo({}, {})", operand.row, pointee.row), None);
            }
        }
        Ok(())
    }

    fn stated(&self, typing: &Typing) -> Option<Rc<Matcher>> {
        match typing {
            Typing::Call => Some(self.signature.result.clone()),
            Typing::Stated(matcher) => Some(matcher.clone()),
            Typing::Implied => None,
        }
    }

    fn list(&mut self, operands: &[Operand]) -> String {
        self.pools.list(operands.iter().map(|operand| operand.row).collect())
    }

    fn check_arity(&self, operator: &Record, operands: &[Operand], arity: RangeInclusive<usize>) -> Result<()> {
        let count = operands.iter().filter(|operand| !operand.is_rest).count();
        if arity.contains(&count) || (count < operands.len() && count < *arity.start()) {
            return Ok(());
        }
        Err(self.overload.error(format!("{operator} does not take {count} operands")))
    }

    fn check_buildable(&self, matcher: &Matcher) -> Result<()> {
        if !matcher.is_exact {
            return Err(self.overload.error(format!("{} is more than one type", matcher.text)));
        }
        matcher.variables.iter().try_for_each(|variable| self.check_bound(variable))
    }

    fn check_bound(&self, variable: &str) -> Result<()> {
        match self.signature.binds(variable) {
            true => Ok(()),
            false => Err(self.overload.error(format!("the lowering uses `{variable}`, which the signature does not"))),
        }
    }
}
