//! The parser's state, and the small steps that its rules are made of.

use std::collections::HashMap;

use super::ast::{Name, Statement, Type};
use super::lexer::Token;
use crate::limits::MAX_NESTING;
use crate::{Error, Location, Result};

const KEYWORDS: [&str; 25] = [
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];

pub fn parse(tokens: &[(Token, Location)], end: &Location) -> Result<Vec<Statement>> {
    let mut parser = Parser { tokens, end, previous: end, depth: 0, type_aliases: HashMap::new() };
    let mut statements = Vec::new();
    while !parser.tokens.is_empty() {
        statements.extend(parser.statement()?);
    }
    Ok(statements)
}

pub(super) struct Parser<'a> {
    tokens: &'a [(Token, Location)],
    end: &'a Location,
    /// Where the last token was.
    pub previous: &'a Location,
    depth: usize,
    /// What each `deftype` so far stands for.
    pub type_aliases: HashMap<Name, Type>,
}

impl<'a> Parser<'a> {
    pub fn peek_at(&self, distance: usize) -> &'a Token {
        self.tokens.get(distance).map_or(&Token::End, |(token, _)| token)
    }

    pub fn peek(&self) -> &'a Token {
        self.peek_at(0)
    }

    pub fn here(&self) -> Location {
        self.tokens.first().map_or(self.end, |(_, location)| location).clone()
    }

    pub fn skip(&mut self) {
        if let Some((_, location)) = self.tokens.split_off_first() {
            self.previous = location;
        }
    }

    /// Whether the next token is the given punctuation or keyword.
    pub fn sees(&self, text: &str) -> bool {
        match self.peek() {
            Token::Punctuation(punctuation) => *punctuation == text,
            Token::Word(word) => &**word == text,
            _ => false,
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        if is_next {
            self.skip();
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        self.here().error(format!("expected {what}, found {}", self.peek()))
    }

    pub fn name(&mut self, what: &str) -> Result<Name> {
        match self.peek() {
            Token::Word(word) if !KEYWORDS.contains(&&**word) => {
                self.skip();
                Ok(word.clone())
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Parses `rule` if the next token is `opener`.
    pub fn after<T>(&mut self, opener: &str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.eat(opener).then(|| rule(self)).transpose()
    }

    /// Parses `rule`, then the token `closer`.
    pub fn before<T>(&mut self, closer: &str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let parsed = rule(self)?;
        self.expect(closer)?;
        Ok(parsed)
    }

    /// One or more items with commas between them.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between them, and then `closer`.
    pub fn list<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && !self.sees(closer) {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    /// Counts one more level of the tree, until the enclosing [`nested`](Self::nested) returns.
    pub fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.here().error(format!("this nests more than {MAX_NESTING} deep")));
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = rule(self);
        self.depth = depth;
        parsed
    }
}
