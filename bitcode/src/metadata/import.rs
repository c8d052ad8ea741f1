//! Copies the metadata that is used into the module.

use super::{Node, NodeTable, Nodes};
use crate::codes::metadata as code;
use crate::function::ReadFunction;
use crate::module::Tables;
use crate::stream::{Fields, Record};
use crate::{damaged, try_map};
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// Remembers what each node of the file became.
pub struct Importer<'a> {
    tables: &'a Tables<'a>,
    /// By the number in the file. Those of a function's own nodes are forgotten after it.
    imported: Vec<PackedOption<Md>>,
    /// The same for the source files, by the field that names one.
    files: Vec<PackedOption<FileId>>,
    files_by_name: FxHashMap<SourceFile, FileId>,
    /// Nodes that have a handle and no contents yet.
    unfinished: Vec<(u64, Md)>,
}

impl<'a> Importer<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let (imported, files, unfinished) = Default::default();
        Self { tables, imported, files, files_by_name: FxHashMap::default(), unfinished }
    }

    /// Imports the named nodes, and the attachments of variables and declarations.
    pub fn import_module(&mut self, module: &mut Module) -> Result<()> {
        let (tables, no_function) = (self.tables, NodeTable::default());
        let mut session = self.begin(&no_function, &mut module.metadata, &module.cx);
        for (name, operands) in &tables.nodes.named {
            session.metadata.empty_named.extend(operands.is_empty().then(|| name.clone()));
            for &id in operands {
                let node = session.node(id)?;
                session.metadata.named.0.push((name.as_str().into(), node));
            }
        }
        for fields in &tables.nodes.symbol_attachments {
            let mut fields = Fields(fields);
            let symbol = tables.values.get(fields.take()?).ok();
            let attachments = match symbol.and_then(|symbol| module.cx.data_of(symbol.value)) {
                Some(&ConstData::Global(id)) => &mut module.globals[id].attachments,
                Some(&ConstData::Function(id)) => &mut module.functions[id].attachments,
                _ => continue,
            };
            *attachments = session.attachments(fields.0.as_chunks().0)?;
        }
        session.finish()
    }

    /// Imports what a function refers to, and makes its body refer to that.
    pub fn import_function(&mut self, read: &mut ReadFunction<'a>, id: FuncId, module: &mut Module) -> Result<()> {
        let (body, function) = (&mut read.body, &mut module.functions[id]);
        let mut session = self.begin(&read.nodes, &mut module.metadata, &module.cx);
        function.attachments = session.attachments(&read.attachments)?;
        function.location = read.location.map(|location| session.location(location)).transpose()?;
        for site in body.sites.values_mut() {
            site.location = site.location.map(|location| session.location(location)).transpose()?;
            for (_, node) in &mut site.attachments.0 {
                *node = session.node(node.as_u32().into())?;
            }
        }
        for &(site, max_error) in &read.max_errors {
            let accuracy = session.metadata.nodes.push(MdNode::Value(module.cx.float(Type::F32, max_error.into())));
            let node = session.metadata.nodes.push(MdNode::Tuple([Some(accuracy)].into()));
            body.sites[site].attachments.0.push(("fpmath".into(), node));
        }
        let metadata_type = module.cx.intern_type(TypeData::Metadata);
        for operand in &mut read.metadata_operands {
            let constant = module.cx.intern_const(metadata_type, ConstData::Metadata(session.node(operand.node)?));
            operand.list.as_mut_slice(&mut body.lists)[operand.position] = constant.into();
        }
        session.finish()
    }

    fn begin<'s>(
        &'s mut self,
        function: &'s NodeTable<'a>,
        metadata: &'s mut Metadata,
        cx: &'s Context,
    ) -> Session<'s, 'a> {
        let nodes = Nodes { module: &self.tables.nodes, function };
        let (shared, all) = (nodes.module.count(), nodes.module.count() + function.count());
        self.imported.truncate(shared);
        self.imported.resize(all, None.into());
        self.files.truncate(shared + 1);
        self.files.resize(all + 1, None.into());
        self.unfinished.clear();
        Session { importer: self, nodes, metadata, cx }
    }
}

/// The importer at work on one function, or on the module.
pub(super) struct Session<'s, 'a> {
    importer: &'s mut Importer<'a>,
    nodes: Nodes<'s, 'a>,
    metadata: &'s mut Metadata,
    cx: &'s Context,
}

impl Session<'_, '_> {
    /// The handle of a node. Its contents follow in [`Self::finish`], so neither cycles nor depth matter.
    fn node(&mut self, id: u64) -> Result<Md> {
        let slot = usize::try_from(id).ok().and_then(|index| self.importer.imported.get_mut(index));
        let slot = slot.ok_or_else(|| damaged("a metadata node is used and not defined"))?;
        Ok(slot.expand().unwrap_or_else(|| {
            let node = self.metadata.nodes.push(MdNode::Skipped);
            self.importer.unfinished.push((id, node));
            *slot = node.into();
            node
        }))
    }

    /// The node of a field that is one more than its number, or zero for none.
    pub(super) fn optional_node(&mut self, field: u64) -> Result<Option<Md>> {
        field.checked_sub(1).map(|id| self.node(id)).transpose()
    }

    fn attachments(&mut self, pairs: &[[u64; 2]]) -> Result<Attachments> {
        let kinds = &self.importer.tables.kinds;
        try_map(pairs, |&[kind, id]| Ok((kinds.name(kind).into(), self.node(id)?))).map(Attachments)
    }

    /// A location whose handles hold numbers from the file, with true handles.
    fn location(&mut self, location: Location) -> Result<Location> {
        let scope = location.scope.map(|scope| self.node(scope.as_u32().into())).transpose()?;
        Ok(Location { file: self.file(location.file.as_u32().into())?, scope, ..location })
    }

    /// The source file that a field names. Scopes may have none.
    fn file(&mut self, field: u64) -> Result<FileId> {
        if let Some(known) = self.importer.files.get(field as usize).and_then(|file| file.expand()) {
            return Ok(known);
        }
        let mut name = SourceFile::default();
        if let Some(id) = field.checked_sub(1) {
            let [_distinct, path, directory] = self.nodes.fields(id, &[code::FILE], &mut Record::default())?;
            name = SourceFile { path: self.nodes.string(path)?, directory: self.nodes.string(directory)? };
        }
        let entry = self.importer.files_by_name.entry(name);
        let file = *entry.or_insert_with_key(|name| self.metadata.files.push(name.clone()));
        self.importer.files[field as usize] = file.into();
        Ok(file)
    }

    fn finish(mut self) -> Result<()> {
        let mut record = Record::roomy();
        while let Some((id, node)) = self.importer.unfinished.pop() {
            self.metadata.nodes[node] = match self.nodes.get(id, &mut record)? {
                Node::String(bytes) => MdNode::String(String::from_utf8_lossy(bytes).into()),
                Node::Record(code, fields) => self.contents(code, fields)?,
            };
        }
        Ok(())
    }

    fn contents(&mut self, code: u64, fields: &[u64]) -> Result<MdNode> {
        Ok(match (code, fields) {
            (code::TUPLE | code::DISTINCT_TUPLE, _) => {
                MdNode::Tuple(try_map(fields, |&field| self.optional_node(field))?.into())
            }
            (code::VALUE, &[_type, value]) => self.constant(value).map_or(MdNode::Skipped, MdNode::Value),
            _ if self.importer.tables.options.debug_info => self.debug_node(code, fields)?,
            _ => MdNode::Skipped,
        })
    }

    fn constant(&self, id: u64) -> Option<Const> {
        self.importer.tables.values.get(id).ok()?.value.as_const()
    }

    /// The integer in the node of a field, if that is what the node holds.
    pub(super) fn integer(&self, field: u64) -> Option<i64> {
        let [_type, value] = self.nodes.fields(field.checked_sub(1)?, &[code::VALUE], &mut Record::default()).ok()?;
        self.cx.as_i64(self.constant(value)?)
    }
}
