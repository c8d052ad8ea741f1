//! What goes wrong, and where. Code states the cause; the walks around it add the place.

use crate::{Body, Context, FileId, FuncId, Inst, Location, Module, Site, SourceFile, text};
use cranelift_entity::packed_option::ReservedValue;
use std::fmt;

/// The result of a step that may refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is damaged or breaks the rules of the IR.
    Invalid,
    /// The input is valid, but the target cannot express it.
    Unsupported,
    /// The input is larger than SPIR-V or the backend allows.
    Limit,
    /// The backend broke one of its own rules.
    Internal,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whose fault it is.
    pub kind: ErrorKind,
    /// The cause.
    pub message: String,
    /// Further facts, such as candidates or a call chain.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// The symbol of the function that it is in.
    pub function: Option<String>,
    /// The instruction, as text.
    pub instruction: Option<String>,
    /// The source file of the location.
    pub file: Option<SourceFile>,
    /// The line and column.
    pub location: Option<Location>,
}

/// One or more faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// One fault, with no place yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(vec![Diagnostic {
            kind,
            message: message.into(),
            notes: Vec::new(),
            help: None,
            function: None,
            instruction: None,
            file: None,
            location: None,
        }])
    }

    /// An [`ErrorKind::Invalid`].
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An [`ErrorKind::Unsupported`].
    #[cold]
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// An [`ErrorKind::Limit`].
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An [`ErrorKind::Internal`].
    #[cold]
    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message)
    }

    /// Adds a fact.
    pub fn note(self, note: impl Into<String>) -> Self {
        let note = note.into();
        self.each(|diagnostic| diagnostic.notes.push(note.clone()))
    }

    /// Says what to do.
    pub fn help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        self.each(|diagnostic| _ = diagnostic.help.get_or_insert_with(|| help.clone()))
    }

    /// Places the faults that have no location yet at `site`.
    pub fn at_site(self, body: &Body, site: Site) -> Self {
        self.at_location(body.sites[site].location)
    }

    /// Places the faults that have no location yet at `location`.
    pub fn at_location(self, location: Option<Location>) -> Self {
        self.each(|diagnostic| diagnostic.location = diagnostic.location.or(location))
    }

    /// Places the faults that have no location yet in the input file itself, so they get no [`Diagnostic::file`].
    pub fn at_line(self, line: u32, column: u32) -> Self {
        self.at_location(Some(Location { file: FileId::reserved_value(), line, column, scope: None, inlined_at: None }))
    }

    /// Places the faults that have no instruction yet at `inst`.
    pub fn at_inst(self, cx: &Context, body: &Body, inst: &Inst) -> Self {
        let text = text::show_inst(cx, body, inst);
        self.at_site(body, inst.site).each(|diagnostic| _ = diagnostic.instruction.get_or_insert_with(|| text.clone()))
    }

    /// Places the faults that have no function yet in this one, and looks up their files.
    pub fn in_function(self, module: &Module, id: FuncId) -> Self {
        let function = &module.functions[id];
        self.each(|diagnostic| {
            if diagnostic.function.is_none() {
                diagnostic.instruction = diagnostic.instruction.as_ref().map(|shown| text::name_symbols(module, shown));
            }
            diagnostic.function.get_or_insert_with(|| function.name.clone());
            diagnostic.location = diagnostic.location.or(function.location);
            diagnostic.file = diagnostic.location.and_then(|at| module.metadata.files.get(at.file)).cloned();
        })
    }

    fn each(mut self, change: impl FnMut(&mut Diagnostic)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    /// All the values, or else all the faults.
    pub fn collect<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let results = results.into_iter();
        let (mut values, mut faults) = (Vec::with_capacity(results.size_hint().0), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => faults.extend(error.0),
            }
        }
        faults.dedup();
        if faults.is_empty() { Ok(values) } else { Err(Self(faults)) }
    }

    /// Fails with all of `errors`, if there are any.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        Self::collect(errors.into_iter().map(Err::<(), _>)).map(drop)
    }

    /// The faults, of which there is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}:", file.path))?;
        self.location.iter().try_for_each(|at| write!(f, "{}:{}: ", at.line, at.column))?;
        self.function.iter().try_for_each(|function| write!(f, "in `{function}`: "))?;
        self.instruction.iter().try_for_each(|instruction| write!(f, "at `{instruction}`: "))?;
        f.write_str(&self.message)?;
        self.notes.iter().chain(&self.help).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
