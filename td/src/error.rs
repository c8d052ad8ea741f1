//! Places in source files, and the errors that point at them.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// The result of reading a description or generating from it.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file, as it was named or found on the include path.
    pub file: Arc<Path>,
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1.
    pub column: u32,
}

impl Location {
    /// An error at this place.
    pub fn error(&self, message: impl fmt::Display) -> Error {
        let mut error = Error::new(message);
        error.0.location = Some(self.clone());
        error
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

/// A fault in a description. Displays as `file:line:column: error: message`, then a line for each note.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    location: Option<Location>,
    message: String,
    notes: Vec<(Location, String)>,
}

impl Error {
    /// An error that belongs to no one place. Prefer [`Record::error`](crate::Record::error).
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { location: None, message: message.to_string(), notes: Vec::new() }))
    }

    /// Adds a second place that helps to explain the error. Each place is mentioned once.
    pub fn with_note(mut self, location: &Location, note: impl fmt::Display) -> Self {
        if self.location() != Some(location) && self.0.notes.iter().all(|(noted, _)| noted != location) {
            self.0.notes.push((location.clone(), note.to_string()));
        }
        self
    }

    /// Where the fault is.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "error: {}", self.message())?;
        self.0.notes.iter().try_for_each(|(location, note)| write!(f, "\n{location}: note: {note}"))
    }
}

impl std::error::Error for Error {}

/// Lets generators use `?` on `write!`.
impl From<fmt::Error> for Error {
    fn from(error: fmt::Error) -> Self {
        Self::new(error)
    }
}
