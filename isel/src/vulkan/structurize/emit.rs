//! Writes the nodes of the regions as nested constructs.
//!
//! The emitter knows, for the point that it has reached, the set of nodes that invocations there are on their way to.
//! A node needs a guard only if it is not alone in that set, and the variable that guards read costs nothing until one
//! does. Block parameters travel in variables too. An invocation is on one edge at a time, so all edges share them.
//!
//! Nesting is bounded: past [`MAX_FREE_DEPTH`], only an arm with at most half of its branch's nodes goes inside.
//! The larger one follows behind a guard, so a thousand early exits make a row and not a staircase.

use super::regions::{Node, NodeKind, NodeTree, Region, Regions};
use super::wrapping::wrapping_loops;
use crate::hints;
use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{LoopControl, SelectionControl};
use spirv_mir::*;
use std::collections::BTreeSet;
use std::mem::{replace, take};

/// How deep constructs nest before those that need not are laid out in a row.
const MAX_FREE_DEPTH: u32 = 16;

/// lavapipe runs a loop with a hundred `continue`s in a row wrongly. Further ones fall out past guards.
const MAX_CONTINUES: usize = 16;

/// Stands for a block parameter until SSA form is repaired. Legalization has left no other.
pub(super) const COPY: Op = Op::Freeze;

/// Rebuilds `body`, whose definitions may then fail to dominate their uses. Gives the blocks that start an arm.
pub(super) fn emit(module: &Module, regions: &Regions, body: &mut Body) -> EntitySet<Block> {
    let (tree, entry) = (regions.tree(body), body.entry());
    let wrapping = wrapping_loops(&module.cx, body, regions);
    // Merge blocks and guards about double the number of blocks.
    let blocks = PrimaryMap::with_capacity(2 * body.order.len());
    let mut input = std::mem::replace(&mut body.blocks, blocks);
    body.order.clear();
    body.order.push(body.blocks.push(BlockData { params: take(&mut input[entry].params), ..BlockData::default() }));
    let mut variables = Variables::default();
    let mut emitter = Emitter {
        module,
        regions,
        tree: &tree,
        wrapping,
        input,
        b: Builder::new(&module.cx, body),
        destination: variables.declare(Type::I32),
        chosen_entry: variables.declare(Type::I32),
        variables,
        carriers: FxHashMap::default(),
        pending: BTreeSet::from([regions.node_of[entry]]),
        scope: Scope::default(),
        depth: 0,
        arms: EntitySet::new(),
    };
    emitter.sequence(&[regions.node_of[entry]]);
    let Emitter { variables, arms, .. } = emitter;
    variables.finish(&module.cx, body);
    arms
}

/// The innermost loop.
#[derive(Default)]
struct Scope {
    region: Region,
    /// The merge block and the continue target. The function has none.
    exits: Option<(Block, Block)>,
    /// Where the invocations that have left it are going.
    broken_to: BTreeSet<Node>,
    /// How many of its nodes are to follow the constructs that are open.
    waiting: usize,
    /// How many edges have jumped straight to its continue target.
    continues: usize,
    /// naga takes any `break` in a switch for one that leaves the switch.
    in_switch: bool,
}

/// The edges of a terminator that have one target and the same arguments.
struct Arm {
    edge: Edge,
    target: Node,
    start: Block,
    /// Whether nothing else leads to the target, and it goes inside.
    is_nested: bool,
}

struct Emitter<'a> {
    module: &'a Module,
    regions: &'a Regions,
    tree: &'a NodeTree,
    wrapping: EntitySet<Region>,
    input: PrimaryMap<Block, BlockData>,
    b: Builder<'a>,
    variables: Variables,
    /// The node that an invocation is on its way to.
    destination: Variable,
    /// If that is a loop with several entries, the node of the one that it will start at.
    chosen_entry: Variable,
    /// The variables for the first, second and further parameters of each type.
    carriers: FxHashMap<(Type, usize), Variable>,
    /// The destinations of the invocations in the current block. If there are none, that block has ended.
    pending: BTreeSet<Node>,
    scope: Scope,
    depth: u32,
    arms: EntitySet<Block>,
}

impl Emitter<'_> {
    /// Writes `nodes` one after another, each with all that it dominates.
    fn sequence(&mut self, nodes: &[Node]) {
        let mut row = Vec::new();
        self.put_next(&mut row, nodes.iter().copied());
        while let Some(node) = row.pop() {
            self.scope.waiting -= 1;
            self.pending.remove(&node);
            if self.pending.is_empty() {
                self.node(node, &mut row);
                continue;
            }
            let passing = take(&mut self.pending);
            self.guarded(IntPredicate::Eq, node, passing, |emitter| match emitter.depth < MAX_FREE_DEPTH {
                true => emitter.sequence(&[node]),
                false => emitter.node(node, &mut row),
            });
        }
    }

    fn put_next(&mut self, row: &mut Vec<Node>, nodes: impl DoubleEndedIterator<Item = Node>) {
        let before = row.len();
        row.extend(nodes.rev());
        self.scope.waiting += row.len() - before;
    }

    /// Writes `code` for the invocations whose destination compares so with `node`. The others are `passing`.
    fn guarded(
        &mut self,
        predicate: IntPredicate,
        node: Node,
        mut passing: BTreeSet<Node>,
        code: impl FnOnce(&mut Self),
    ) {
        let destination = self.read(self.destination);
        let condition = self.b.emit(Op::ICmp(predicate), Type::BOOL, &[destination, self.number(node)]);
        let (start, merge) = (self.new_arm(), self.b.body.add_block([]));
        self.declare(Merge::Selection { merge, control: SelectionControl::NONE });
        self.b.branch(condition, (start, &[]), (merge, &[]));
        self.arm(start, merge, &mut passing, code);
        self.start_merge(merge, passing);
    }

    /// Writes one arm of a selection, and adds where its invocations are going to `merged`.
    fn arm(&mut self, start: Block, merge: Block, merged: &mut BTreeSet<Node>, code: impl FnOnce(&mut Self)) {
        self.b.start_block(start);
        self.depth += 1;
        code(self);
        self.depth -= 1;
        if !self.pending.is_empty() {
            self.b.jump(merge, &[]);
            unite(merged, take(&mut self.pending));
        }
    }

    fn start_merge(&mut self, merge: Block, arriving: BTreeSet<Node>) {
        self.b.start_block(merge);
        if arriving.is_empty() {
            self.b.terminate(TerminatorKind::Unreachable, None, &[]);
        }
        self.pending = arriving;
    }

    /// Writes one node with its arms, and leaves the other nodes that it dominates in `row`.
    fn node(&mut self, node: Node, row: &mut Vec<Node>) {
        match self.regions.nodes[node].0 {
            NodeKind::Block(block) => {
                let terminator = self.block_code(block);
                self.terminator(node, block, terminator, row);
            }
            NodeKind::Loop(region) => {
                self.put_next(row, self.tree.children[node].iter().copied());
                self.loop_construct(region);
                self.leave_loop();
            }
            NodeKind::Boundary => {}
        }
    }

    fn block_code(&mut self, block: Block) -> Terminator {
        for (param, carrier) in self.carriers_of(block) {
            let (value, unused) = (self.read(carrier), self.b.undef(self.b.body.vregs[param]));
            self.write(carrier, unused);
            self.b.emit_as(Some(param), COPY, &[value]);
        }
        let current = self.b.block();
        self.b.body.blocks[current].insts.append(&mut self.input[block].insts);
        self.b.site = self.input[block].terminator.site;
        take(&mut self.input[block].terminator)
    }

    fn terminator(&mut self, node: Node, block: Block, terminator: Terminator, row: &mut Vec<Node>) {
        let children = self.tree.children[node].iter().copied();
        match terminator.edges[..] {
            [] => self.b.terminate(terminator.kind, terminator.value, &[]),
            [first, ref others @ ..] if others.iter().all(|other| self.key(other) == self.key(&first)) => {
                self.put_next(row, children);
                self.follow(block, first);
            }
            _ => self.selection(node, block, terminator, row),
        }
    }

    fn key(&self, edge: &Edge) -> (Block, Args) {
        (edge.target, self.b.body.edge_args(edge).into())
    }

    /// The arms of a terminator, and the block that starts each edge's.
    fn arms_of(&mut self, node: Node, block: Block, edges: &[Edge]) -> (Vec<Arm>, Vec<Block>) {
        let (mut arms, mut counts, mut indices) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut starts = Vec::with_capacity(edges.len());
        for &edge in edges {
            let index = *indices.entry(self.key(&edge)).or_insert(arms.len());
            if index == arms.len() {
                arms.push(Arm {
                    edge,
                    target: self.regions.target(block, edge.target),
                    start: self.new_arm(),
                    is_nested: false,
                });
                counts.push(0);
            }
            counts[index] += 1;
            starts.push(arms[index].start);
        }
        for (arm, count) in arms.iter_mut().zip(counts) {
            let sources = &self.tree.predecessors[arm.target];
            let fits = self.depth < MAX_FREE_DEPTH || 2 * self.tree.size(arm.target) <= self.tree.size(node);
            arm.is_nested = fits && sources.len() == count && sources.iter().all(|&source| source == node);
        }
        (arms, starts)
    }

    fn selection(&mut self, node: Node, block: Block, terminator: Terminator, row: &mut Vec<Node>) {
        let (mut arms, starts) = self.arms_of(node, block, &terminator.edges);
        let nested: BTreeSet<Node> = arms.iter().filter(|arm| arm.is_nested).map(|arm| arm.target).collect();
        self.put_next(row, self.tree.children[node].iter().copied().filter(|child| !nested.contains(child)));
        let is_switch = terminator.kind != TerminatorKind::Branch;
        let merge = self.header(terminator, starts);
        if !is_switch {
            arms.sort_by_key(|arm| if arm.is_nested { self.tree.size(arm.target) } else { 0 });
        }

        let was_in_switch = self.scope.in_switch;
        self.scope.in_switch |= is_switch;
        let mut merged = BTreeSet::new();
        for (index, arm) in arms.into_iter().enumerate() {
            // After `if (c) break;` and its kin, the rest needs no `else`.
            let goes_after = arm.is_nested && !is_switch && index == 1 && merged.is_empty();
            self.arm(arm.start, merge, &mut merged, |emitter| {
                emitter.follow(block, arm.edge);
                match (arm.is_nested, goes_after) {
                    (true, true) => emitter.put_next(row, [arm.target].into_iter()),
                    (true, false) => emitter.sequence(&[arm.target]),
                    (false, _) => {}
                }
            });
        }
        self.scope.in_switch = was_in_switch;
        self.start_merge(merge, merged);
        self.leave_loop();
    }

    /// Ends the current block like `terminator`, with edges to `starts`, and gives the merge block.
    fn header(&mut self, mut terminator: Terminator, mut starts: Vec<Block>) -> Block {
        if let TerminatorKind::Switch(cases) = &mut terminator.kind {
            // naga cannot read a case that shares the default's block.
            let default = starts[0];
            let own = cases.iter().copied().zip(starts.split_off(1)).filter(|&(_, start)| start != default);
            let (kept, kept_starts): (Vec<_>, Vec<_>) = own.unzip();
            *cases = kept;
            starts.extend(kept_starts);
        }
        let merge = self.b.body.add_block([]);
        self.declare(Merge::Selection {
            merge,
            control: hints::selection_control(self.module, self.b.body, terminator.site),
        });
        let edges: Vec<Edge> = starts.into_iter().map(|start| self.b.edge(start, &[])).collect();
        self.b.terminate(terminator.kind, terminator.value, &edges);
        merge
    }

    /// Notes where an edge leads and what it passes, and gives its target.
    fn depart(&mut self, from: Block, edge: Edge) -> Node {
        for (index, (_, carrier)) in self.carriers_of(edge.target).into_iter().enumerate() {
            self.write(carrier, self.b.body.edge_args(&edge)[index]);
        }
        if self
            .regions
            .loop_entered_at(edge.target)
            .is_some_and(|region| self.regions.regions[region].entries.len() > 1)
        {
            self.write(self.chosen_entry, self.number(self.regions.node_of[edge.target]));
        }
        let target = self.regions.target(from, edge.target);
        self.write(self.destination, self.number(target));
        target
    }

    fn follow(&mut self, from: Block, edge: Edge) {
        let target = self.depart(from, edge);
        let ends_iteration = target == self.regions.regions[self.scope.region].next_iteration;
        match self.scope.exits {
            Some((_, continue_target))
                if ends_iteration && self.scope.waiting > 0 && self.scope.continues < MAX_CONTINUES =>
            {
                self.scope.continues += 1;
                self.b.jump(continue_target, &[]);
            }
            _ => {
                self.pending.insert(target);
                self.leave_loop();
            }
        }
    }

    /// Lets the invocations whose destination is outside the innermost loop break out of it.
    fn leave_loop(&mut self) {
        let start = self.regions.regions[self.scope.region].start;
        let Some((merge, _)) = self.scope.exits.filter(|_| !self.scope.in_switch) else { return };
        if self.pending.first().is_none_or(|&lowest| lowest >= start) {
            return;
        }
        let staying = self.pending.split_off(&start);
        unite(&mut self.scope.broken_to, take(&mut self.pending));
        match staying.is_empty() {
            true => self.b.jump(merge, &[]),
            false => self.guarded(IntPredicate::Ult, start, staying, |emitter| emitter.b.jump(merge, &[])),
        }
    }

    fn loop_construct(&mut self, region: Region) {
        let data = &self.regions.regions[region];
        let [header, first, continue_target, merge] = [(); 4].map(|()| self.b.body.add_block([]));
        self.b.jump(header, &[]);
        self.b.start_block(header);
        let control = match self.wrapping.contains(region) {
            true => LoopControl::DONT_UNROLL,
            false => hints::loop_control(self.module, self.b.body, &data.back_sites),
        };
        self.declare(Merge::Loop { merge, continue_target, control });
        self.b.jump(first, &[]);
        self.b.start_block(first);
        if data.entries.len() > 1 {
            let entry = self.read(self.chosen_entry);
            self.write(self.destination, entry);
        }

        let outer =
            replace(&mut self.scope, Scope { region, exits: Some((merge, continue_target)), ..Scope::default() });
        self.pending.extend(data.entries.iter().map(|&entry| self.regions.node_of[entry]));
        self.depth += 1;
        self.sequence(&self.tree.children[data.start]);
        self.depth -= 1;
        if !take(&mut self.pending).is_empty() {
            self.b.jump(continue_target, &[]);
        }
        self.b.start_block(continue_target);
        match self.regions.nodes[data.next_iteration].0 {
            NodeKind::Block(latch) => self.latch(latch, header, merge),
            _ => self.b.jump(header, &[]),
        }
        let finished = replace(&mut self.scope, outer);
        self.start_merge(merge, finished.broken_to);
    }

    /// Writes a block as a continue target. Its arms are always empty, so they will be bypassed.
    fn latch(&mut self, block: Block, header: Block, merge: Block) {
        let Terminator { kind, value, edges, .. } = self.block_code(block);
        let starts: SmallVec<[Edge; 2]> =
            edges.iter().map(|_| Edge { target: self.new_arm(), args: ValueList::new() }).collect();
        self.b.terminate(kind, value, &starts);
        for (edge, start) in edges.into_iter().zip(starts) {
            self.b.start_block(start.target);
            let target = self.depart(block, edge);
            let leaves = target != self.regions.node_of[block];
            self.scope.broken_to.extend(leaves.then_some(target));
            self.b.jump(if leaves { merge } else { header }, &[]);
        }
    }

    /// Each parameter of a block of the input, with the variable that brings its value.
    fn carriers_of(&mut self, block: Block) -> SmallVec<[(VReg, Variable); 4]> {
        let mut counts = FxHashMap::<Type, usize>::default();
        let carrier = |&param: &VReg| {
            let ty = self.b.body.vregs[param];
            let count = counts.entry(ty).and_modify(|count| *count += 1).or_default();
            (param, *self.carriers.entry((ty, *count)).or_insert_with(|| self.variables.declare(ty)))
        };
        self.input[block].params.iter().map(carrier).collect()
    }

    fn number(&self, node: Node) -> Value {
        self.b.u32(node.as_u32())
    }

    fn read(&mut self, variable: Variable) -> Value {
        let block = self.b.block();
        self.variables.read(self.b.body, variable, block)
    }

    fn write(&mut self, variable: Variable, value: Value) {
        self.variables.write(variable, self.b.block(), value);
    }

    fn declare(&mut self, merge: Merge) {
        let header = self.b.block();
        self.b.body.blocks[header].merge = Some(merge);
    }

    fn new_arm(&mut self) -> Block {
        let start = self.b.body.add_block([]);
        self.arms.insert(start);
        start
    }
}

/// Adds the smaller set to the larger.
fn unite(into: &mut BTreeSet<Node>, mut other: BTreeSet<Node>) {
    if into.len() < other.len() {
        std::mem::swap(into, &mut other);
    }
    into.extend(other);
}
