//! Phis become block parameters.
//!
//! A phi lists a value for each predecessor, and an edge needs a value for each phi, so the work is a transposition.
//! One block at a time, each phi's values are spread over a table by predecessor, and each edge picks its own.

use super::{FunctionReader, Place};
use crate::damaged;
use crate::stream::{Fields, signed};
use crate::values::Operand;
use cranelift_entity::SecondaryMap;
use spirv_mir::cfg::Predecessors;
use spirv_mir::*;
use std::ops::Range;

/// The phis of a function, in order.
#[derive(Default)]
pub struct Phis {
    phis: Vec<Phi>,
    /// Predecessors, each with the number of its value.
    incoming: Vec<(Block, u32)>,
}

struct Phi {
    block: Block,
    incoming: Range<usize>,
}

impl FunctionReader<'_, '_> {
    pub(super) fn phi(&mut self, mut fields: Fields) -> Result<Place> {
        let (ty, start) = (self.ty(&mut fields)?, self.phis.incoming.len());
        if self.block == self.body.entry() || ty == Type::VOID {
            return Err(damaged("a phi is in the entry block, or has no type"));
        }
        // An odd field at the end holds fast-math flags.
        for &[distance, source] in fields.0.as_chunks().0 {
            self.phis.incoming.push((self.target(source)?, self.absolute_id(signed(distance) as u64) as u32));
        }
        self.phis.phis.push(Phi { block: self.block, incoming: start..self.phis.incoming.len() });
        let param = self.body.add_param(self.block, ty);
        self.values.push(Ok(Operand { value: param.into(), ty }));
        Ok(Place::Nowhere)
    }

    pub(super) fn pass_phi_arguments(&mut self) -> Result<()> {
        if self.phis.phis.is_empty() {
            return Ok(());
        }
        let missing = || damaged("a phi has no value for one of its predecessors");
        let predecessors = Predecessors::new(&self.body);
        // For each predecessor: the number of its value, in the phi whose entries start there.
        let mut latest = SecondaryMap::<Block, Option<(usize, u32)>>::with_capacity(self.body.blocks.len());
        let mut arguments = Vec::new();
        for phis in self.phis.phis.chunk_by(|first, second| first.block == second.block) {
            let edges = predecessors.of(phis[0].block);
            if phis.iter().any(|phi| phi.incoming.len() < edges.len()) {
                return Err(missing());
            }
            arguments.resize(edges.len() * phis.len(), Value::literal(0));
            for (column, phi) in phis.iter().enumerate() {
                for &(source, id) in &self.phis.incoming[phi.incoming.clone()] {
                    latest[source] = Some((phi.incoming.start, id));
                }
                for (row, edge) in edges.iter().enumerate() {
                    let (_, id) = latest[edge.block].filter(|&(of, _)| of == phi.incoming.start).ok_or_else(missing)?;
                    arguments[row * phis.len() + column] = self.values.get(id.into())?.value;
                }
            }
            for (edge, row) in edges.iter().zip(arguments.chunks(phis.len())) {
                self.body.blocks[edge.block].terminator.edges[edge.index as usize].args = self.body.list(row);
            }
        }
        Ok(())
    }
}
