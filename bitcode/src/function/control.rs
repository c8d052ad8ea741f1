//! Terminators. Their edges get their arguments once every phi has been read.

use super::{FunctionReader, Place};
use crate::constants::block_address;
use crate::damaged;
use crate::stream::Fields;
use spirv_mir::*;

impl FunctionReader<'_, '_> {
    /// Ends the block with edges to the blocks that `targets` number.
    pub(super) fn terminate(
        &mut self,
        kind: TerminatorKind,
        value: Option<Value>,
        targets: impl IntoIterator<Item = u64>,
    ) -> Result<Place> {
        let edge = |field| Ok(Edge { target: self.target(field)?, args: ValueList::new() });
        let edges = targets.into_iter().map(edge).collect::<Result<_>>()?;
        Ok(self.end_block(Terminator { kind, value, edges, site: Site::default() }))
    }

    fn end_block(&mut self, terminator: Terminator) -> Place {
        let ended = &mut self.body.blocks[self.block];
        ended.terminator = terminator;
        // One buffer serves each block in turn, and leaves it a copy that fits.
        let mut insts = std::mem::take(&mut ended.insts);
        ended.insts.append(&mut insts);
        let next = self.body.blocks.push(BlockData { insts, ..BlockData::default() });
        Place::Terminator(std::mem::replace(&mut self.block, next))
    }

    pub(super) fn unreachable(&mut self) -> Place {
        self.end_block(Terminator { kind: TerminatorKind::Unreachable, ..Terminator::default() })
    }

    pub(super) fn leave(&mut self, mut fields: Fields) -> Result<Place> {
        let value = if fields.0.is_empty() { None } else { Some(self.operand(&mut fields)?.value) };
        self.terminate(TerminatorKind::Return, value, [])
    }

    pub(super) fn branch(&mut self, mut fields: Fields) -> Result<Place> {
        if let &[target] = fields.0 {
            return self.terminate(TerminatorKind::Jump, None, [target]);
        }
        let targets: [u64; 2] = fields.array()?;
        let condition = self.operand_of(Type::BOOL, &mut fields)?;
        self.terminate(TerminatorKind::Branch, Some(condition), targets)
    }

    pub(super) fn switch(&mut self, mut fields: Fields) -> Result<Place> {
        let ty = self.ty(&mut fields)?;
        let (selector, default) = (self.operand_of(ty, &mut fields)?, fields.take()?);
        let cases: &[[u64; 2]] = fields.0.as_chunks().0;
        let values = cases.iter().map(|&[id, _]| self.values.get(id)?.expect_constant()).collect::<Result<_>>()?;
        let targets = [default].into_iter().chain(cases.iter().map(|&[_, target]| target));
        self.terminate(TerminatorKind::Switch(values), Some(selector), targets)
    }

    /// The address of a block is a small number, so this is a switch.
    pub(super) fn indirect_branch(&mut self, mut fields: Fields) -> Result<Place> {
        let ty = self.ty(&mut fields)?;
        let address = self.operand_of(ty, &mut fields)?;
        let mut targets = fields.0.to_vec();
        targets.sort_unstable();
        targets.dedup();
        let Some((_default, others)) = targets.split_first() else { return Ok(self.unreachable()) };
        let cases = others.iter().map(|&target| block_address(self.cx, target)).collect();
        let mut builder = Builder::new(self.cx, &mut self.body);
        builder.resume_block(self.block);
        let number = builder.emit(Op::PtrToInt, Type::I32, &[address]);
        self.terminate(TerminatorKind::Switch(cases), Some(number), targets)
    }

    /// Orders the blocks that can be reached, and gives their edges arguments.
    pub(super) fn connect_blocks(&mut self) -> Result<()> {
        let unended = std::mem::take(&mut self.body.blocks[self.block].insts);
        if self.block_count != self.block.as_u32().into() || self.block_count == 0 || !unended.is_empty() {
            return Err(damaged("a function does not have the blocks that it declares"));
        }
        self.body.sort_blocks();
        self.pass_phi_arguments()
    }
}
