//! Source files, with their text.
//!
//! The text is what the front end embedded. Failing that it is read from disk, but only if the file there has the
//! checksum that the front end recorded: so it is never stale, and never anything that the input's author did not have.

use super::graph::Node;
use super::translator::{DebugOp, MAX_STRING_BYTES, string};
use cranelift_entity::SecondaryMap;
use md5::{Digest, Md5};
use rustc_hash::FxHashMap;
use spirv_mir::{Const, Context, DebugLink, DebugTag, FileId, Md, Metadata, Type, Value};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A larger file on disk is not read.
const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// One file.
pub struct Source {
    /// Its `DebugSource`.
    pub instruction: Value,
    /// In bytes. There are none if the text is unknown.
    line_lengths: Vec<u64>,
}

impl Source {
    /// The nearest place that is in the text. After a `#line` directive or a macro, a location need not be.
    pub fn clamp(&self, line: u64, column: u64) -> (u64, u64) {
        let Some(index) = line.min(self.line_lengths.len() as u64).checked_sub(1) else { return (line, column) };
        (index + 1, column.min(self.line_lengths[index as usize] + 1))
    }
}

/// Describes each file when it is first named.
pub struct Sources<'a> {
    cx: &'a Context,
    metadata: &'a Metadata,
    /// One file may have several nodes, and only some of them its text or checksum.
    nodes: FxHashMap<PathBuf, Vec<Node<'a>>>,
    by_path: FxHashMap<PathBuf, Rc<Source>>,
    by_node: FxHashMap<Option<Md>, Rc<Source>>,
    by_file: SecondaryMap<FileId, Option<Rc<Source>>>,
    /// Each continuation so far, with the length of the longest end of its text that may still be new.
    continuations: FxHashMap<Const, usize>,
    instructions: Vec<Const>,
}

fn full_path(directory: &str, path: &str) -> PathBuf {
    Path::new(directory).join(path).components().collect()
}

fn path_of(file: Node) -> PathBuf {
    full_path(file.text(DebugLink::Directory), file.name())
}

impl<'a> Sources<'a> {
    pub fn new(cx: &'a Context, metadata: &'a Metadata) -> Self {
        let mut nodes = FxHashMap::<_, Vec<_>>::default();
        for file in Node::all(metadata).filter(|node| node.tag == DebugTag::File) {
            nodes.entry(path_of(file)).or_default().push(file);
        }
        let (by_path, by_node, by_file, continuations, instructions) = Default::default();
        Self { cx, metadata, nodes, by_path, by_node, by_file, continuations, instructions }
    }

    pub fn of_node(&mut self, file: Option<Node>) -> Rc<Source> {
        let id = file.map(|file| file.id);
        self.by_node.get(&id).cloned().unwrap_or_else(|| {
            let source = self.of_path(file.map(path_of).unwrap_or_default());
            self.by_node.entry(id).or_insert(source).clone()
        })
    }

    pub fn of_location(&mut self, id: FileId) -> Rc<Source> {
        self.by_file[id].clone().unwrap_or_else(|| {
            let file = &self.metadata.files[id];
            let source = self.of_path(full_path(&file.directory, &file.path));
            self.by_file[id].insert(source).clone()
        })
    }

    /// Each `DebugSource` that has continuations, followed by them.
    pub fn into_instructions(self) -> Vec<Const> {
        self.instructions
    }

    fn of_path(&mut self, path: PathBuf) -> Rc<Source> {
        self.by_path.get(&path).cloned().unwrap_or_else(|| {
            let text = self.nodes.get(&path).and_then(|nodes| find_text(&path, nodes)).unwrap_or_default();
            let source = Rc::new(self.describe(&path, &text.replace('\0', " ")));
            self.by_path.entry(path).or_insert(source).clone()
        })
    }

    fn describe(&mut self, path: &Path, text: &str) -> Source {
        let (mut start, mut continuations) = (text, Vec::new());
        while start.len() > MAX_STRING_BYTES {
            continuations.push(self.split_off_continuation(&mut start));
        }
        let mut operands = vec![string(self.cx, &path.to_string_lossy())];
        operands.extend((!text.is_empty()).then(|| string(self.cx, start)));
        let instruction = self.cx.const_inst(DebugOp::DebugSource, Type::VOID, &operands);
        if !continuations.is_empty() {
            self.instructions.extend([instruction].into_iter().chain(continuations.into_iter().rev()));
        }
        let line_lengths = text.split_terminator('\n').map(|line| line.len() as u64).collect();
        Source { instruction: instruction.into(), line_lengths }
    }

    /// Equal instructions are written once, so a piece that has been seen before is shortened until it is new.
    fn split_off_continuation(&mut self, text: &mut &str) -> Const {
        let (mut length, mut longest) = (MAX_STRING_BYTES, None);
        loop {
            let (start, end) = text.split_at(text.ceil_char_boundary(text.len() - length));
            let continuation = self.cx.const_inst(DebugOp::DebugSourceContinued, Type::VOID, &[string(self.cx, end)]);
            let longest = *longest.get_or_insert(continuation);
            let Some(&shorter) = self.continuations.get(&continuation) else {
                self.continuations.extend([continuation, longest].map(|piece| (piece, end.len() - 1)));
                *text = start;
                return continuation;
            };
            length = shorter;
        }
    }
}

fn find_text<'a>(path: &Path, nodes: &[Node<'a>]) -> Option<Cow<'a, str>> {
    let first = |link| nodes.iter().map(|node| node.text(link)).find(|text| !text.is_empty());
    first(DebugLink::Text)
        .map(Cow::from)
        .or_else(|| read_if_unchanged(path, first(DebugLink::Checksum)?).map(Cow::from))
}

fn read_if_unchanged(path: &Path, checksum: &str) -> Option<String> {
    let bytes = crate::source_file::read(path, MAX_SOURCE_BYTES)?;
    let is_unchanged = u128::from_str_radix(checksum, 16) == Ok(u128::from_be_bytes(Md5::digest(&bytes).into()));
    is_unchanged.then(|| String::from_utf8_lossy(&bytes).into_owned())
}
