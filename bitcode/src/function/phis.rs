//! Phis become block parameters.
//!
//! A phi lists a value for each predecessor, and an edge needs a value for each phi, so the work is a transposition.
//! One block at a time, each phi's values are spread over a table by predecessor, and each edge picks its own.

use super::{FunctionReader, Place};
use crate::damaged;
use crate::stream::{Fields, signed};
use crate::values::Operand;
use cranelift_entity::SecondaryMap;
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

/// One of the edges that leave `source`.
#[derive(Clone, Copy)]
struct EdgeAt {
    source: Block,
    index: usize,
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
        let edges_into = self.edges_into_phis();
        // For each predecessor: the number of its value, in the phi whose entries start there.
        let mut latest = SecondaryMap::<Block, Option<(usize, u32)>>::new();
        let mut arguments = Vec::new();
        for phis in self.phis.phis.chunk_by(|first, second| first.block == second.block) {
            let edges = &edges_into[phis[0].block];
            if phis.iter().any(|phi| phi.incoming.len() < edges.len()) {
                return Err(missing());
            }
            arguments.resize(edges.len() * phis.len(), Value::literal(0));
            for (column, phi) in phis.iter().enumerate() {
                for &(source, id) in &self.phis.incoming[phi.incoming.clone()] {
                    latest[source] = Some((phi.incoming.start, id));
                }
                for (row, edge) in edges.iter().enumerate() {
                    let (_, id) =
                        latest[edge.source].filter(|&(of, _)| of == phi.incoming.start).ok_or_else(missing)?;
                    arguments[row * phis.len() + column] = self.values.get(id.into())?.value;
                }
            }
            for (edge, row) in edges.iter().zip(arguments.chunks(phis.len())) {
                self.body.blocks[edge.source].terminator.edges[edge.index].args = self.body.list(row);
            }
        }
        Ok(())
    }

    /// The reachable edges into each block that has phis.
    fn edges_into_phis(&self) -> SecondaryMap<Block, Vec<EdgeAt>> {
        let mut edges = SecondaryMap::<Block, Vec<EdgeAt>>::new();
        for &source in &self.body.order {
            for (index, target) in self.body.successors(source).enumerate() {
                if !self.body.blocks[target].params.is_empty() {
                    edges[target].push(EdgeAt { source, index });
                }
            }
        }
        edges
    }
}
