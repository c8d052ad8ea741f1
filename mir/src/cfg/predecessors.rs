//! The edges that lead to each block.

use super::Groups;
use crate::{Block, Body, Edge};

/// One edge, seen from its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incoming {
    /// The block that it leaves.
    pub block: Block,
    /// Its place among the edges of that block's terminator.
    pub index: u32,
}

impl Incoming {
    /// The edge itself.
    #[inline]
    pub fn edge(self, body: &Body) -> Edge {
        body.blocks[self.block].terminator.edges[self.index as usize]
    }
}

/// The incoming edges of every block, as they were when this was made.
pub struct Predecessors(Groups<Block, Incoming>);

impl Predecessors {
    /// Finds the edges of the blocks that are laid out.
    pub fn new(body: &Body) -> Self {
        let mut edges = Vec::with_capacity(2 * body.order.len());
        for &block in &body.order {
            edges.extend(body.successors(block).zip(0..).map(|(target, index)| (target, Incoming { block, index })));
        }
        Self(Groups::new(body.blocks.len(), edges))
    }

    /// The edges that lead to `block`, in the order of their sources.
    #[inline]
    pub fn of(&self, block: Block) -> &[Incoming] {
        &self.0[block]
    }
}
