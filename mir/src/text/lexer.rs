//! Tokens, and a cursor over them.

use crate::{Error, Result};
use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

/// The characters that start a name: of a register, symbol, type, constant, metadata node and site.
const SIGILS: &str = "%@$#!^";

pub(super) fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.-+".contains(character)
}

/// `text` in quotes, with `\` and two hexadecimal digits for what would end the string or the line.
pub(super) fn quoted(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        text.chars().try_for_each(|character| match character {
            '"' | '\\' | '\0'..' ' | '\x7f' => write!(f, "\\{:02X}", character as u32),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    })
}

fn unquoted(token: &str) -> Option<Cow<'_, str>> {
    let mut pieces = token.strip_prefix('"')?.strip_suffix('"')?.split('\\');
    let mut text = Cow::Borrowed(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        text.to_mut().push(u8::from_str_radix(digits, 16).ok()?.into());
        text.to_mut().push_str(rest);
    }
    Some(text)
}

/// A place in the text. A token is a word, a string, either after a sigil, a line's end, or one other character.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    start: usize,
    /// The next token, which is empty at the end.
    pub next: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text: text.trim_start_matches('\u{feff}'), start: 0, next: "" };
        cursor.take();
        cursor
    }

    pub fn take(&mut self) -> &'a str {
        let mut rest = self.text[self.start + self.next.len()..].trim_start_matches([' ', '\t', '\r']);
        if rest.starts_with(';') {
            rest = rest.trim_start_matches(|character| character != '\n');
        }
        let name = rest.strip_prefix(|character| SIGILS.contains(character)).unwrap_or(rest);
        let after = match name.strip_prefix('"') {
            Some(string) => {
                let end = string.trim_start_matches(|character| character != '"' && character != '\n');
                end.strip_prefix('"').unwrap_or(end)
            }
            None => name.strip_prefix("->").unwrap_or(name.trim_start_matches(is_word_char)),
        };
        let length = (rest.len() - after.len()).max(rest.chars().next().map_or(0, char::len_utf8));
        self.start = self.text.len() - rest.len();
        std::mem::replace(&mut self.next, &rest[..length])
    }

    pub fn error(&self, message: impl fmt::Display) -> Error {
        let mut lines = self.text[..self.start].split('\n');
        let (line, column) = (lines.clone().count(), lines.next_back().map_or(0, |line| line.chars().count()) + 1);
        Error::invalid(message.to_string()).at_line(line as u32, column as u32)
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.at_line_end() {
            true => self.error(format_args!("expected {what}, found the end of the line")),
            false => self.error(format_args!("expected {what}, found `{}`", self.next)),
        }
    }

    /// Takes the next token if `read` makes something of it.
    pub fn accept<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        read(self.next).inspect(|_| _ = self.take())
    }

    pub fn require<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        self.accept(read).ok_or_else(|| self.expected(what))
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.accept(|next| (next == token).then_some(())).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.next, "\n" | "")
    }

    pub fn skip_blank_lines(&mut self) {
        while self.eat("\n") {}
    }

    pub fn end_line(&mut self) -> Result<()> {
        if !self.at_line_end() {
            return Err(self.expected("the end of the line"));
        }
        self.skip_blank_lines();
        Ok(())
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        self.require("a number in range", |token| token.parse().ok())
    }

    pub fn string(&mut self) -> Result<String> {
        self.require("a string", unquoted).map(Cow::into_owned)
    }

    /// The name in a symbol's token.
    pub fn symbol(token: &'a str) -> Option<Cow<'a, str>> {
        let name = token.strip_prefix('@')?;
        if name.starts_with('"') { unquoted(name) } else { Some(name.into()) }
    }

    /// A handle that is written as a sigil and its number.
    pub fn numbered<T: cranelift_entity::EntityRef>(&mut self, sigil: char) -> Result<T> {
        let read = |token: &str| token.strip_prefix(sigil)?.parse::<u32>().ok().filter(|&index| index != u32::MAX);
        self.require(&format!("`{sigil}` and a number"), read).map(|index| T::new(index as usize))
    }

    /// A flag by its name in lower case.
    pub fn flag<T: bitflags::Flags>(&mut self) -> Option<T> {
        self.accept(|token| T::from_name(&token.to_ascii_uppercase()))
    }
}
