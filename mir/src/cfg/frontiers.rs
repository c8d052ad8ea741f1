//! Iterated dominance frontiers, without the frontiers themselves, whose total size can be quadratic.
//!
//! An edge puts its target in the frontier of its source and of that block's dominators, up to some depth. With the
//! edges sorted by where their sources stand in the dominator tree, a block's frontier is those edges in its span that
//! reach up to its depth, and a tree of minima finds them. Of several edges to one target, each stops below where the
//! one before it takes over, so a target is found once.

use super::DominatorTree;
use crate::{Block, Body};
use cranelift_entity::SecondaryMap;
use std::ops::Range;

const TAKEN: u32 = u32::MAX;

pub(crate) struct Frontiers<'a> {
    dominators: &'a DominatorTree,
    targets: Vec<Block>,
    /// For each place in the preorder, the index of the first edge that leaves from there on.
    first_edge: Vec<usize>,
    /// A binary heap of minima. Its leaves are the least depth at which each edge counts.
    depths: Vec<u32>,
}

impl<'a> Frontiers<'a> {
    pub fn new(body: &Body, dominators: &'a DominatorTree) -> Self {
        let (mut targets, mut first_edge, mut leaves) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_source = SecondaryMap::<Block, Option<Block>>::new();
        for &source in dominators.preorder() {
            first_edge.push(targets.len());
            for target in body.successors(source).filter(|&target| dominators.parent(target) != Some(source)) {
                let shared = last_source[target].replace(source).map(|last| dominators.common_dominator(source, last));
                leaves.push(dominators.depth(target).max(shared.map_or(0, |shared| dominators.depth(shared) + 1)));
                targets.push(target);
            }
        }
        first_edge.push(targets.len());
        let mut depths = [vec![TAKEN; leaves.len()], leaves].concat();
        for node in (1..targets.len()).rev() {
            depths[node] = depths[2 * node].min(depths[2 * node + 1]);
        }
        Self { dominators, targets, first_edge, depths }
    }

    /// The blocks where paths from different ones of `blocks` first meet, with repeats.
    pub fn iterated(&mut self, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
        let mut pending: Vec<_> = blocks.into_iter().collect();
        let mut taken = Vec::new();
        while let Some(block) = pending.pop() {
            let span = self.dominators.span(block);
            while let Some(edge) =
                self.find(self.first_edge[span.start]..self.first_edge[span.end], self.dominators.depth(block))
            {
                taken.push((edge, self.replace(edge, TAKEN)));
                pending.push(self.targets[edge]);
            }
        }
        let restore = |(edge, depth)| {
            self.replace(edge, depth);
            self.targets[edge]
        };
        taken.into_iter().map(restore).collect()
    }

    /// One of `edges` that counts at `depth`.
    fn find(&self, edges: Range<usize>, depth: u32) -> Option<usize> {
        let count = self.targets.len();
        let (mut left, mut right) = (edges.start + count, edges.end + count);
        while left < right {
            let ends = [(left % 2 == 1).then_some(left), (right % 2 == 1).then_some(right - 1)];
            if let Some(mut node) = ends.into_iter().flatten().find(|&node| self.depths[node] <= depth) {
                while node < count {
                    node = 2 * node + usize::from(self.depths[2 * node] > depth);
                }
                return Some(node - count);
            }
            (left, right) = (left.div_ceil(2), right / 2);
        }
        None
    }

    fn replace(&mut self, edge: usize, depth: u32) -> u32 {
        let mut node = edge + self.targets.len();
        let old = std::mem::replace(&mut self.depths[node], depth);
        while node > 1 {
            node /= 2;
            self.depths[node] = self.depths[2 * node].min(self.depths[2 * node + 1]);
        }
        old
    }
}
