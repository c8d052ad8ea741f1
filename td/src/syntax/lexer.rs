//! Splits one file into tokens.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use crate::{Bit, Location, Result, Value};

/// `...` comes before `.`, so that the longer one wins.
const PUNCTUATION: [&str; 18] =
    ["...", ".", "-", "+", "[", "]", "{", "}", "(", ")", "<", ">", ":", ";", ",", "=", "?", "#"];
const DIRECTIVES: [&str; 5] = ["#define", "#ifdef", "#ifndef", "#else", "#endif"];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// An identifier or a keyword.
    Word(Rc<str>),
    /// A number or a string.
    Literal(Value),
    /// `$name`
    DagName(Rc<str>),
    /// `!name`
    Operator(Rc<str>),
    Punctuation(&'static str),
    Directive(&'static str),
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Literal(value) => write!(f, "`{value}`"),
            Self::DagName(name) => write!(f, "`${name}`"),
            Self::Operator(name) => write!(f, "`!{name}`"),
            Self::Punctuation(text) | Self::Directive(text) => write!(f, "`{text}`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub struct Lexer<'a> {
    rest: &'a str,
    here: Location,
    /// The line on which the last token ended. A directive must be the first token of its line.
    last_token_line: u32,
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn leading_word(text: &str) -> &str {
    &text[..text.find(|character| !is_word_character(character)).unwrap_or(text.len())]
}

impl<'a> Lexer<'a> {
    pub fn new(file: &Path, text: &'a str) -> Self {
        let here = Location { file: file.into(), line: 1, column: 1 };
        Self { rest: text.trim_start_matches('\u{feff}'), here, last_token_line: 0 }
    }

    pub fn next_token(&mut self) -> Result<(Token, Location)> {
        self.skip_blanks()?;
        let start = self.here.clone();
        let token = self.token().map_err(|message| start.error(message))?;
        self.last_token_line = self.here.line;
        Ok((token, start))
    }

    /// Skips lines that the preprocessor has turned off, which need not hold valid tokens.
    pub fn skip_to_directive(&mut self) -> Result<()> {
        loop {
            self.skip_blanks()?;
            if self.rest.is_empty() || self.directive().is_some() {
                return Ok(());
            }
            self.skip_line();
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        for character in taken.chars() {
            if character == '\n' {
                self.here.line += 1;
                self.here.column = 0;
            }
            self.here.column += 1;
        }
        self.rest = rest;
        taken
    }

    fn skip_line(&mut self) {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
            if self.rest.starts_with("//") {
                self.skip_line();
            } else if self.rest.starts_with("/*") {
                let length = block_comment_length(self.rest.as_bytes());
                self.advance(length.ok_or_else(|| self.here.error("this comment never ends"))?);
            } else {
                return Ok(());
            }
        }
    }

    fn directive(&self) -> Option<&'static str> {
        let word = leading_word(self.rest.strip_prefix('#')?);
        DIRECTIVES.into_iter().find(|directive| &directive[1..] == word && self.here.line > self.last_token_line)
    }

    fn token(&mut self) -> Result<Token, String> {
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        let after_first = &self.rest[first.len_utf8()..];
        if let Some(directive) = self.directive() {
            self.advance(directive.len());
            return Ok(Token::Directive(directive));
        }
        match first {
            '"' => self.string(),
            '[' if after_first.starts_with('{') => self.code(),
            '$' => self.word_after_sigil().map(Token::DagName),
            '!' => self.word_after_sigil().map(Token::Operator),
            '-' | '+' if after_first.starts_with(|next: char| next.is_ascii_digit()) => {
                let text = self.advance(1 + leading_word(after_first).len());
                text.parse().map(|number| Token::Literal(Value::Int(number))).map_err(|_| bad_number(text))
            }
            _ if is_word_character(first) => word_or_number(self.advance(leading_word(self.rest).len())),
            _ => {
                let text = PUNCTUATION.into_iter().find(|text| self.rest.starts_with(text));
                let text = text.ok_or_else(|| format!("unexpected character {first:?}"))?;
                self.advance(text.len());
                Ok(Token::Punctuation(text))
            }
        }
    }

    fn word_after_sigil(&mut self) -> Result<Rc<str>, String> {
        let sigil = self.advance(1);
        match self.advance(leading_word(self.rest).len()) {
            "" => Err(format!("expected a name after `{sigil}`")),
            word => Ok(word.into()),
        }
    }

    fn code(&mut self) -> Result<Token, String> {
        let (code, _) = self.rest["[{".len()..].split_once("}]").ok_or("this code block never ends")?;
        self.advance("[{}]".len() + code.len());
        Ok(Token::Literal(Value::Code(code.replace("\r\n", "\n").into())))
    }

    fn string(&mut self) -> Result<Token, String> {
        let mut text = String::new();
        let mut characters = self.rest[1..].chars();
        loop {
            text.push(match characters.next() {
                Some('"') => break,
                None | Some('\n') => return Err("this string never ends".to_owned()),
                Some('\\') => match characters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(escaped @ ('\\' | '\'' | '"')) => escaped,
                    _ => return Err(r#"this string has an escape other than \n, \t, \\, \' and \""#.to_owned()),
                },
                Some(character) => character,
            });
        }
        self.advance(self.rest.len() - characters.as_str().len());
        Ok(Token::Literal(text.as_str().into()))
    }
}

/// The length of the comment that `text` starts with. Block comments nest.
fn block_comment_length(text: &[u8]) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        (length, depth) = match text.get(length..length + 2)? {
            b"/*" => (length + 2, depth + 1),
            b"*/" => (length + 2, depth - 1),
            _ => (length + 1, depth),
        };
    }
    Some(length)
}

fn bad_number(text: &str) -> String {
    format!("`{text}` is not a 64-bit integer")
}

/// An identifier may start with a digit, so a word is a number only if all of it reads as one.
fn word_or_number(word: &str) -> Result<Token, String> {
    let digits = |prefix, radix| {
        word.strip_prefix(prefix)
            .filter(|digits: &&str| !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix)))
    };
    if let Some(binary) = digits("0b", 2) {
        return Ok(Token::Literal(Value::Bits(binary.bytes().rev().map(|digit| Bit::Known(digit == b'1')).collect())));
    }
    let Some((digits, radix)) = digits("0x", 16).zip(Some(16)).or(digits("", 10).zip(Some(10))) else {
        return Ok(Token::Word(word.into()));
    };
    let number = u64::from_str_radix(digits, radix).map_err(|_| bad_number(word))?;
    Ok(Token::Literal(Value::Int(number.cast_signed())))
}
