//! Presents a function to regalloc2.
//!
//! regalloc2 wants dense numbers, no critical edges, and only registers as block arguments. So here, and only here,
//! every edge gets a block of its own, which also defines a register for each constant that the edge passes.

use crate::Registers;
use cranelift_entity::{EntitySet, SecondaryMap};
use regalloc2::{Block, Inst, InstRange, Operand, PRegSet, RegClass, VReg};
use spirv_mir as mir;

/// The most operands of one instruction that must be in registers at once. A call or a composite may have many more.
const REGISTER_OPERANDS: usize = 8;
/// regalloc2 limits the operands of an instruction, so a longer one is presented as several.
const OPERANDS_PER_INST: usize = 128;

#[derive(Default)]
struct BlockInfo {
    insts: std::ops::Range<usize>,
    params: Vec<VReg>,
    predecessors: Vec<Block>,
    successors: Vec<Block>,
    /// What an edge's block passes to its one successor.
    arguments: Vec<VReg>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Branch,
    Return,
}

#[derive(Default)]
pub(crate) struct Adapter {
    blocks: Vec<BlockInfo>,
    insts: Vec<(Role, Vec<Operand>)>,
    vreg_count: usize,
}

impl Adapter {
    pub fn new(body: &mir::Body, registers: &Registers) -> Self {
        let order = reachable(body);
        let mut numbers = SecondaryMap::with_default(Block::invalid());
        let mut this = Self { vreg_count: registers.count() as usize, ..Self::default() };
        for &block in &order {
            numbers[block] = Block::new(this.blocks.len());
            this.blocks
                .resize_with(this.blocks.len() + 1 + body.blocks[block].terminator.edges.len(), BlockInfo::default);
        }
        let typed = |vreg| registers.get(vreg).map(|register| register.vreg);
        let used = |value: &mir::Value| value.as_vreg().and_then(typed);
        for &block in &order {
            let (data, number) = (&body.blocks[block], numbers[block]);
            let params = data.params.iter().filter_map(|&param| typed(param));
            let start = this.insts.len();
            if block == body.entry() {
                params.for_each(|param| this.insts.push((Role::Plain, vec![Operand::any_def(param)])));
            } else {
                this.blocks[number.index()].params = params.collect();
            }
            for inst in &data.insts {
                this.add_inst(body.args(inst).iter().filter_map(used).collect(), inst.result.expand().and_then(typed));
            }
            this.add_inst(data.terminator.value.iter().filter_map(used).collect(), None);
            this.end_block(number, start, if data.terminator.edges.is_empty() { Role::Return } else { Role::Branch });
            for (index, edge) in data.terminator.edges.iter().enumerate() {
                let (between, start) = (Block::new(number.index() + 1 + index), this.insts.len());
                let params = body.blocks[edge.target].params.iter().filter_map(|&param| typed(param));
                for (arg, param) in body.edge_args(edge).iter().zip(params) {
                    let argument = used(arg).unwrap_or_else(|| this.define_constant(param.class()));
                    this.blocks[between.index()].arguments.push(argument);
                }
                this.end_block(between, start, Role::Branch);
                this.connect(number, between);
                this.connect(between, numbers[edge.target]);
            }
        }
        this
    }

    fn add_inst(&mut self, uses: Vec<VReg>, result: Option<VReg>) {
        let operand = if uses.len() <= REGISTER_OPERANDS { Operand::reg_use } else { Operand::any_use };
        let mut operands: Vec<_> = uses.into_iter().map(operand).collect();
        while operands.len() > OPERANDS_PER_INST {
            self.insts.push((Role::Plain, operands.split_off(operands.len() - OPERANDS_PER_INST)));
        }
        operands.extend(result.map(Operand::reg_def));
        self.insts.push((Role::Plain, operands));
    }

    fn define_constant(&mut self, class: RegClass) -> VReg {
        let vreg = VReg::new(self.vreg_count, class);
        self.vreg_count += 1;
        self.add_inst(Vec::new(), Some(vreg));
        vreg
    }

    fn end_block(&mut self, block: Block, start: usize, role: Role) {
        self.insts.push((role, Vec::new()));
        self.blocks[block.index()].insts = start..self.insts.len();
    }

    fn connect(&mut self, from: Block, to: Block) {
        self.blocks[from.index()].successors.push(to);
        self.blocks[to.index()].predecessors.push(from);
    }
}

/// The blocks in order, without the merge blocks that nothing leads to.
fn reachable(body: &mir::Body) -> Vec<mir::Block> {
    let mut seen = EntitySet::new();
    let mut pending = vec![body.entry()];
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            pending.extend(body.successors(block));
        }
    }
    body.order.iter().copied().filter(|&block| seen.contains(block)).collect()
}

impl regalloc2::Function for Adapter {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let insts = &self.blocks[block.index()].insts;
        InstRange::new(Inst::new(insts.start), Inst::new(insts.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn is_ret(&self, inst: Inst) -> bool {
        self.insts[inst.index()].0 == Role::Return
    }

    fn is_branch(&self, inst: Inst) -> bool {
        self.insts[inst.index()].0 == Role::Branch
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.insts[inst.index()].1
    }

    fn inst_clobbers(&self, _: Inst) -> PRegSet {
        PRegSet::empty()
    }

    fn num_vregs(&self) -> usize {
        self.vreg_count
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
