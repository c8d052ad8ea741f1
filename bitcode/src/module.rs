//! The module block, and the tables in it that function bodies refer to.

use crate::attributes::AttributeTable;
use crate::codes::{block, module as code};
use crate::constants::Batch;
use crate::file::{File, Producer};
use crate::metadata::{Importer, Kinds, NodeTable};
use crate::operations::Operations;
use crate::stream::{BlockInfo, Entry, Record, Span, text};
use crate::symbols::{SymbolReader, Symbols};
use crate::types::TypeTable;
use crate::values::ValueTable;
use crate::{ReadOptions, damaged, reach};
use spirv_mir::{DataLayout, Error, Module, Result, SyncScope, Workers};

/// Operands are relative, and names are in the string table. LLVM has written this version since its fifth.
const FORMAT_VERSION: u64 = 2;

/// All that is needed to read a function. Threads share it.
pub struct Tables<'a> {
    pub options: &'a ReadOptions<'a>,
    pub producer: &'a Producer,
    pub info: &'a BlockInfo,
    pub types: TypeTable,
    pub attributes: AttributeTable,
    pub values: ValueTable<'a>,
    pub symbols: Symbols<'a>,
    pub nodes: NodeTable<'a>,
    pub kinds: Kinds,
    pub sync_scopes: Vec<SyncScope>,
    /// The address space of an `alloca` that states none.
    pub stack_space: u64,
}

/// The records of the module block, and where its inner blocks are.
#[derive(Default)]
struct Outline<'a> {
    info: BlockInfo,
    triple: String,
    data_layout: String,
    source_name: String,
    sections: Vec<String>,
    symbols: Vec<Record<'a>>,
    bodies: Vec<Span<'a>>,
    tables: Vec<Span<'a>>,
}

pub fn read(file: &File, options: &ReadOptions, workers: &Workers) -> Result<Module> {
    let outline = Outline::read(file, options)?;
    let mut module = Module::new(DataLayout::parse(&(options.data_layout)(&outline.triple, &outline.data_layout))?);
    (module.triple, module.source_name) = (outline.triple.clone(), outline.source_name.clone());
    let mut tables = outline.read_tables(file, options, &mut module)?;
    let aliases = tables.symbols.define_aliases(&mut module, &tables.values)?;
    let mut importer = Importer::new(&tables);
    importer.import_module(&mut module)?;
    reach::read_reached(&tables, aliases, &mut importer, &mut module, workers)?;
    Ok(module)
}

impl<'a> Outline<'a> {
    fn read(file: &File<'a>, options: &ReadOptions) -> Result<Self> {
        let (mut outline, mut reader, mut record) = (Self::default(), file.module.open_alone(), Record::roomy());
        loop {
            match reader.next(&mut record)? {
                Entry::End => return Ok(outline),
                Entry::Block(span) => match span.id {
                    block::INFO => outline.info = BlockInfo::read(span)?,
                    block::FUNCTION => outline.bodies.push(span),
                    _ => outline.tables.push(span),
                },
                Entry::Record => match (record.code, &record.fields[..]) {
                    (code::VERSION, &[version]) if version != FORMAT_VERSION => {
                        return Err(file.producer.unknown("module version", version));
                    }
                    (code::TRIPLE, fields) => outline.triple = text(fields),
                    (code::DATA_LAYOUT, fields) => outline.data_layout = text(fields),
                    (code::SECTION_NAME, fields) => outline.sections.push(text(fields)),
                    (code::SOURCE_FILENAME, fields) => outline.source_name = text(fields),
                    // No entry reaches it: a symbol that it defines is only a declaration to us.
                    (code::ASM, fields) if options.entries.is_empty() && !text(fields).trim().is_empty() => {
                        let error = Error::unsupported("SPIR-V cannot hold module-level inline assembly");
                        return Err(error.help("remove the `module asm` lines, or name the kernels with `--entry`"));
                    }
                    (code::VARIABLE | code::FUNCTION | code::ALIAS | code::IFUNC, _) => {
                        outline.symbols.push(record.clone());
                    }
                    _ => {}
                },
            }
        }
    }

    /// The one block of a kind, if there is one.
    fn table(&self, id: u64) -> Result<Option<Span<'a>>> {
        let mut spans = self.tables.iter().copied().filter(|span| span.id == id);
        let first = spans.next();
        if spans.next().is_some() { Err(damaged("one of the module's tables is there twice")) } else { Ok(first) }
    }

    /// What `read` makes of the block of a kind, or else an empty table.
    fn read_table<T: Default>(&self, id: u64, read: impl FnOnce(Span<'a>) -> Result<T>) -> Result<T> {
        self.table(id)?.map_or_else(|| Ok(T::default()), read)
    }

    fn read_tables(&'a self, file: &'a File, options: &'a ReadOptions, module: &mut Module) -> Result<Tables<'a>> {
        let (info, producer) = (&self.info, &file.producer);
        let types = self.read_table(block::TYPES, |span| TypeTable::read(span, info, &module.cx, producer))?;
        let mut attributes = AttributeTable::default();
        self.read_table(block::ATTRIBUTE_GROUPS, |span| attributes.read_groups(span, info))?;
        self.read_table(block::ATTRIBUTE_LISTS, |span| attributes.read_lists(span, info))?;

        let (mut batch, mut values, bodies) = (Batch::default(), ValueTable::default(), self.bodies.iter());
        let reader = SymbolReader {
            module,
            types: &types,
            attributes: &attributes,
            sections: &self.sections,
            bodies,
            symbols: Symbols::default(),
        };
        let symbols = reader.read(&self.symbols, file.string_table, options.entries, &mut batch)?;
        self.read_table(block::CONSTANTS, |span| batch.read(span, info))?;
        batch.finish(Operations { cx: &module.cx, producer }, &types, &mut values);

        let layout = module.cx.data_layout().as_str();
        Ok(Tables {
            nodes: self.read_table(block::METADATA, |span| NodeTable::read(span, info))?,
            kinds: self.read_table(block::METADATA_KINDS, |span| Kinds::read(span, info))?,
            sync_scopes: self.read_table(block::SYNC_SCOPES, |span| read_sync_scopes(span, info))?,
            stack_space: layout.split('-').find_map(|item| item.strip_prefix('A')?.parse().ok()).unwrap_or(0),
            options,
            producer,
            info,
            types,
            attributes,
            values,
            symbols,
        })
    }
}

fn read_sync_scopes(span: Span, info: &BlockInfo) -> Result<Vec<SyncScope>> {
    let mut scopes = Vec::new();
    span.for_each(info, |record| {
        // AMDGPU's suffix narrows the memory that is ordered, and so may be ignored.
        scopes.push(match text(&record.fields).trim_end_matches("-one-as") {
            "singlethread" | "work_item" => SyncScope::Invocation,
            "subgroup" | "sub_group" | "wavefront" => SyncScope::Subgroup,
            "workgroup" | "work_group" => SyncScope::Workgroup,
            "device" | "agent" => SyncScope::Device,
            // The widest scope gives all that any other promises.
            _ => SyncScope::System,
        });
        Ok(())
    })?;
    Ok(scopes)
}
