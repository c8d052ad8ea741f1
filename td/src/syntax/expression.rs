//! The grammar of values.

use super::ast::{Application, Expression, ExpressionKind as Kind, Name, Range};
use super::lexer::Token;
use super::parser::Parser;
use crate::{Result, Value};

/// What a `{` after a value means.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    SlicesBits,
    OpensBody,
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Expression> {
        self.nested(|parser| parser.suffixed(Brace::SlicesBits))
    }

    pub fn record_name(&mut self) -> Result<Expression> {
        self.nested(|parser| parser.suffixed(Brace::OpensBody))
    }

    pub fn sees_end_of_name(&self) -> bool {
        self.sees(":") || self.sees(";") || self.sees("{")
    }

    fn suffixed(&mut self, brace: Brace) -> Result<Expression> {
        let at = self.here();
        let mut value = Expression { kind: self.simple()?, at: at.clone() };
        loop {
            let kind = if brace == Brace::SlicesBits && self.eat("{") {
                Kind::BitSlice(value.into(), self.list("}", Self::range)?)
            } else if self.eat("[") {
                self.subscript(value)?
            } else if self.eat(".") {
                Kind::Field(value.into(), self.name("a field name")?)
            } else if self.eat("#") {
                Kind::Paste(value.into(), self.pasted()?.into())
            } else {
                return Ok(value);
            };
            value = Expression { kind, at: at.clone() };
            self.deepen()?;
        }
    }

    /// The right side of a `#`, which may be left out.
    fn pasted(&mut self) -> Result<Expression> {
        if self.sees_end_of_name() { Ok(self.literal("".into())) } else { self.record_name() }
    }

    fn subscript(&mut self, list: Expression) -> Result<Kind> {
        let first = self.range()?;
        if first.last.is_none() && self.eat("]") {
            return Ok(Kind::Element(list.into(), first.first.into()));
        }
        let mut ranges = vec![first];
        match self.after(",", |parser| parser.list("]", Self::range))? {
            Some(others) => ranges.extend(others),
            None => self.expect("]")?,
        }
        Ok(Kind::ListSlice(list.into(), ranges))
    }

    pub fn range(&mut self) -> Result<Range> {
        let first = self.expression()?;
        let last = match *self.peek() {
            // `3-7` is read as the numbers 3 and -7.
            Token::Literal(Value::Int(negated @ ..=0)) => {
                let last = self.literal(Value::Int(negated.wrapping_neg()));
                self.skip();
                Some(last)
            }
            _ => (self.eat("...") || self.eat("-")).then(|| self.expression()).transpose()?,
        };
        Ok(Range { first, last })
    }

    fn literal(&self, value: Value) -> Expression {
        Expression { kind: Kind::Literal(value), at: self.here() }
    }

    fn simple(&mut self) -> Result<Kind> {
        let constants = [("?", Value::Unset), ("true", true.into()), ("false", false.into())];
        if let Some((_, value)) = constants.into_iter().find(|(text, _)| self.eat(text)) {
            return Ok(Kind::Literal(value));
        }
        match self.peek() {
            Token::Literal(value) => Ok(Kind::Literal(self.joined_strings(value))),
            Token::Operator(name) => self.operator(name),
            Token::Word(_) if self.peek_at(1) == &Token::Punctuation("<") => self.application().map(Kind::Instance),
            _ if self.eat("{") => self.list("}", Self::expression).map(Kind::Bits),
            _ if self.eat("[") => self.list_literal(),
            _ if self.eat("(") => self.dag(),
            _ => self.name("a value").map(Kind::Name),
        }
    }

    /// Takes a literal. Strings that stand side by side are one string.
    fn joined_strings(&mut self, first: &Value) -> Value {
        self.skip();
        let Value::String(first) = first else { return first.clone() };
        let mut text = first.to_string();
        while let Token::Literal(Value::String(more)) = self.peek() {
            text.push_str(more);
            self.skip();
        }
        text.as_str().into()
    }

    fn list_literal(&mut self) -> Result<Kind> {
        Ok(Kind::List(self.list("]", Self::expression)?, self.after("<", |parser| parser.before(">", Self::ty))?))
    }

    fn dag(&mut self) -> Result<Kind> {
        let mut parts = vec![self.dag_part()?];
        parts.extend(self.list(")", Self::dag_part)?);
        Ok(Kind::Dag(parts))
    }

    fn dag_part(&mut self) -> Result<(Expression, Option<Name>)> {
        if let Token::DagName(_) = self.peek() {
            return Ok((self.literal(Value::Unset), Some(self.dag_name()?)));
        }
        Ok((self.expression()?, self.after(":", Self::dag_name)?))
    }

    fn dag_name(&mut self) -> Result<Name> {
        let Token::DagName(name) = self.peek() else { return Err(self.expected("a `$name`")) };
        self.skip();
        Ok(name.clone())
    }

    fn operator(&mut self, name: &Name) -> Result<Kind> {
        self.skip();
        let ty = self.after("<", |parser| parser.before(">", Self::ty))?;
        self.expect("(")?;
        let operands = if &**name == "cond" {
            let arm = |parser: &mut Self| Ok([parser.before(":", Self::expression)?, parser.expression()?]);
            self.list(")", arm)?.into_iter().flatten().collect()
        } else {
            self.list(")", Self::expression)?
        };
        Ok(Kind::Operator(name.clone(), ty, operands))
    }

    pub fn application(&mut self) -> Result<Application> {
        Ok(Application {
            at: self.here(),
            name: self.name("a class name")?,
            arguments: self.after("<", |parser| parser.list(">", Self::argument))?.unwrap_or_default(),
        })
    }

    fn argument(&mut self) -> Result<(Option<Name>, Expression)> {
        let is_named = self.peek_at(1) == &Token::Punctuation("=");
        let name = is_named.then(|| self.before("=", |parser| parser.name("a parameter name"))).transpose()?;
        Ok((name, self.expression()?))
    }
}
