//! Finished records, as generators see them.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::syntax::Sources;
use crate::syntax::ast::Type;
use crate::{Dag, Error, Location, Result, Value, evaluate, syntax};

/// Everything that a description defines.
#[derive(Debug, Default)]
pub struct Records {
    by_name: HashMap<Rc<str>, usize>,
    in_order: Vec<Record>,
    pub(crate) classes: Vec<Rc<str>>,
    pub(crate) dumps: Vec<(Location, String)>,
    files: Vec<PathBuf>,
}

impl Records {
    /// Reads the file at `path`. An include is looked for beside the including file, then in `include_dirs`, then in
    /// the working directory.
    pub fn read(path: impl AsRef<Path>, include_dirs: &[PathBuf]) -> Result<Self> {
        Self::read_with_macros(path, include_dirs, &[])
    }

    /// Like [`read`](Self::read), with some preprocessor macros defined from the start.
    pub fn read_with_macros(path: impl AsRef<Path>, include_dirs: &[PathBuf], macros: &[String]) -> Result<Self> {
        let mut sources = Sources::new(include_dirs, macros);
        sources.add_file(path.as_ref())?;
        Self::from_sources(sources)
    }

    /// Reads `text`, which errors will call `name`. It may include the files of the target description.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let include_dirs = [crate::build::description_dir()];
        let mut sources = Sources::new(&include_dirs, &[]);
        sources.add_text(Path::new(name), text)?;
        Self::from_sources(sources)
    }

    fn from_sources(sources: Sources<'_>) -> Result<Self> {
        let mut records = evaluate::run(&syntax::parse(&sources.tokens, &sources.end)?)?;
        records.files = sources.files;
        Ok(records)
    }

    /// Every record, in the order of definition.
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.in_order.iter()
    }

    /// The records that derive from `class`, in the order of definition.
    pub fn of_class<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a Record> {
        self.iter().filter(move |record| record.is_a(class))
    }

    /// The record called `name`.
    pub fn get(&self, name: &str) -> Option<&Record> {
        self.by_name.get(name).map(|&index| &self.in_order[index])
    }

    /// The name of every class, in the order of declaration.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().map(|class| &**class)
    }

    /// What the `dump` statements said.
    pub fn dumps(&self) -> &[(Location, String)] {
        &self.dumps
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn insert(&mut self, record: Record) -> Result<()> {
        if let Some(first) = self.get(record.name()) {
            return Err(record.error("is already defined").with_note(first.location(), "the first definition is here"));
        }
        self.by_name.insert(record.0.name.clone(), self.in_order.len());
        self.in_order.push(record);
        Ok(())
    }
}

impl Drop for Records {
    /// Records refer to earlier ones, so freeing the newest first keeps a long chain from recursing.
    fn drop(&mut self) {
        while self.in_order.pop().is_some() {}
    }
}

/// A named value in a record.
#[derive(Clone, Debug)]
pub struct Field {
    /// The field's name.
    pub name: Rc<str>,
    /// Its value, converted to the declared type.
    pub value: Value,
    /// Whether it was declared with the `field` keyword.
    pub has_field_keyword: bool,
    pub(crate) ty: Type,
}

/// A handle on a `def`. Clones are cheap, equality is identity, and it displays as its name.
///
/// The typed getters fail, at the record's place in the source, if the field is missing, unset or of another type.
#[derive(Clone)]
pub struct Record(pub(crate) Rc<RecordData>);

pub(crate) struct RecordData {
    pub name: Rc<str>,
    pub is_anonymous: bool,
    /// The `def`, then each `defm` that led to it, innermost first.
    pub locations: Vec<Location>,
    pub superclasses: Rc<[Rc<str>]>,
    /// Filled last, since they may refer to the record itself.
    pub fields: OnceCell<Vec<Field>>,
}

impl Record {
    /// The record's name; `anonymous_N` if the source gives none.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether the source gives it no name.
    pub fn is_anonymous(&self) -> bool {
        self.0.is_anonymous
    }

    /// Where it is defined.
    pub fn location(&self) -> &Location {
        &self.0.locations[0]
    }

    /// Where it is defined, then each `defm` that led there.
    pub fn locations(&self) -> &[Location] {
        &self.0.locations
    }

    /// All the classes that it derives from, each after its own superclasses.
    pub fn superclasses(&self) -> impl Iterator<Item = &str> {
        self.0.superclasses.iter().map(|class| &**class)
    }

    /// Whether it derives from `class`.
    pub fn is_a(&self, class: &str) -> bool {
        self.superclasses().any(|superclass| superclass == class)
    }

    /// An error at this record, worded `name: message`.
    pub fn error(&self, message: impl fmt::Display) -> Error {
        self.explain(self.location().error(format!("{self}: {message}")))
    }

    /// Adds to `error` the places that this record comes from.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let error = error.with_note(self.location(), format!("in the record `{self}`"));
        self.locations()[1..].iter().fold(error, |error, defm| error.with_note(defm, "instantiated from here"))
    }

    /// Its fields, in the order of declaration.
    pub fn fields(&self) -> &[Field] {
        self.0.fields.get().map_or(&[], Vec::as_slice)
    }

    /// The value of `field`, unless it is missing or unset.
    pub fn get(&self, field: &str) -> Option<&Value> {
        self.find(field).filter(|value| !value.is_unset())
    }

    /// The value of `field`, which may be unset.
    pub fn value(&self, field: &str) -> Result<&Value> {
        self.find(field).ok_or_else(|| self.error(format!("has no field `{field}`")))
    }

    /// An `int` or `bits` field.
    pub fn int(&self, field: &str) -> Result<i64> {
        self.typed(field, "an integer", Value::as_int)
    }

    /// An `int` or `bits` field that must fit in a `T`.
    pub fn number<T: TryFrom<i64>>(&self, field: &str) -> Result<T> {
        self.typed(field, std::any::type_name::<T>(), |value| T::try_from(value.as_int()?).ok())
    }

    /// A `bit` field.
    pub fn bit(&self, field: &str) -> Result<bool> {
        self.typed(field, "a bit", Value::as_bit)
    }

    /// A `string` or `code` field.
    pub fn string(&self, field: &str) -> Result<&str> {
        self.typed(field, "a string", Value::as_str)
    }

    /// A `dag` field.
    pub fn dag(&self, field: &str) -> Result<&Dag> {
        self.typed(field, "a dag", Value::as_dag)
    }

    /// A field that refers to a record.
    pub fn record(&self, field: &str) -> Result<&Record> {
        self.typed(field, "a record", Value::as_record)
    }

    /// A `list` field.
    pub fn list(&self, field: &str) -> Result<&[Value]> {
        self.typed(field, "a list", Value::as_list)
    }

    /// A `list<int>` field.
    pub fn ints(&self, field: &str) -> Result<Vec<i64>> {
        self.typed_list(field, "a list of integers", Value::as_int)
    }

    /// A `list<string>` field.
    pub fn strings(&self, field: &str) -> Result<Vec<&str>> {
        self.typed_list(field, "a list of strings", Value::as_str)
    }

    /// A `list<dag>` field.
    pub fn dags(&self, field: &str) -> Result<Vec<&Dag>> {
        self.typed_list(field, "a list of dags", Value::as_dag)
    }

    /// A field that lists records.
    pub fn records(&self, field: &str) -> Result<Vec<&Record>> {
        self.typed_list(field, "a list of records", Value::as_record)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Value> {
        self.fields().iter().find(|field| &*field.name == name).map(|field| &field.value)
    }

    fn typed<'a, T>(&'a self, field: &str, expected: &str, view: impl Fn(&'a Value) -> Option<T>) -> Result<T> {
        let value = self.value(field)?;
        view(value).ok_or_else(|| self.error(format!("`{field}` must be {expected}, but is {value}")))
    }

    fn typed_list<'a, T>(&'a self, field: &str, expected: &str, view: fn(&'a Value) -> Option<T>) -> Result<Vec<T>> {
        self.typed(field, expected, |value| value.as_list()?.iter().map(view).collect())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
