//! Runs statements, each of them once.

use std::rc::Rc;

use super::draft::{Check, Class, Draft, Let, Parameter, Signature};
use super::entries::{Entry, Expansion, Loop, Multiclass};
use super::{Evaluator, fail};
use crate::limits::MAX_RANGE_LENGTH;
use crate::syntax::ast::{
    Application, Assignment, BodyItem, Declaration, Definition, Directive, Expression, Name, Range, Statement,
    Template, Type,
};
use crate::term::Variable;
use crate::{Field, Location, Result, Value};

impl Evaluator {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn block(&mut self, statements: &[Statement], at: &Location) -> Result<()> {
        self.nested(at, |this| this.scoped(|this| this.statements(statements)))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Class(class) => self.scoped(|this| this.class(class)),
            Statement::Multiclass(multiclass) => self.scoped(|this| this.multiclass(multiclass)),
            Statement::Def(definition) => self.def(definition),
            Statement::Defm(definition) => self.defm(definition),
            Statement::Defset { set, body } => self.defset(set, body),
            Statement::Foreach { variable, over, body, at } => {
                self.scoped(|this| this.foreach(variable, over, body, at))
            }
            Statement::If { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            Statement::Let { assignments, body } => self.let_in(assignments, body),
            Statement::Directive(directive) => {
                self.directive(directive)?.map_or(Ok(()), |check| self.add_entry(Entry::Check(check)))
            }
        }
    }

    /// Defines a `defvar`, or gives the check that the other directives ask for.
    fn directive(&mut self, directive: &Directive) -> Result<Option<Check>> {
        let (condition, message, at) = match directive {
            Directive::Defvar(name, expression) => {
                let value = self.evaluate(expression)?;
                return self.define(name, value, &expression.at).map(|()| None);
            }
            Directive::Assert { condition, message } => (Some(self.evaluate(condition)?), message, &condition.at),
            Directive::Dump(message) => (None, message, &message.at),
        };
        Ok(Some(Check { condition, message: self.evaluate(message)?, at: at.clone() }))
    }

    /// Brings the parameters of `template` and its `NAME` into scope. They print with its name and `separator` first.
    fn signature<Item>(&mut self, template: &Template<Item>, separator: &str) -> Result<(Rc<Signature>, Value)> {
        let qualified = |name: &str| Name::from(format!("{}{separator}{name}", template.name));
        let name_variable = self.new_local(qualified("NAME"));
        let own_name = self.introduce(&"NAME".into(), name_variable.clone(), Type::String, &template.at)?;
        let mut parameters = Vec::new();
        for Declaration { name, ty, value, at, .. } in &template.parameters {
            self.check_type(ty, at)?;
            let default = value.as_ref().map(|it| self.evaluate(it).and_then(|it| self.stored(&it, ty, name, at)));
            let variable = self.new_local(qualified(name));
            self.introduce(name, variable.clone(), ty.clone(), at)?;
            parameters.push(Parameter { name: name.clone(), variable, ty: ty.clone(), default: default.transpose()? });
        }
        Ok((Rc::new(Signature { name: template.name.clone(), name_variable, parameters }), own_name))
    }

    fn class(&mut self, class: &Template<BodyItem>) -> Result<()> {
        let Template { name, parents, body, at, .. } = class;
        if let Some(parent) = parents.iter().find(|parent| parent.name == *name) {
            return fail(&parent.at, format!("`{name}` cannot derive from itself"));
        }
        // The class is declared first, since a parameter may have it as its type.
        let signature =
            Signature { name: name.clone(), name_variable: self.new_local(name.clone()), parameters: Vec::new() };
        match self.classes.insert(name.clone(), Class { signature: Rc::new(signature), draft: Draft::default() }) {
            None => self.records.classes.push(name.clone()),
            // An empty class is a forward declaration.
            Some(Class { signature, draft })
                if signature.parameters.is_empty() && draft.superclasses.is_empty() && draft.fields.is_empty() => {}
            Some(_) => return fail(at, format!("the class `{name}` is already defined")),
        }
        let (signature, own_name) = self.signature(class, ":")?;
        self.classes.insert(name.clone(), Class { signature: signature.clone(), draft: Draft::default() });
        self.open_class = Some(name.clone());
        let draft = self.draft(own_name, parents, body, at)?;
        self.open_class = None;
        self.classes.insert(name.clone(), Class { signature, draft });
        Ok(())
    }

    /// Runs the text of a class or a `def`.
    fn draft(&mut self, name: Value, parents: &[Application], body: &[BodyItem], at: &Location) -> Result<Draft> {
        self.open = Draft { name, locations: vec![at.clone()], ..Draft::default() };
        self.among_fields(|this| {
            for parent in parents {
                let signature = this.class_signature(&parent.name, &parent.at)?;
                let (names, values) = this.arguments(&signature, parent)?;
                let mut resolver = signature.resolver(&names, &values, Some(&this.open.name));
                this.change_open(|this, draft| this.inherit(draft, &parent.name, &mut resolver, &parent.at))
                    .map_err(|error| error.with_note(&parent.at, "instantiated from here"))?;
            }
            this.change_open(Self::apply_lets)?;
            body.iter().try_for_each(|item| this.body_item(item))
        })?;
        Ok(std::mem::take(&mut self.open))
    }

    /// A class may be used in its own text, so it stays in place while a copy is changed.
    fn change_open(&mut self, change: impl FnOnce(&mut Self, &mut Draft) -> Result<()>) -> Result<()> {
        let mut draft = if self.open_class.is_some() { self.open.clone() } else { std::mem::take(&mut self.open) };
        change(self, &mut draft)?;
        self.open = draft;
        Ok(())
    }

    fn body_item(&mut self, item: &BodyItem) -> Result<()> {
        let assignment = match item {
            BodyItem::Directive(directive) => return self.directive(directive).map(|it| self.open.checks.extend(it)),
            BodyItem::Let(assignment) => self.assignment(assignment)?,
            BodyItem::Field(declaration) => self.declare(declaration)?,
        };
        let index = self.open.field_index(&assignment.name, &assignment.at)?;
        self.open.fields[index].value = self.assigned(&self.open.fields[index].clone(), &assignment)?;
        Ok(())
    }

    /// Adds a field to the open record unless it is there, and gives the assignment of its value.
    fn declare(&mut self, declaration: &Declaration) -> Result<Let> {
        let Declaration { name, ty, value, has_field_keyword, at } = declaration;
        self.check_type(ty, at)?;
        if self.open.field(name).is_none() {
            let field = Field {
                name: name.clone(),
                value: Value::Unset,
                has_field_keyword: *has_field_keyword,
                ty: ty.clone(),
            };
            self.open.add_field(field, at)?;
        }
        let value = value.as_ref().map_or(Ok(Value::Unset), |value| self.evaluate(value))?;
        Ok(Let { name: name.clone(), bits: None, value, at: at.clone() })
    }

    fn assignment(&mut self, assignment: &Assignment) -> Result<Let> {
        let Assignment { name, bits, value, at } = assignment;
        let bits = bits.as_ref().map(|ranges| self.bit_positions(ranges, MAX_RANGE_LENGTH, at)).transpose()?;
        Ok(Let { name: name.clone(), bits, value: self.evaluate(value)?, at: at.clone() })
    }

    fn multiclass(&mut self, multiclass: &Template<Statement>) -> Result<()> {
        let Template { name, parents, body, at, .. } = multiclass;
        if self.open_multiclass.is_some() || !self.open_loops.is_empty() {
            return fail(at, "a multiclass cannot be defined in a multiclass, a loop or an `if`");
        }
        let (signature, own_name) = self.signature(multiclass, "::")?;
        let mut inherited = Vec::new();
        for parent in parents {
            inherited.extend(self.apply_multiclass(parent, &own_name, false, None)?);
        }
        self.open_multiclass = Some((own_name, inherited));
        self.block(body, at)?;
        let entries = self.open_multiclass.take().unwrap_or_default().1;
        if self.multiclasses.insert(name.clone(), Rc::new(Multiclass { signature, entries })).is_some() {
            return fail(at, format!("the multiclass `{name}` is already defined"));
        }
        Ok(())
    }

    /// The entries of a multiclass, for the arguments of `application` and with `name` as its `NAME`.
    fn apply_multiclass(
        &mut self,
        application: &Application,
        name: &Value,
        is_last: bool,
        defm: Option<&Location>,
    ) -> Result<Vec<Entry>> {
        let Some(multiclass) = self.multiclasses.get(&application.name).cloned() else {
            return fail(&application.at, format!("`{}` is not a multiclass", application.name));
        };
        let (names, values) = self.arguments(&multiclass.signature, application)?;
        let resolver = multiclass.signature.resolver(&names, &values, Some(name));
        let mut expansion = Expansion { resolver, is_last, copies: Some(Vec::new()) };
        self.expand(&multiclass.entries, &mut expansion, defm)
            .map_err(|error| error.with_note(&application.at, "instantiated from here"))?;
        Ok(expansion.copies.unwrap_or_default())
    }

    /// In a multiclass, `NAME` goes before a name that is not made from it.
    fn prefixed(&mut self, name: Value, at: &Location) -> Result<Value> {
        match &self.open_multiclass {
            Some((prefix, _)) if !name.reads(&|variable| prefix.as_variable() == Some(variable)) => {
                self.operate("strconcat", None, vec![prefix.clone(), name], at)
            }
            _ => Ok(name),
        }
    }

    fn stated_or_anonymous_name(&mut self, definition: &Definition) -> Result<Value> {
        let Some(expression) = &definition.name else {
            let name = self.new_anonymous_name();
            return self.variable(Variable::AnonymousName(name), Type::String, &definition.at);
        };
        self.name_text(expression)
    }

    fn def(&mut self, definition: &Definition) -> Result<()> {
        let Definition { parents, body, at, .. } = definition;
        let name = self.stated_or_anonymous_name(definition)?;
        let name = if definition.name.is_some() { self.prefixed(name, at)? } else { name };
        let draft = Draft { is_anonymous: definition.name.is_none(), ..self.draft(name, parents, body, at)? };
        self.add_entry(Entry::Record(draft))
    }

    fn defm(&mut self, definition: &Definition) -> Result<()> {
        let Definition { parents, at, .. } = definition;
        let name = self.stated_or_anonymous_name(definition)?;
        let name = self.prefixed(name, at)?;
        if parents.is_empty() {
            return fail(at, "a `defm` needs a multiclass");
        }
        let first_class = (1..parents.len()).find(|&index| self.classes.contains_key(&parents[index].name));
        let (multiclasses, classes) = parents.split_at(first_class.unwrap_or(parents.len()));
        let is_last = self.open_multiclass.is_none() && self.open_loops.is_empty();
        let mut entries = Vec::new();
        for multiclass in multiclasses {
            entries.extend(self.apply_multiclass(multiclass, &name, is_last, Some(&multiclass.at))?);
        }
        for class in classes {
            let signature = self.class_signature(&class.name, &class.at)?;
            let (names, values) = self.arguments(&signature, class)?;
            self.amend(&mut entries, &mut |this, draft| {
                let mut resolver = signature.resolver(&names, &values, Some(&draft.name));
                this.inherit(draft, &class.name, &mut resolver, &class.at)
            })?;
        }
        self.amend(&mut entries, &mut Self::apply_lets)?;
        let outcome = entries.into_iter().try_for_each(|entry| self.add_entry(entry));
        outcome.map_err(|error| error.with_note(&parents[0].at, "instantiated from here"))
    }

    fn defset(&mut self, set: &Declaration, body: &[Statement]) -> Result<()> {
        self.check_type(&set.ty, &set.at)?;
        self.open_sets.push(Vec::new());
        self.nested(&set.at, |this| this.statements(body))?;
        let members = self.open_sets.pop().into_iter().flatten().collect();
        let members = self.convert(&members, &set.ty, &set.name, &set.at)?;
        self.define_global(&set.name, members, &set.at)
    }

    fn foreach(&mut self, name: &Name, over: &[Range], body: &[Statement], at: &Location) -> Result<()> {
        let over = self.ranges(over)?;
        let iterator = self.new_local(name.clone());
        self.introduce(name, iterator.clone(), self.type_of(&over).element().unwrap_or(Type::Any), at)?;
        self.repeat(Some(iterator), over, body, at)
    }

    fn conditional(&mut self, condition: &Expression, then: &[Statement], otherwise: &[Statement]) -> Result<()> {
        let (truth, at) = (self.evaluate(condition)?, &condition.at);
        let (once, never) = (Value::List([true.into()].into()), Value::List([].into()));
        for (body, if_true, if_false) in [(then, &once, &never), (otherwise, &never, &once)] {
            if !body.is_empty() {
                let over = self.operate("if", None, vec![truth.clone(), if_true.clone(), if_false.clone()], at)?;
                self.repeat(None, over, body, at)?;
            }
        }
        Ok(())
    }

    fn repeat(&mut self, iterator: Option<Variable>, over: Value, body: &[Statement], at: &Location) -> Result<()> {
        self.open_loops.push(Vec::new());
        self.block(body, at)?;
        let entries = self.open_loops.pop().unwrap_or_default();
        self.add_entry(Entry::Loop(Loop { iterator, over, entries, at: at.clone() }))
    }

    fn let_in(&mut self, assignments: &[Assignment], body: &[Statement]) -> Result<()> {
        let outer_count = self.lets.len();
        for assignment in assignments {
            let assignment = self.assignment(assignment)?;
            self.lets.push(assignment);
        }
        self.block(body, &assignments[0].at)?;
        self.lets.truncate(outer_count);
        Ok(())
    }
}
