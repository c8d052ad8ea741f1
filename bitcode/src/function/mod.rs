//! Function blocks.
//!
//! One walk over the records builds the body. An operand is written as the distance back to its definition. Blocks
//! need not be in dominance order, so it may also lie ahead: a placeholder then stands in until the end.
//!
//! Functions are read side by side, and so cannot add to the module's metadata. Until the importer has been over a
//! body, the `Md` and `FileId` handles in its sites hold the numbers that the file uses.

mod calls;
mod control;
mod instructions;
mod memory;
mod phis;
mod sites;
mod variables;

use crate::codes::{block, function as code, value_name};
use crate::constants::Batch;
use crate::damaged;
use crate::metadata::NodeTable;
use crate::module::Tables;
use crate::operations::{Computed, Operations};
use crate::stream::{Entry, Fields, Record, Span, text};
use crate::types::signature;
use crate::values::{Operand, ValueTable};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// About what an instruction takes in a function block, for reserving room.
const BYTES_PER_INSTRUCTION: usize = 8;

/// A function's body, with what it needs from the module.
pub struct ReadFunction<'a> {
    pub body: Body,
    /// The functions that it calls.
    pub callees: Vec<FuncId>,
    /// The constants in it that may hold an address.
    pub addresses: Vec<Const>,
    /// Its own metadata nodes.
    pub nodes: NodeTable<'a>,
    /// Its attachments, as pairs of kind and node.
    pub attachments: Vec<[u64; 2]>,
    pub location: Option<Location>,
    pub metadata_operands: Vec<MetadataOperand>,
    /// The sites that are to get an `fpmath` attachment with this accuracy.
    pub max_errors: Vec<(Site, f32)>,
}

/// An operand that is to name a metadata node.
pub struct MetadataOperand {
    pub list: ValueList,
    pub position: usize,
    pub node: u64,
}

/// What an instruction of the file became. Its location and attachments go there.
#[derive(Clone, Copy)]
enum Place {
    Nowhere,
    Inst(Block, u32),
    Terminator(Block),
    /// An index into the variable records.
    Variable(u32),
}

struct FunctionReader<'a, 'cx> {
    tables: &'a Tables<'a>,
    cx: &'cx Context,
    operations: Operations<'cx>,
    values: ValueTable<'a>,
    body: Body,
    /// The block that instructions go to. After the last terminator it is one more than the function has.
    block: Block,
    block_count: u64,
    /// One for each instruction of the file.
    places: Vec<Place>,
    /// The stand-in for each use of a value that was not defined yet, with that value's number.
    placeholders: FxHashMap<VReg, u64>,
    phis: phis::Phis,
    sites: sites::SiteCache<'a>,
    variables: Vec<variables::VariableRecord>,
    nodes: NodeTable<'a>,
    attachments: Vec<[u64; 2]>,
    metadata_operands: Vec<MetadataOperand>,
    /// The calls that state their accuracy.
    max_errors: Vec<(Place, f32)>,
    /// The token of the next call.
    convergence_token: Option<Value>,
}

/// Reads the body of a defined function.
pub fn read<'a: 'cx, 'cx>(tables: &'a Tables<'a>, cx: &'cx Context, id: FuncId) -> Result<ReadFunction<'a>> {
    let callee = &tables.symbols.callees[id];
    let params = &signature(cx, callee.ty)?.params;
    let expected = callee.body.map_or(0, Span::size) / BYTES_PER_INSTRUCTION;
    let body = Body::with_capacity(params.iter().copied(), expected);
    let mut values = tables.values.for_function(params.len() + expected);
    body.params().iter().for_each(|&param| values.push(Ok(Operand { value: param.into(), ty: body.vregs[param] })));
    let mut reader = FunctionReader {
        tables,
        cx,
        operations: Operations { cx, producer: tables.producer },
        values,
        block: body.entry(),
        body,
        block_count: 0,
        places: Vec::with_capacity(expected),
        placeholders: FxHashMap::default(),
        phis: phis::Phis::default(),
        sites: sites::SiteCache::default(),
        variables: Vec::new(),
        nodes: NodeTable::default(),
        attachments: Vec::new(),
        metadata_operands: Vec::new(),
        max_errors: Vec::new(),
        convergence_token: None,
    };
    callee.body.map_or(Ok(()), |span| reader.read_records(span))?;
    reader.finish()
}

impl<'a> FunctionReader<'a, '_> {
    fn read_records(&mut self, span: Span<'a>) -> Result<()> {
        let (mut reader, mut record) = (span.open(self.tables.info), Record::roomy());
        loop {
            let mut fields = match reader.next(&mut record)? {
                Entry::Record => Fields(&record.fields),
                Entry::Block(inner) => {
                    self.read_inner_block(inner)?;
                    continue;
                }
                Entry::End => return Ok(()),
            };
            match record.code {
                code::DECLARE_BLOCKS if self.block_count == 0 => {
                    self.block_count = fields.take()?;
                    self.body.blocks.reserve_exact(self.block_count.min(self.places.capacity() as u64) as usize);
                }
                code::LOCATION => self.read_location(fields)?,
                code::SAME_LOCATION => self.repeat_location(),
                code::OPERAND_BUNDLE => self.operand_bundle(fields)?,
                code::BLOCK_ADDRESS_USERS => {}
                code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE => self.debug_record(record.code, fields)?,
                code => {
                    let place = self.instruction(code, fields)?;
                    self.places.push(place);
                }
            }
        }
    }

    fn read_inner_block(&mut self, span: Span<'a>) -> Result<()> {
        match span.id {
            block::CONSTANTS => {
                let mut batch = Batch::default();
                batch.read(span, self.tables.info)?;
                batch.finish(self.operations, &self.tables.types, &mut self.values);
            }
            block::METADATA => self.nodes = NodeTable::read(span, self.tables.info)?,
            block::ATTACHMENTS => self.read_attachments(span)?,
            block::VALUE_NAMES if self.tables.options.value_names => self.read_names(span)?,
            _ => {}
        }
        Ok(())
    }

    fn read_names(&mut self, span: Span<'a>) -> Result<()> {
        let mut names = Vec::new();
        span.for_each(self.tables.info, |record| {
            if let (value_name::VALUE, [id, name @ ..]) = (record.code, &record.fields[..]) {
                names.extend(self.values.get(*id)?.value.as_vreg().map(|vreg| (vreg, *id, text(name))));
            }
            Ok(())
        })?;
        // A dropped cast shares the register of its operand, which has the lower number and keeps its name.
        names.sort_unstable();
        names.dedup_by_key(|(vreg, ..)| *vreg);
        self.body.names = names.into_iter().map(|(vreg, _, name)| (vreg, name.into())).collect();
        Ok(())
    }

    fn finish(mut self) -> Result<ReadFunction<'a>> {
        self.connect_blocks()?;
        self.replace_placeholders()?;
        let location = self.function_location()?;
        let calls = std::mem::take(&mut self.max_errors).into_iter();
        let max_errors = calls.filter_map(|(place, error)| Some((self.own_site(place)?, error))).collect();
        let (callees, addresses) = references(self.cx, &self.body);
        self.insert_variable_records();
        let Self { body, nodes, attachments, metadata_operands, .. } = self;
        Ok(ReadFunction { body, callees, addresses, nodes, attachments, location, metadata_operands, max_errors })
    }

    fn replace_placeholders(&mut self) -> Result<()> {
        if self.placeholders.is_empty() {
            return Ok(());
        }
        let resolve = |(&placeholder, &id): (&VReg, &u64)| Ok((placeholder.into(), self.values.get(id)?.value));
        let definitions: FxHashMap<Value, Value> = self.placeholders.iter().map(resolve).collect::<Result<_>>()?;
        self.body.map_operands(|value| definitions.get(&value).copied().unwrap_or(value));
        Ok(())
    }

    /// The number of the value that lies `distance` back. Distances ahead wrap at 32 bits.
    #[inline]
    fn absolute_id(&self, distance: u64) -> u64 {
        u64::from(self.values.next_id().wrapping_sub(distance) as u32)
    }

    /// An operand whose type follows it if it is not defined yet.
    #[inline(always)]
    fn operand(&mut self, fields: &mut Fields) -> Result<Operand> {
        let id = self.absolute_id(fields.take()?);
        if id < self.values.next_id() {
            return self.values.get(id);
        }
        let ty = self.ty(fields)?;
        Ok(Operand { value: self.placeholder(id, ty), ty })
    }

    /// An operand whose type is known.
    #[inline(always)]
    fn operand_of(&mut self, ty: Type, fields: &mut Fields) -> Result<Value> {
        self.value(self.absolute_id(fields.take()?), ty)
    }

    #[inline(always)]
    fn value(&mut self, id: u64, ty: Type) -> Result<Value> {
        if id < self.values.next_id() { Ok(self.values.get(id)?.value) } else { Ok(self.placeholder(id, ty)) }
    }

    #[cold]
    fn placeholder(&mut self, id: u64, ty: Type) -> Value {
        let placeholder = self.body.vregs.push(ty);
        self.placeholders.insert(placeholder, id);
        placeholder.into()
    }

    #[inline]
    fn ty(&self, fields: &mut Fields) -> Result<Type> {
        self.tables.types.get(fields.take()?)
    }

    /// Appends an instruction whose result, unless it is `void`, is the next value of the file.
    #[inline(always)]
    fn emit(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags, align: Align) -> Place {
        let result = (ty != Type::VOID).then(|| self.body.vregs.push(ty));
        if let Some(result) = result {
            self.values.push(Ok(Operand { value: result.into(), ty }));
        }
        let args = self.body.list(args);
        self.append(Inst { op, result: result.into(), args, site: Site::default(), flags, align })
    }

    #[inline(always)]
    fn append(&mut self, inst: Inst) -> Place {
        let insts = &mut self.body.blocks[self.block].insts;
        insts.push(inst);
        Place::Inst(self.block, insts.len() as u32 - 1)
    }

    /// Gives the next value of the file its meaning.
    #[inline(always)]
    fn define(&mut self, computed: Computed, flags: Flags) -> Place {
        match computed {
            Computed::Inst { op, ty, args } => self.emit(op, ty, &args, flags, Align::ONE),
            // A placeholder must not stand for another, so a cast of one stays.
            Computed::Known(Operand { value, ty }) if self.is_placeholder(value) => {
                self.emit(Op::Bitcast, ty, &[value], flags, Align::ONE)
            }
            Computed::Known(operand) => {
                self.values.push(Ok(operand));
                Place::Nowhere
            }
        }
    }

    fn is_placeholder(&self, value: Value) -> bool {
        value.as_vreg().is_some_and(|vreg| self.placeholders.contains_key(&vreg))
    }

    fn target(&self, field: u64) -> Result<Block> {
        let index = u32::try_from(field).ok().filter(|&index| index < u32::MAX && field < self.block_count);
        index.map(Block::from_u32).ok_or_else(|| damaged("a block is used and not defined"))
    }
}

/// The functions that a body calls, and the constants through which it may reach others.
fn references(cx: &Context, body: &Body) -> (Vec<FuncId>, Vec<Const>) {
    let callees = body.insts().filter_map(|inst| if let Op::Call(callee) = inst.op { Some(callee) } else { None });
    let mut addresses = Vec::new();
    body.for_each_operand(|value| {
        addresses.extend(value.as_const().filter(|&constant| !matches!(cx.const_data(constant), ConstData::Bits(_))));
    });
    (callees.collect(), addresses)
}
