//! The checks on one function's blocks, edges and definitions.

use super::require;
use super::tables::{Class, Tables};
use crate::cfg::DominatorTree;
use crate::*;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet};

pub(super) fn verify_body(tables: &Tables<'_>, function: &Function, body: &Body) -> Result<()> {
    verify_sites(tables, body)?;
    verify_layout(body)?;
    body.vregs.values().try_for_each(|&ty| require(tables.shapes.is_valid(ty), "a type belongs to another module"))?;
    let names_exist = body.names.iter().all(|&(vreg, _)| body.vregs.is_valid(vreg));
    require(names_exist, "a name belongs to no virtual register")?;
    let params_fit = body.params().iter().map(|&param| body.vregs[param]).eq(function.param_types());
    require(params_fit, "the entry block's parameters are not the function's")?;

    let mut verifier = BodyVerifier {
        tables,
        function,
        body,
        dominators: (body.order.len() > 1).then(|| DominatorTree::of(body)),
        defined_in: vec![None.into(); body.vregs.len()],
        visited: EntitySet::new(),
        block: body.entry(),
        types: Vec::new(),
    };
    body.order.iter().try_for_each(|&block| verifier.verify_block(block))
}

fn verify_sites(tables: &Tables<'_>, body: &Body) -> Result<()> {
    require(!body.sites.is_empty(), "the default site is missing")?;
    for (site, data) in body.sites.iter() {
        tables.attachments(&data.attachments)?;
        if let Some(location) = &data.location {
            tables.location(location)?;
            let follows_call = location.inlined_at.is_none_or(|call| call.index() < site.index());
            require(follows_call, "a site comes before the call that it was inlined at")?;
        }
    }
    Ok(())
}

/// Checks what the dominator tree relies on: that blocks, their parameters and the targets of edges exist.
fn verify_layout(body: &Body) -> Result<()> {
    require(!body.order.is_empty(), "the function has no blocks")?;
    let mut laid_out = EntitySet::with_capacity(body.blocks.len());
    for &block in &body.order {
        require(body.blocks.is_valid(block) && laid_out.insert(block), "a block is laid out twice, or does not exist")?;
        let params_exist = body.blocks[block].params.iter().all(|&param| body.vregs.is_valid(param));
        require(params_exist, "a block parameter does not exist")?;
    }
    for &block in &body.order {
        let declared = match body.blocks[block].merge {
            Some(Merge::Selection { merge, .. }) => [Some(merge), None],
            Some(Merge::Loop { merge, continue_target, .. }) => [Some(merge), Some(continue_target)],
            None => [None, None],
        };
        for target in body.successors(block).chain(declared.into_iter().flatten()) {
            if !laid_out.contains(target) || target == body.entry() {
                return Err(Error::invalid(format!(
                    "{block} leads to {target}, which is the entry or is not laid out"
                )));
            }
        }
    }
    Ok(())
}

struct BodyVerifier<'a> {
    tables: &'a Tables<'a>,
    function: &'a Function,
    body: &'a Body,
    /// A function of one block needs none.
    dominators: Option<DominatorTree>,
    defined_in: Vec<PackedOption<Block>>,
    visited: EntitySet<Block>,
    block: Block,
    /// The types of the operands that were checked last.
    types: Vec<Type>,
}

impl BodyVerifier<'_> {
    fn verify_block(&mut self, block: Block) -> Result<()> {
        let (body, data) = (self.body, &self.body.blocks[block]);
        let parent = self.dominators.as_ref().and_then(|dominators| dominators.parent(block));
        if let Some(parent) = parent.filter(|&parent| !self.visited.contains(parent)) {
            return Err(Error::invalid(format!("{block} is laid out before its dominator, {parent}")));
        }
        self.visited.insert(block);
        self.block = block;
        data.params.iter().try_for_each(|&param| self.define(param))?;
        for inst in &data.insts {
            let exists = inst.result.expand().is_none_or(|result| body.vregs.is_valid(result));
            require(exists && body.sites.is_valid(inst.site), "an instruction's result or site does not exist")?;
            self.verify_inst(inst).map_err(|error| error.at_inst(&self.tables.module.cx, body, inst))?;
        }
        let site = data.terminator.site;
        require(body.sites.is_valid(site), "a terminator's site does not exist")?;
        self.verify_terminator(&data.terminator)
            .map_err(|error| error.note(format!("at the end of {block}")).at_site(body, site))
    }

    #[inline(always)]
    fn define(&mut self, vreg: VReg) -> Result<()> {
        self.tables.value_type(self.body.vregs[vreg])?;
        match std::mem::replace(&mut self.defined_in[vreg.index()], self.block.into()).expand() {
            Some(_) => Err(register_fault(vreg, "is defined twice")),
            None => Ok(()),
        }
    }

    /// The type of an operand that may be used here.
    #[inline(always)]
    fn operand(&self, value: Value) -> Result<Type> {
        let Some(vreg) = value.as_vreg() else { return self.tables.module_operand(value) };
        let dominates = |home: Block| {
            home == self.block
                || self.dominators.iter().all(|tree| tree.dominates(home, self.block) || !tree.is_reachable(self.block))
        };
        match self.defined_in.get(vreg.index()).and_then(|home| home.expand()) {
            Some(home) if dominates(home) => Ok(self.body.vregs[vreg]),
            _ => Err(register_fault(vreg, "is used where its definition does not dominate")),
        }
    }

    #[inline]
    fn verify_inst(&mut self, inst: &Inst) -> Result<()> {
        let args = self.body.args(inst);
        self.types.clear();
        for &arg in args {
            self.types.push(self.operand(arg)?);
        }
        if let Some(result) = inst.result.expand() {
            self.define(result)?;
        }
        self.tables.check_operation(inst.op, self.body.result_type(inst), args, &self.types)
    }

    fn verify_terminator(&self, terminator: &Terminator) -> Result<()> {
        let ty = terminator.value.map(|value| self.operand(value)).transpose()?;
        let edge_count = match (&terminator.kind, ty) {
            (TerminatorKind::Missing, _) => return Err(Error::invalid("the block has no terminator")),
            (TerminatorKind::Return, _) => {
                require(ty != Some(Type::VOID), "the returned operand is no value")?;
                self.tables.same_type("the returned value", ty.unwrap_or(Type::VOID), self.function.result.ty)?;
                0
            }
            (TerminatorKind::Unreachable | TerminatorKind::Kill, None) => 0,
            (TerminatorKind::Jump, None) => 1,
            (TerminatorKind::Branch, Some(ty)) => {
                self.tables.same_type("the condition", ty, Type::BOOL)?;
                2
            }
            (TerminatorKind::Switch(cases), Some(ty)) => {
                self.verify_cases(ty, cases)?;
                cases.len() + 1
            }
            _ => return Err(Error::invalid("the terminator has an operand too many or too few")),
        };
        require(terminator.edges.len() == edge_count, "the terminator has the wrong number of edges")?;
        terminator.edges.iter().try_for_each(|edge| self.verify_edge(edge))
    }

    fn verify_cases(&self, selector: Type, cases: &[Const]) -> Result<()> {
        let shape = self.tables.ty(selector)?;
        require(shape.class == Class::Int && shape.lanes == 0, "the selector is not an integer")?;
        let mut seen = rustc_hash::FxHashSet::default();
        for &case in cases {
            self.tables.same_type("a case", self.tables.constant(case)?, selector)?;
            let is_number =
                matches!(self.tables.module.cx.const_data(case), ConstData::Bits(_) | ConstData::WideBits(_));
            require(is_number && seen.insert(case), "a case is repeated, or is not a number")?;
        }
        Ok(())
    }

    fn verify_edge(&self, edge: &Edge) -> Result<()> {
        let (args, params) = (self.body.edge_args(edge), &self.body.blocks[edge.target].params);
        if args.len() != params.len() {
            let (target, passed, taken) = (edge.target, args.len(), params.len());
            return Err(Error::invalid(format!("an edge passes {passed} values to {target}, which takes {taken}")));
        }
        let mut pairs = args.iter().zip(params);
        pairs.try_for_each(|(&arg, &param)| {
            self.tables.same_type("an edge's argument", self.operand(arg)?, self.body.vregs[param])
        })
    }
}

#[cold]
fn register_fault(vreg: VReg, fault: &str) -> Error {
    Error::invalid(format!("{vreg} {fault}"))
}
