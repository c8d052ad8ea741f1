//! Runs statements.

use std::rc::Rc;

use super::draft::Source;
use super::scope::Scope;
use super::{Closure, Evaluator, Outcome, fail};
use crate::syntax::ast::{
    Application, Assignment, BodyItem, Declaration, Definition, Directive, Name, Range, Statement, Template,
};
use crate::{Location, Value};

/// An assignment from an enclosing `let ... in`.
#[derive(Clone)]
pub struct Let<'a> {
    assignment: &'a Assignment,
    scope: Scope<'a>,
    value: Value,
}

/// What surrounds a statement.
#[derive(Clone, Default)]
pub struct Context<'a> {
    scope: Scope<'a>,
    /// Whether a `defvar` here is local.
    is_nested: bool,
    lets: Vec<Let<'a>>,
    defm: Option<Rc<Defm<'a>>>,
}

/// A `defm` that is being expanded.
struct Defm<'a> {
    name: Name,
    /// The plain classes after its multiclasses, which every record that it makes inherits.
    classes: &'a [Application],
    context: Context<'a>,
    at: &'a Location,
}

impl<'a> Context<'a> {
    fn nested(&self, scope: Scope<'a>) -> Self {
        Self { scope, is_nested: true, ..self.clone() }
    }

    /// The `defm`s being expanded, innermost first.
    fn defms(&self) -> impl Iterator<Item = &Defm<'a>> {
        std::iter::successors(self.defm.as_deref(), |defm| defm.context.defm.as_deref())
    }

    fn close_over<Item>(&self, template: &'a Template<Item>) -> Rc<Closure<'a, Item>> {
        Rc::new(Closure { template, scope: self.scope.clone(), lets: self.lets.clone() })
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Statement], context: &Context<'a>) -> Outcome<()> {
        let mut context = context.clone();
        statements.iter().try_for_each(|statement| self.statement(statement, &mut context))
    }

    fn block(&mut self, statements: &'a [Statement], context: &Context<'a>, at: &Location) -> Outcome<()> {
        self.nested(at, |this| this.statements(statements, context))
    }

    fn statement(&mut self, statement: &'a Statement, context: &mut Context<'a>) -> Outcome<()> {
        if matches!(statement, Statement::Multiclass(_) | Statement::Foreach { .. } | Statement::If { .. }) {
            self.anonymous.reserve_in(statement);
        }
        match statement {
            Statement::Class(class) => self.class(class, context),
            Statement::Multiclass(multiclass) => self.multiclass(multiclass, context),
            Statement::Def(definition) => self.def(definition, context),
            Statement::Defm(definition) => self.defm(definition, context),
            Statement::Defset { set, body } => self.defset(set, body, context),
            Statement::Foreach { variable, over, body } => self.foreach(variable, over, body, context),
            Statement::If { condition, then, otherwise } => {
                let body = if self.condition(condition, &context.scope)? { then } else { otherwise };
                self.block(body, &context.nested(context.scope.clone()), &condition.at)
            }
            Statement::Let { assignments, body } => self.let_in(assignments, body, context),
            Statement::Directive(Directive::Defvar(name, expression)) if !context.is_nested => {
                let value = self.evaluate(expression, &context.scope)?;
                self.define_global(name, value, &expression.at)
            }
            Statement::Directive(directive) => self.directive(directive, &mut context.scope),
        }
    }

    pub(super) fn directive(&mut self, directive: &'a Directive, scope: &mut Scope<'a>) -> Outcome<()> {
        match directive {
            Directive::Defvar(name, expression) => *scope = scope.with(name, self.bind(expression, scope)?),
            Directive::Assert { condition, message } => {
                if !self.condition(condition, scope)? {
                    return fail(&condition.at, format!("assertion failed: {}", self.text(message, scope)?));
                }
            }
            Directive::Dump(message) => {
                let text = self.text(message, scope)?;
                self.records.dumps.push((message.at.clone(), text.to_string()));
            }
        }
        Ok(())
    }

    fn define_global(&mut self, name: &Name, value: Value, at: &Location) -> Outcome<()> {
        if self.records.get(name).is_some() || self.globals.insert(name.clone(), value).is_some() {
            return fail(at, format!("`{name}` is already defined"));
        }
        Ok(())
    }

    fn class(&mut self, class: &'a Template<BodyItem>, context: &Context<'a>) -> Outcome<()> {
        match self.classes.insert(class.name.clone(), context.close_over(class)).map(|it| it.template) {
            None => self.records.classes.push(class.name.clone()),
            // An empty class is a forward declaration.
            Some(first) if first.parameters.is_empty() && first.parents.is_empty() && first.body.is_empty() => {}
            Some(_) => return fail(&class.at, format!("the class `{}` is already defined", class.name)),
        }
        class.parents.iter().try_for_each(|parent| self.find_class(parent).map(drop))?;
        let fields = class.body.iter().filter_map(|item| if let BodyItem::Field(it) = item { Some(it) } else { None });
        class.parameters.iter().chain(fields).try_for_each(|it| self.check_type(&it.ty, &it.at))
    }

    fn multiclass(&mut self, multiclass: &'a Template<Statement>, context: &Context<'a>) -> Outcome<()> {
        if self.multiclasses.insert(multiclass.name.clone(), context.close_over(multiclass)).is_some() {
            return fail(&multiclass.at, format!("the multiclass `{}` is already defined", multiclass.name));
        }
        multiclass.parameters.iter().try_for_each(|it| self.check_type(&it.ty, &it.at))
    }

    /// The name that a `def` or `defm` states, with that of the enclosing `defm` before it unless it uses `NAME`.
    fn stated_name(&mut self, definition: &'a Definition, context: &Context<'a>) -> Outcome<Option<Name>> {
        let Some(expression) = &definition.name else { return Ok(None) };
        self.has_read_name = false;
        let name = self.name_text(expression, &context.scope)?;
        Ok(Some(match &context.defm {
            Some(defm) if !self.has_read_name => format!("{}{name}", defm.name).into(),
            _ => name,
        }))
    }

    fn anonymous_name(&mut self, definition: &'a Definition, context: &Context<'a>) -> Name {
        self.anonymous.claim(definition).unwrap_or_else(|| {
            // The records in its arguments are numbered first. Any fault in them is reported when they are bound again.
            definition.parents.iter().for_each(|parent| _ = self.bind_arguments(parent, &context.scope));
            self.anonymous.fresh()
        })
    }

    fn def(&mut self, definition: &'a Definition, context: &Context<'a>) -> Outcome<()> {
        let name = match self.stated_name(definition, context)? {
            Some(name) => name,
            None => self.anonymous_name(definition, context),
        };
        let locations = std::iter::once(&definition.at).chain(context.defms().map(|defm| defm.at)).cloned().collect();
        let record = self.make_record(name, definition.name.is_none(), locations, |this, draft| {
            let scope = context.scope.in_draft(draft);
            this.inherit_all(&definition.parents, &scope, draft)?;
            this.apply_lets(&context.lets, draft)?;
            this.body(&definition.body, scope, draft)?;
            context.defms().try_for_each(|defm| {
                this.inherit_all(defm.classes, &defm.context.scope, draft)?;
                this.apply_lets(&defm.context.lets, draft)
            })
        })?;
        self.open_sets.iter_mut().for_each(|set| set.push(Value::Record(record.clone())));
        Ok(())
    }

    pub(super) fn apply_lets(&mut self, lets: &[Let<'a>], draft: usize) -> Outcome<()> {
        lets.iter().try_for_each(|it| self.assign(it.assignment, Source::Value(it.value.clone()), &it.scope, draft))
    }

    fn defm(&mut self, definition: &'a Definition, context: &Context<'a>) -> Outcome<()> {
        let name = match self.stated_name(definition, context)? {
            Some(name) => name,
            None => {
                format!("{}{}", context.defm.as_ref().map_or("", |it| &it.name), self.anonymous.reserved(definition))
                    .into()
            }
        };
        let parents = &definition.parents;
        if parents.is_empty() {
            return fail(&definition.at, "a `defm` needs a multiclass");
        }
        let first_class = (1..parents.len()).find(|&index| self.classes.contains_key(&parents[index].name));
        let (multiclasses, classes) = parents.split_at(first_class.unwrap_or(parents.len()));
        multiclasses.iter().try_for_each(|multiclass| {
            let defm = Defm { name: name.clone(), classes, context: context.clone(), at: &multiclass.at };
            self.expand(multiclass, &context.scope, &Rc::new(defm))
        })
    }

    fn expand(&mut self, application: &'a Application, caller: &Scope<'a>, defm: &Rc<Defm<'a>>) -> Outcome<()> {
        let Some(multiclass) = self.multiclasses.get(&application.name).cloned() else {
            return fail(&application.at, format!("`{}` is not a multiclass", application.name));
        };
        let template = multiclass.template;
        let arguments = self.bind_arguments(application, caller)?;
        let scope = self.enter(template, arguments, multiclass.scope.with_name(&defm.name), &application.at)?;
        self.nested(&application.at, |this| {
            for parent in &template.parents {
                let context = Context { defm: Some(defm.clone()), ..Context::default() };
                let inherited = Defm { name: defm.name.clone(), classes: &[], context, at: &parent.at };
                this.expand(parent, &scope, &Rc::new(inherited))?;
            }
            let context = Context { scope, is_nested: true, lets: multiclass.lets.clone(), defm: Some(defm.clone()) };
            this.statements(&template.body, &context)
        })
        .map_err(|halt| halt.with_note(&application.at, "instantiated from here"))
    }

    fn defset(&mut self, set: &'a Declaration, body: &'a [Statement], context: &Context<'a>) -> Outcome<()> {
        self.open_sets.push(Vec::new());
        self.block(body, context, &set.at)?;
        let members = self.open_sets.pop().into_iter().flatten().collect();
        let members = self.convert(&members, &set.ty, &set.name, &set.at)?;
        self.define_global(&set.name, members, &set.at)
    }

    fn foreach(&mut self, name: &Name, over: &'a [Range], body: &'a [Statement], context: &Context<'a>) -> Outcome<()> {
        over.iter().try_for_each(|range| {
            self.range_values(range, &context.scope)?.into_iter().try_for_each(|value| {
                self.block(body, &context.nested(context.scope.with(name, value)), &range.first.at)
            })
        })
    }

    fn let_in(&mut self, assignments: &'a [Assignment], body: &'a [Statement], context: &Context<'a>) -> Outcome<()> {
        let mut inner = context.nested(context.scope.clone());
        for assignment in assignments {
            let value = self.evaluate(&assignment.value, &context.scope)?;
            inner.lets.push(Let { assignment, scope: context.scope.clone(), value });
        }
        self.block(body, &inner, &assignments[0].at)
    }
}
