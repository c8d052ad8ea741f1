//! The records that say where a source variable is. Before LLVM 19 they were calls to `llvm.dbg.*`.
//!
//! They join the code last, so that they make nothing reached. LLVM does not ask that their operands dominate them,
//! and we do: one that does not becomes undefined.

use super::{FunctionReader, MetadataOperand, Place};
use crate::codes::{function as code, metadata};
use crate::metadata::Nodes;
use crate::stream::{Fields, Record};
use cranelift_entity::SecondaryMap;
use spirv_mir::cfg::DominatorTree;
use spirv_mir::*;

pub struct VariableRecord {
    op: Op,
    /// The number of the value, unless there is none or there are several.
    value: Option<u64>,
    variable: u64,
    expression: u64,
    /// The instruction that it stands before.
    before: Position,
    pub site: Site,
}

/// A block and an index into its instructions.
type Position = (Block, usize);

impl FunctionReader<'_, '_> {
    /// A record is written after the instruction that it stands before.
    pub(super) fn debug_record(&mut self, code: u64, mut fields: Fields) -> Result<()> {
        let Some(op) = self.wanted(code) else { return Ok(()) };
        let [location, variable, expression, value] = fields.array()?;
        let value = if code == code::DEBUG_SIMPLE_VALUE { Some(self.absolute_id(value)) } else { self.wrapped(value) };
        let before = match self.places.last() {
            Some(&Place::Inst(block, index)) => (block, index as usize),
            Some(&Place::Terminator(block)) => self.end_of(block),
            _ => self.end_of(self.block),
        };
        let site = self.site_of_node(location)?;
        self.variables.push(VariableRecord { op, value, variable, expression, before, site });
        Ok(())
    }

    pub(super) fn debug_intrinsic(&mut self, code: u64, mut fields: Fields) -> Result<Place> {
        let Some(op) = self.wanted(code) else { return Ok(Place::Nowhere) };
        let [value, variable, expression] = fields.array()?.map(|distance| self.absolute_id(distance));
        let (value, before) = (self.wrapped(value), self.end_of(self.block));
        self.variables.push(VariableRecord { op, value, variable, expression, before, site: Site::default() });
        Ok(Place::Variable(self.variables.len() as u32 - 1))
    }

    fn wanted(&self, code: u64) -> Option<Op> {
        match code {
            _ if !self.tables.options.debug_info => None,
            code::DEBUG_LABEL => None,
            code::DEBUG_DECLARE => Some(Op::DebugDeclare),
            _ => Some(Op::DebugValue),
        }
    }

    fn end_of(&self, block: Block) -> Position {
        (block, self.body.blocks[block].insts.len())
    }

    /// The number of the value that a node wraps.
    fn wrapped(&self, node: u64) -> Option<u64> {
        let nodes = Nodes { module: &self.tables.nodes, function: &self.nodes };
        nodes.fields(node, &[metadata::VALUE], &mut Record::default()).ok().map(|[_type, value]| value)
    }

    pub(super) fn insert_variable_records(&mut self) {
        if self.variables.is_empty() {
            return;
        }
        let (records, availability) = (std::mem::take(&mut self.variables), Availability::of(&self.body));
        for records in records.chunk_by(|first, second| first.before.0 == second.before.0) {
            let block = records[0].before.0;
            let (old, mut copied) = (std::mem::take(&mut self.body.blocks[block].insts), 0);
            let mut insts = Vec::with_capacity(old.len() + records.len());
            for record in records {
                let upto = record.before.1.max(copied);
                insts.extend_from_slice(&old[std::mem::replace(&mut copied, upto)..upto]);
                insts.push(self.variable_inst(record, &availability));
            }
            insts.extend_from_slice(&old[copied..]);
            self.body.blocks[block].insts = insts;
        }
    }

    fn variable_inst(&mut self, record: &VariableRecord, availability: &Availability) -> Inst {
        let is_usable = |value: &Value| match value.as_vreg() {
            Some(vreg) => availability.reaches(vreg, record.before),
            None => matches!(self.cx.data_of(*value), Some(ConstData::Bits(_) | ConstData::Null)),
        };
        let value = record.value.and_then(|id| self.values.get(id).ok()).map(|operand| operand.value).filter(is_usable);
        let undefined = self.cx.undef(Type::I32).into();
        let list = self.body.list(&[value.unwrap_or(undefined), undefined, undefined]);
        let nodes = [(1, record.variable), (2, record.expression)];
        self.metadata_operands.extend(nodes.map(|(position, node)| MetadataOperand { list, position, node }));
        Inst {
            op: record.op,
            result: None.into(),
            args: list,
            site: record.site,
            flags: Flags::empty(),
            align: Align::ONE,
        }
    }
}

/// Where each register may be used.
struct Availability {
    dominators: DominatorTree,
    /// The first position after each definition.
    defined_from: SecondaryMap<VReg, Option<Position>>,
}

impl Availability {
    fn of(body: &Body) -> Self {
        let mut defined_from = SecondaryMap::new();
        for &block in &body.order {
            body.blocks[block].params.iter().for_each(|&param| defined_from[param] = Some((block, 0)));
            for (index, inst) in body.blocks[block].insts.iter().enumerate() {
                inst.result.expand().into_iter().for_each(|result| defined_from[result] = Some((block, index + 1)));
            }
        }
        Self { dominators: DominatorTree::of(body), defined_from }
    }

    fn reaches(&self, vreg: VReg, (block, index): Position) -> bool {
        self.defined_from[vreg].is_some_and(|(home, from)| match home == block {
            true => from <= index,
            false => self.dominators.dominates(home, block),
        })
    }
}
