//! The grammar of statements, record bodies and types.

use std::iter::successors;
use std::rc::Rc;

use super::ast::{Assignment, BodyItem, Declaration, Definition, Directive, Range, Statement, Template, Type};
use super::lexer::Token;
use super::parser::Parser;
use crate::limits::{MAX_NESTING, MAX_RANGE_LENGTH};
use crate::{Result, Value};

impl Parser<'_> {
    /// A statement, or `None` for one that leaves nothing to evaluate.
    pub fn statement(&mut self) -> Result<Option<Statement>> {
        let rule: fn(&mut Self) -> Result<Statement> = match self.peek() {
            Token::Word(keyword) => match &**keyword {
                "class" => |parser| parser.template(Self::body_item).map(Statement::Class),
                "multiclass" => |parser| parser.template(Self::statement).map(Statement::Multiclass),
                "def" => |parser| parser.definition(|it| it.body(Self::body_item)).map(Statement::Def),
                "defm" => |parser| parser.definition(|it| it.before(";", |_| Ok(Vec::new()))).map(Statement::Defm),
                "defset" => Self::defset,
                "foreach" => Self::foreach,
                "if" => Self::conditional,
                "let" => Self::let_in,
                "deftype" => return self.deftype().map(|()| None),
                _ => {
                    let directive = self.directive()?.ok_or_else(|| self.expected("a statement"))?;
                    return Ok(Some(Statement::Directive(directive)));
                }
            },
            _ => return Err(self.expected("a statement")),
        };
        self.skip();
        self.nested(rule).map(Some)
    }

    fn template<Item>(&mut self, item: fn(&mut Self) -> Result<Option<Item>>) -> Result<Template<Item>> {
        Ok(Template {
            at: self.here(),
            name: self.name("a name")?,
            parameters: self.after("<", |parser| parser.list(">", Self::declaration))?.unwrap_or_default(),
            parents: self.after(":", |parser| parser.separated(Self::application))?.unwrap_or_default(),
            body: self.body(item)?,
        })
    }

    fn definition(&mut self, body: fn(&mut Self) -> Result<Vec<BodyItem>>) -> Result<Definition> {
        let at = if matches!(self.peek(), Token::Word(_)) { self.here() } else { self.previous.clone() };
        Ok(Definition {
            at,
            name: (!self.sees_end_of_name()).then(|| self.record_name()).transpose()?,
            parents: self.after(":", |parser| parser.separated(Self::application))?.unwrap_or_default(),
            body: body(self)?,
        })
    }

    /// `;`, or items in braces.
    fn body<Item>(&mut self, item: fn(&mut Self) -> Result<Option<Item>>) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        if self.eat(";") {
            return Ok(items);
        }
        if !self.eat("{") {
            return Err(self.expected("`{` or `;`"));
        }
        while !self.eat("}") {
            items.extend(item(self)?);
        }
        Ok(items)
    }

    /// One statement, or several in braces.
    fn block(&mut self) -> Result<Vec<Statement>> {
        if self.sees("{") { self.body(Self::statement) } else { Ok(self.statement()?.into_iter().collect()) }
    }

    fn body_item(&mut self) -> Result<Option<BodyItem>> {
        Ok(Some(if let Some(directive) = self.directive()? {
            BodyItem::Directive(directive)
        } else if self.eat("let") {
            BodyItem::Let(self.before(";", Self::assignment)?)
        } else {
            BodyItem::Field(self.before(";", Self::declaration)?)
        }))
    }

    fn directive(&mut self) -> Result<Option<Directive>> {
        let directive = if self.eat("defvar") {
            Directive::Defvar(self.before("=", |parser| parser.name("a variable name"))?, self.expression()?)
        } else if self.eat("assert") {
            Directive::Assert { condition: self.before(",", Self::expression)?, message: self.expression()? }
        } else if self.eat("dump") {
            Directive::Dump(self.expression()?)
        } else {
            return Ok(None);
        };
        self.expect(";")?;
        Ok(Some(directive))
    }

    fn declaration(&mut self) -> Result<Declaration> {
        let mut declaration = self.typed_name()?;
        declaration.value = self.after("=", Self::expression)?;
        Ok(declaration)
    }

    fn typed_name(&mut self) -> Result<Declaration> {
        let has_field_keyword = self.eat("field");
        Ok(Declaration { has_field_keyword, ty: self.ty()?, at: self.here(), name: self.name("a name")?, value: None })
    }

    fn assignment(&mut self) -> Result<Assignment> {
        let (at, name) = (self.here(), self.name("a field name")?);
        let bits = match self.after("{", |parser| parser.list("}", Self::range))? {
            None => self.after("<", |parser| parser.list(">", Self::range))?,
            bits => bits,
        };
        self.expect("=")?;
        Ok(Assignment { name, bits, value: self.expression()?, at })
    }

    fn defset(&mut self) -> Result<Statement> {
        Ok(Statement::Defset { set: self.before("=", Self::typed_name)?, body: self.body(Self::statement)? })
    }

    fn deftype(&mut self) -> Result<()> {
        self.skip();
        let at = self.here();
        let name = self.before("=", |parser| parser.name("a type name"))?;
        let ty = self.before(";", Self::ty)?;
        match self.type_aliases.insert(name.clone(), ty) {
            Some(_) => Err(at.error(format!("the type `{name}` is already defined"))),
            None => Ok(()),
        }
    }

    fn foreach(&mut self) -> Result<Statement> {
        let at = self.here();
        let variable = self.before("=", |parser| parser.name("a variable name"))?;
        let over: Vec<Range> = if self.eat("{") { self.list("}", Self::range)? } else { vec![self.range()?] };
        self.expect("in")?;
        Ok(Statement::Foreach { variable, over, body: self.block()?, at })
    }

    fn conditional(&mut self) -> Result<Statement> {
        Ok(Statement::If {
            condition: self.before("then", Self::expression)?,
            then: self.block()?,
            otherwise: self.after("else", Self::block)?.unwrap_or_default(),
        })
    }

    fn let_in(&mut self) -> Result<Statement> {
        let assignments = self.before("in", |parser| parser.separated(Self::assignment))?;
        Ok(Statement::Let { assignments, body: self.block()? })
    }

    pub fn ty(&mut self) -> Result<Type> {
        let simple = [
            ("bit", Type::Bit),
            ("int", Type::Int),
            ("string", Type::String),
            ("code", Type::String),
            ("dag", Type::Dag),
        ];
        if let Some((_, ty)) = simple.into_iter().find(|(keyword, _)| self.eat(keyword)) {
            Ok(ty)
        } else if self.eat("bits") {
            self.expect("<")?;
            self.before(">", Self::bits_width).map(Type::Bits)
        } else if self.eat("list") {
            self.expect("<")?;
            self.before(">", |parser| parser.nested(Self::list_type))
        } else {
            let name = self.name("a type")?;
            Ok(self.type_aliases.get(&name).cloned().unwrap_or(Type::Class(name)))
        }
    }

    fn list_type(&mut self) -> Result<Type> {
        let element = self.ty()?;
        // An alias can make a type deeper than its text.
        let levels = successors(Some(&element), |ty| if let Type::List(inner) = ty { Some(inner) } else { None });
        if levels.count() > MAX_NESTING {
            return Err(self.here().error(format!("this type nests more than {MAX_NESTING} deep")));
        }
        Ok(Type::List(Rc::new(element)))
    }

    fn bits_width(&mut self) -> Result<usize> {
        match *self.peek() {
            Token::Literal(Value::Int(width)) if (0..=MAX_RANGE_LENGTH as i64).contains(&width) => {
                self.skip();
                Ok(width as usize)
            }
            _ => Err(self.expected(&format!("a width of at most {MAX_RANGE_LENGTH}"))),
        }
    }
}
