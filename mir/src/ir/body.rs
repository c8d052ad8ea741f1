//! The code of one function.

use super::*;
use cranelift_entity::{EntitySet, ListPool, PrimaryMap, entity_impl};
use smallvec::SmallVec;

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "bb");

/// Where an instruction came from. What a pass makes of an instruction keeps its site. The default says nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site(u32);
entity_impl!(Site, "site");

/// What is known about a [`Site`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SiteData {
    /// The place in the source.
    pub location: Option<Location>,
    /// The instruction's metadata, where it is of a kind that the backend uses.
    pub attachments: Attachments,
}

/// A place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1; 0 if unknown.
    pub column: u32,
    /// The lexical scope, if debug information was read.
    pub scope: Option<Md>,
    /// The call that this code was inlined into. It was added to the body before the site that names it.
    pub inlined_at: Option<Site>,
}

/// The contents of a [`Block`].
#[derive(Clone, Debug, Default)]
pub struct BlockData {
    /// The values that each incoming edge supplies. Those of the entry block are the function's parameters.
    pub params: SmallVec<[VReg; 4]>,
    /// The instructions.
    pub insts: Vec<Inst>,
    /// How it ends.
    pub terminator: Terminator,
    /// The construct that it heads, once control flow is structured.
    pub merge: Option<Merge>,
}

impl BlockData {
    /// The registers that it defines, in order.
    pub fn definitions(&self) -> impl Iterator<Item = VReg> {
        self.params.iter().copied().chain(self.insts.iter().filter_map(|inst| inst.result.expand()))
    }
}

/// A function's blocks and virtual registers.
#[derive(Clone, Debug)]
pub struct Body {
    /// The type of each virtual register. Those that nothing defines any more stay in the table.
    pub vregs: PrimaryMap<VReg, Type>,
    /// Every block that was ever created.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The blocks that make up the function: first the entry, which no edge leads to, and each after its dominators.
    /// So a walk in this order meets every definition before its uses.
    pub order: Vec<Block>,
    /// Holds the operands of instructions and edges.
    pub lists: ListPool<Value>,
    /// The origins of instructions.
    pub sites: PrimaryMap<Site, SiteData>,
    /// Names from the input, for `OpName`.
    pub names: Vec<(VReg, Box<str>)>,
}

impl Body {
    /// A body whose entry block has these parameters, and nothing else yet.
    pub fn new(params: impl IntoIterator<Item = Type>) -> Self {
        Self::with_capacity(params, 0)
    }

    /// As [`Self::new`], with room for about this many instructions.
    pub fn with_capacity(params: impl IntoIterator<Item = Type>, insts: usize) -> Self {
        /// What the pool takes for a list of up to three operands, and a little for the longer ones.
        const POOL_WORDS: usize = 5;
        let params = params.into_iter();
        let mut body = Self {
            vregs: PrimaryMap::with_capacity(params.size_hint().0 + insts),
            blocks: PrimaryMap::new(),
            order: Vec::new(),
            lists: ListPool::with_capacity(insts * POOL_WORDS),
            sites: PrimaryMap::from_iter([SiteData::default()]),
            names: Vec::new(),
        };
        let entry = body.add_block(params);
        body.order.push(entry);
        body
    }

    /// A new block with these parameters. It is not in [`Self::order`] yet.
    pub fn add_block(&mut self, params: impl IntoIterator<Item = Type>) -> Block {
        let params = params.into_iter().map(|ty| self.vregs.push(ty)).collect();
        self.blocks.push(BlockData { params, ..BlockData::default() })
    }

    /// Appends a parameter to a block. The edges that lead there are the caller's to extend.
    pub fn add_param(&mut self, block: Block, ty: Type) -> VReg {
        let param = self.vregs.push(ty);
        self.blocks[block].params.push(param);
        param
    }

    /// The first block.
    pub fn entry(&self) -> Block {
        self.order[0]
    }

    /// The function's parameters.
    pub fn params(&self) -> &[VReg] {
        &self.blocks[self.entry()].params
    }

    /// Stores operands in the pool.
    #[inline]
    pub fn list(&mut self, values: &[Value]) -> ValueList {
        ValueList::from_slice(values, &mut self.lists)
    }

    /// The operands of an instruction.
    #[inline]
    pub fn args(&self, inst: &Inst) -> &[Value] {
        inst.args.as_slice(&self.lists)
    }

    /// The arguments that an edge passes.
    #[inline]
    pub fn edge_args(&self, edge: &Edge) -> &[Value] {
        edge.args.as_slice(&self.lists)
    }

    /// The type of an operand; `void` for a literal or a type.
    #[inline]
    pub fn type_of(&self, cx: &Context, value: Value) -> Type {
        match value.kind() {
            ValueKind::VReg(vreg) => self.vregs[vreg],
            ValueKind::Const(constant) => cx.const_type(constant),
            ValueKind::Literal(_) | ValueKind::Type(_) => Type::VOID,
        }
    }

    /// The type of an instruction's result, or `void`.
    #[inline]
    pub fn result_type(&self, inst: &Inst) -> Type {
        inst.result.expand().map_or(Type::VOID, |result| self.vregs[result])
    }

    /// Every instruction, in order.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.order.iter().flat_map(|&block| &self.blocks[block].insts)
    }

    /// The number of instructions.
    pub fn inst_count(&self) -> usize {
        self.order.iter().map(|&block| self.blocks[block].insts.len()).sum()
    }

    /// The blocks that end by leaving the function.
    pub fn returning_blocks(&self) -> Vec<Block> {
        let returns = |&block: &Block| self.blocks[block].terminator.kind == TerminatorKind::Return;
        self.order.iter().copied().filter(returns).collect()
    }

    /// The targets of a block's edges, with repeats.
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> {
        self.blocks[block].terminator.edges.iter().map(|edge| edge.target)
    }

    /// Visits every operand of every instruction, terminator and edge.
    #[inline]
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        for &block in &self.order {
            let BlockData { insts, terminator, .. } = &self.blocks[block];
            for list in insts.iter().map(|inst| inst.args).chain(terminator.edges.iter().map(|edge| edge.args)) {
                list.as_slice(&self.lists).iter().copied().for_each(&mut visit);
            }
            terminator.value.into_iter().for_each(&mut visit);
        }
    }

    /// Replaces every operand of every instruction, terminator and edge.
    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        for &block in &self.order {
            let BlockData { insts, terminator, .. } = &mut self.blocks[block];
            for mut list in insts.iter().map(|inst| inst.args).chain(terminator.edges.iter().map(|edge| edge.args)) {
                list.as_mut_slice(&mut self.lists).iter_mut().for_each(|value| *value = map(*value));
            }
            terminator.value = terminator.value.map(&mut map);
        }
    }

    /// Removes the block parameters that `keep` rejects, with the arguments that edges pass for them.
    pub fn retain_params(&mut self, keep: impl Fn(Block, VReg) -> bool) {
        let loses_any = |&block: &Block| !self.blocks[block].params.iter().all(|&param| keep(block, param));
        let mut changed = EntitySet::new();
        changed.extend(self.order.iter().copied().filter(loses_any));
        if changed.is_empty() {
            return;
        }
        for &block in &self.order {
            for index in 0..self.blocks[block].terminator.edges.len() {
                let Edge { target, args } = self.blocks[block].terminator.edges[index];
                if changed.contains(target) {
                    let pairs = args.as_slice(&self.lists).iter().zip(&self.blocks[target].params);
                    let kept: Args = pairs.filter(|&(_, &param)| keep(target, param)).map(|(&arg, _)| arg).collect();
                    self.blocks[block].terminator.edges[index].args = ValueList::from_slice(&kept, &mut self.lists);
                }
            }
        }
        for block in changed.iter() {
            self.blocks[block].params.retain(|&mut param| keep(block, param));
        }
    }

    /// Moves the stack variables of a fixed size to the entry, where they dominate everything.
    pub fn hoist_variables(&mut self) {
        let is_variable = |inst: &mut Inst| match inst.op {
            Op::Alloca(_) => inst.args.as_slice(&self.lists).iter().all(|count| count.as_vreg().is_none()),
            op => op == spirv::Op::Variable.into(),
        };
        let mut variables = Vec::new();
        for &block in &self.order[1..] {
            variables.extend(self.blocks[block].insts.extract_if(.., is_variable));
        }
        self.blocks[self.order[0]].insts.splice(..0, variables);
    }

    /// Restores [`Self::order`] after edges changed: the reachable blocks, in reverse postorder.
    pub fn sort_blocks(&mut self) {
        let entry = self.entry();
        let mut seen = EntitySet::with_capacity(self.blocks.len());
        seen.insert(entry);
        let mut postorder = Vec::with_capacity(self.blocks.len());
        // Successors are taken from the last, so that the first comes first in the end.
        let mut path = Vec::with_capacity(self.blocks.len());
        path.push((entry, self.successors(entry)));
        while let Some((block, successors)) = path.last_mut() {
            match successors.next_back() {
                Some(next) if seen.insert(next) => path.push((next, self.successors(next))),
                Some(_) => {}
                None => {
                    postorder.push(*block);
                    path.pop();
                }
            }
        }
        drop(path);
        postorder.reverse();
        self.order = postorder;
    }
}
