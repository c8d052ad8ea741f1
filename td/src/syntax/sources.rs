//! Joins a file and its includes into one run of tokens, obeying preprocessor lines on the way.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::lexer::{Lexer, Token};
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_SOURCE_BYTES};
use crate::{Error, Location, Result, Value};

pub struct Sources<'a> {
    include_dirs: &'a [PathBuf],
    macros: HashSet<String>,
    include_depth: usize,
    total_bytes: usize,
    pub tokens: Vec<(Token, Location)>,
    /// The end of the outermost file.
    pub end: Location,
    pub files: Vec<PathBuf>,
}

/// An `#ifdef` or `#ifndef` that has not met its `#endif`.
struct Conditional {
    start: Location,
    is_reached: bool,
    holds: bool,
    is_in_else: bool,
}

fn is_enabled(open: &[Conditional]) -> bool {
    open.last().is_none_or(|innermost| innermost.is_reached && innermost.holds != innermost.is_in_else)
}

impl<'a> Sources<'a> {
    pub fn new(include_dirs: &'a [PathBuf], macros: &[String]) -> Self {
        Self {
            include_dirs,
            macros: macros.iter().cloned().collect(),
            include_depth: 0,
            total_bytes: 0,
            tokens: Vec::new(),
            end: Location { file: Path::new("").into(), line: 1, column: 1 },
            files: Vec::new(),
        }
    }

    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
        if !self.files.iter().any(|file| file == path) {
            self.files.push(path.to_owned());
        }
        let text = String::from_utf8(bytes)
            .map_err(|error| Error::new(format!("{} is not UTF-8 text: {error}", path.display())))?;
        self.add_text(path, &text)
    }

    pub fn add_text(&mut self, path: &Path, text: &str) -> Result<()> {
        self.total_bytes += text.len();
        if self.total_bytes > MAX_SOURCE_BYTES {
            return Err(Error::new(format!("{} takes the source past {MAX_SOURCE_BYTES} bytes", path.display())));
        }
        let mut lexer = Lexer::new(path, text);
        let mut open = Vec::new();
        self.end = loop {
            if !is_enabled(&open) {
                lexer.skip_to_directive()?;
            }
            match lexer.next_token()? {
                (Token::End, end) => break end,
                (Token::Directive(directive), at) => self.obey(directive, at, &mut lexer, &mut open)?,
                (Token::Word(word), _) if &*word == "include" => self.include(&mut lexer)?,
                token => self.tokens.push(token),
            }
        };
        open.pop().map_or(Ok(()), |conditional| Err(conditional.start.error("this conditional has no `#endif`")))
    }

    fn obey(&mut self, directive: &str, at: Location, lexer: &mut Lexer, open: &mut Vec<Conditional>) -> Result<()> {
        let is_reached = is_enabled(open);
        let stray = || at.error(format!("this `{directive}` matches no `#ifdef`"));
        match directive {
            "#endif" => _ = open.pop().ok_or_else(stray)?,
            "#else" => open.last_mut().filter(|it| !it.is_in_else).ok_or_else(stray)?.is_in_else = true,
            _ => {
                let name = match lexer.next_token()? {
                    (Token::Word(name), name_at) if name_at.line == at.line => name.to_string(),
                    _ => return Err(at.error(format!("expected a macro name after `{directive}`"))),
                };
                if directive != "#define" {
                    let holds = self.macros.contains(&name) == (directive == "#ifdef");
                    open.push(Conditional { start: at, is_reached, holds, is_in_else: false });
                } else if is_reached {
                    self.macros.insert(name);
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, lexer: &mut Lexer) -> Result<()> {
        let (token, at) = lexer.next_token()?;
        let Token::Literal(Value::String(name)) = token else {
            return Err(at.error(format!("expected a file name in quotes, found {token}")));
        };
        if self.include_depth == MAX_INCLUDE_DEPTH {
            return Err(at.error(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep")));
        }
        let dirs = at.file.parent().into_iter().chain(self.include_dirs.iter().map(PathBuf::as_path));
        let path = dirs.chain([Path::new("")]).map(|dir| dir.join(&*name)).find(|path| path.is_file());
        let path = path.ok_or_else(|| at.error(format!("cannot find the included file `{name}`")))?;
        self.include_depth += 1;
        self.add_file(&path).map_err(|error| error.with_note(&at, "included from here"))?;
        self.include_depth -= 1;
        Ok(())
    }
}
