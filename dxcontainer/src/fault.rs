//! What is wrong with a container, and where.

use std::fmt;

/// One fault. Displays as `RTS0 parameters[1].visibility at offset 0x54: 9 is not a known ShaderVisibility`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The name of the part; `None` for the container's own fields.
    pub part: Option<String>,
    /// The path of the field, with the names that JSON uses.
    pub field: String,
    /// The field's offset in the file, if the fault was found in one.
    pub offset: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl Fault {
    pub(crate) fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { part: None, field: field.into(), offset: None, message: message.into() }
    }

    pub(crate) fn at(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    pub(crate) fn in_part(self, name: &str) -> Self {
        Self { part: Some(name.to_owned()), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.part.as_deref().unwrap_or("container").escape_debug(), self.field)?;
        self.offset.iter().try_for_each(|offset| write!(f, " at offset {offset:#x}"))?;
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Fault {}

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

/// Collects the faults that a set of rules finds.
#[derive(Default)]
pub(crate) struct Findings(pub Vec<Fault>);

impl Findings {
    /// Notes a fault in `owner.field` unless `holds`.
    pub fn require(&mut self, holds: bool, owner: &str, field: &str, message: impl fmt::Display) {
        if !holds {
            self.0.push(Fault::new(join(owner, field), message.to_string()));
        }
    }
}

pub(crate) fn join(owner: &str, field: &str) -> String {
    let dot = if owner.is_empty() || field.is_empty() { "" } else { "." };
    format!("{owner}{dot}{field}")
}
