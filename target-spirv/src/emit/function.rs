//! Encodes one function.

use super::declarations::{Ids, Operands};
use super::placement::Subject;
use super::section::{Section, check_limit};
use super::typed_needs;
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use spirv::{Decoration, FunctionControl, FunctionParameterAttribute, Op};
use spirv_isel::Target;
use spirv_mc::Words;
use spirv_mir::{
    self as mir, Block, Body, Context, Edge, Error, FuncId, FunctionAttributes, Inst, Merge, Module, Param,
    ParamAttributes, Result, Site, Terminator, TerminatorKind, Value,
};
use spirv_regalloc::Registers;

const MAX_LOCAL_VARIABLES: usize = 524_287;
/// About what an instruction takes, so that the buffer seldom grows.
const WORDS_PER_INSTRUCTION: usize = 6;

pub(super) struct FunctionEncoder<'a> {
    module: &'a Module,
    cx: &'a Context,
    target: &'a Target,
    ids: &'a Ids,
    body: &'a Body,
    registers: &'a Registers,
    first_id: u32,
    /// The id that was defined last.
    last_id: u32,
    /// The instruction that defines each id so far, from `first_id` on.
    opcodes: Vec<Op>,
    /// Whether to write `OpLine`, and the operands of the one in force.
    lines: bool,
    line: Option<[u32; 3]>,
    section: Section,
}

/// Writes `OpFunction` and its parameters, which have these ids.
pub(super) fn write_signature(
    section: &mut Section,
    module: &Module,
    target: &Target,
    ids: &Ids,
    id: FuncId,
    params: impl IntoIterator<Item = u32>,
) -> Result<()> {
    let function = &module.functions[id];
    let control = function_control(target, function.attributes).bits();
    section.emit(Op::Function, &[ids.types[function.result.ty], ids.functions[id], control, ids.signatures[id]])?;
    for (param, id) in function.params.iter().zip(params) {
        section.emit(Op::FunctionParameter, &[ids.types[param.ty], id])?;
        let stated = param.decorations.iter().map(|each| (each.kind, ids.words(&module.cx, &each.operands)));
        let implied = implied_decorations(&module.cx, param).filter(|_| !target.is_vulkan());
        let subject = Subject { opcode: Op::FunctionParameter, is_pointer: module.cx.space(param.ty).is_some() };
        stated
            .chain(implied)
            .try_for_each(|(kind, operands)| section.decorate_subject(id, subject, kind, &operands))?;
    }
    Ok(())
}

fn function_control(target: &Target, attributes: FunctionAttributes) -> FunctionControl {
    let has_opt_none = target.has_extension("SPV_EXT_optnone") || target.has_extension("SPV_INTEL_optnone");
    match attributes {
        _ if target.is_vulkan() => FunctionControl::NONE,
        _ if attributes.contains(FunctionAttributes::OPT_NONE) && has_opt_none => {
            FunctionControl::DONT_INLINE | FunctionControl::OPT_NONE_EXT
        }
        _ if attributes.contains(FunctionAttributes::NO_INLINE) => FunctionControl::DONT_INLINE,
        _ if attributes.contains(FunctionAttributes::ALWAYS_INLINE) => FunctionControl::INLINE,
        _ => FunctionControl::NONE,
    }
}

/// What OpenCL is told of a parameter's attributes, as far as they still fit its type.
fn implied_decorations(cx: &Context, param: &Param) -> impl Iterator<Item = (Decoration, Operands)> {
    use FunctionParameterAttribute::{ByVal, NoAlias, NoCapture, NoWrite, Sext, Sret, Zext};
    let is_pointer = cx.space(param.ty).is_some();
    let is_int = matches!(cx.type_data(param.ty), mir::TypeData::Int(_));
    let attributes = [
        (is_int, ParamAttributes::ZERO_EXTEND, Zext),
        (is_int, ParamAttributes::SIGN_EXTEND, Sext),
        (is_pointer, ParamAttributes::BY_VALUE, ByVal),
        (is_pointer, ParamAttributes::STRUCT_RETURN, Sret),
        (is_pointer, ParamAttributes::NO_ALIAS, NoAlias),
        (is_pointer, ParamAttributes::NO_CAPTURE, NoCapture),
        (is_pointer, ParamAttributes::NO_WRITE, NoWrite),
    ];
    let present = attributes.into_iter().filter(|&(fits, flag, _)| fits && param.attributes.contains(flag));
    let align = param.align.filter(|_| is_pointer).map(|align| (Decoration::Alignment, align.bytes()));
    let all = present.map(|(_, _, attribute)| (Decoration::FuncParamAttr, attribute as u32)).chain(align);
    all.map(|(kind, word)| (kind, Operands::from_slice(&[word])))
}

impl<'a> FunctionEncoder<'a> {
    pub fn new(
        module: &'a Module,
        target: &'a Target,
        ids: &'a Ids,
        body: &'a Body,
        registers: &'a Registers,
        first_id: u32,
        lines: bool,
    ) -> Self {
        let lines = lines && body.sites.len() > 1;
        Self {
            module,
            cx: &module.cx,
            target,
            ids,
            body,
            registers,
            first_id,
            last_id: 0,
            opcodes: vec![Op::Phi; registers.count() as usize],
            lines,
            line: None,
            section: Section::default(),
        }
    }

    pub fn encode(mut self, id: FuncId) -> Result<Section> {
        let body = self.body;
        let expected = body.inst_count() + body.params().len() + 2 * body.order.len() + 2;
        self.section.code = Words::with_capacity(expected * WORDS_PER_INSTRUCTION);
        self.section.needs.function = Some(id);
        let variables = body.blocks[body.entry()].insts.iter().take_while(|inst| inst.op == Op::Variable.into());
        check_limit("local variables", variables.count(), MAX_LOCAL_VARIABLES)?;
        let params: Vec<_> = body.params().iter().map(|&param| self.register_id(param)).collect();
        params.iter().for_each(|&id| self.opcodes[(id - self.first_id) as usize] = Op::FunctionParameter);
        write_signature(&mut self.section, self.module, self.target, self.ids, id, params)?;
        let incoming = incoming_edges(body);
        for &block in &body.order {
            self.start_block(block, &incoming[block])?;
            let data = &body.blocks[block];
            for inst in &data.insts {
                self.inst(inst).map_err(|error| error.at_inst(self.cx, body, inst))?;
            }
            self.end_block(data.merge, &data.terminator).map_err(|error| error.at_site(body, data.terminator.site))?;
        }
        self.section.emit(Op::FunctionEnd, &[])?;
        for (vreg, name) in body.names.iter().filter(|(vreg, _)| self.registers.get(*vreg).is_some()) {
            self.section.name(self.register_id(*vreg), name)?;
        }
        Ok(self.section)
    }

    #[inline]
    fn register_id(&self, vreg: mir::VReg) -> u32 {
        self.registers.get(vreg).map_or(0, |register| self.first_id + register.number())
    }

    fn label(&self, block: Block) -> u32 {
        self.first_id + self.registers.label(block)
    }

    #[inline]
    fn operand(&mut self, value: Value) {
        match value.as_vreg() {
            Some(vreg) => self.section.code.push(self.register_id(vreg)),
            None => self.ids.write(self.cx, value, |word| self.section.code.push(word)),
        }
    }

    fn start_block(&mut self, block: Block, incoming: &[(Block, Edge)]) -> Result<()> {
        let body = self.body;
        let params = &body.blocks[block].params;
        self.section.emit(Op::Label, &[self.label(block)])?;
        (self.last_id, self.line) = (self.label(block) + params.len() as u32, None);
        for (index, &param) in params.iter().enumerate().filter(|_| block != body.entry()) {
            self.section.code.begin(if incoming.is_empty() { Op::Undef } else { Op::Phi });
            self.section.code.extend_from_slice(&[self.ids.types[body.vregs[param]], self.register_id(param)]);
            for (from, edge) in incoming {
                self.operand(body.edge_args(edge)[index]);
                self.section.code.push(self.label(*from));
            }
            self.section.end()?;
        }
        Ok(())
    }

    #[inline]
    fn enter_site(&mut self, site: Site) -> Result<()> {
        let location = self.body.sites[site].location;
        self.section.needs.location = location;
        let Some(at) = location.filter(|at| self.lines && at.line > 0) else { return Ok(()) };
        let line = [self.ids.files[at.file], at.line, at.column];
        if self.line.replace(line) == Some(line) { Ok(()) } else { self.section.emit(Op::Line, &line) }
    }

    #[inline]
    fn inst(&mut self, inst: &Inst) -> Result<()> {
        let args = self.body.args(inst);
        let (desc, set) =
            spirv_regalloc::descriptor(inst.op).ok_or_else(|| Error::internal("this was not selected"))?;
        let opcode = match inst.op {
            mir::Op::Spirv(Op::Decorate) => return self.decoration(args),
            mir::Op::Spirv(opcode) => opcode,
            mir::Op::Call(_) => Op::FunctionCall,
            _ => Op::ExtInst,
        };
        if self.body.sites.len() > 1 {
            self.enter_site(inst.site)?;
        }
        let ty = self.body.result_type(inst);
        self.section.code.begin(opcode);
        if desc.has_result_type {
            self.section.code.push(self.ids.types[ty]);
        }
        if desc.has_result {
            self.last_id += 1;
            self.opcodes[(self.last_id - self.first_id) as usize] = opcode;
            self.section.code.push(self.last_id);
        }
        match (inst.op, set) {
            (mir::Op::Call(callee), _) => self.section.code.push(self.ids.functions[callee]),
            (_, Some(set)) => self.section.code.extend_from_slice(&[self.ids.sets[set as usize], desc.opcode]),
            _ => {}
        }
        args.iter().for_each(|&arg| self.operand(arg));
        typed_needs::add(&mut self.section.needs, self.cx, self.target, self.body, inst);
        self.section.end()
    }

    /// A decoration of a value that has since become a constant is dropped: it would hold for all its uses.
    fn decoration(&mut self, args: &[Value]) -> Result<()> {
        let kind = args[1].as_literal().and_then(|kind| Decoration::from_u32(kind as u32));
        let (Some(vreg), Some(kind)) = (args[0].as_vreg(), kind) else { return Ok(()) };
        if args[2..].iter().any(|arg| arg.as_vreg().is_some()) {
            return Err(Error::invalid("the operands of a decoration must be constants"));
        }
        let (id, is_pointer) = (self.register_id(vreg), self.cx.space(self.body.vregs[vreg]).is_some());
        let subject = Subject { opcode: self.opcodes[(id - self.first_id) as usize], is_pointer };
        self.section.decorate_subject(id, subject, kind, &self.ids.words(self.cx, &args[2..]))
    }

    fn end_block(&mut self, merge: Option<Merge>, terminator: &Terminator) -> Result<()> {
        self.enter_site(terminator.site)?;
        match merge {
            Some(Merge::Selection { merge, control }) => {
                self.section.emit(Op::SelectionMerge, &[self.label(merge), control.bits()])?
            }
            Some(Merge::Loop { merge, continue_target, control }) => {
                self.section.emit(Op::LoopMerge, &[self.label(merge), self.label(continue_target), control.bits()])?;
            }
            None => {}
        }
        self.section.code.begin(match terminator.kind {
            TerminatorKind::Jump => Op::Branch,
            TerminatorKind::Branch => Op::BranchConditional,
            TerminatorKind::Switch(_) => Op::Switch,
            TerminatorKind::Return if terminator.value.is_some() => Op::ReturnValue,
            TerminatorKind::Return => Op::Return,
            TerminatorKind::Kill => Op::Kill,
            TerminatorKind::Unreachable | TerminatorKind::Missing => Op::Unreachable,
        });
        terminator.value.into_iter().for_each(|value| self.operand(value));
        let cases = if let TerminatorKind::Switch(cases) = &terminator.kind { &cases[..] } else { &[] };
        for (index, edge) in terminator.edges.iter().enumerate() {
            if let Some(&case) = index.checked_sub(1).and_then(|index| cases.get(index)) {
                self.section.code.extend_from_slice(&super::constants::number_of(self.cx, case));
            }
            self.section.code.push(self.label(edge.target));
        }
        self.section.end()
    }
}

type Incoming = SmallVec<[(Block, Edge); 2]>;

/// For each block with parameters, its predecessors, each once and with one of its edges there.
fn incoming_edges(body: &Body) -> SecondaryMap<Block, Incoming> {
    let mut incoming = SecondaryMap::<Block, Incoming>::new();
    for &block in &body.order {
        for edge in body.blocks[block].terminator.edges.iter().filter(|edge| !edge.args.is_empty()) {
            if incoming[edge.target].last().is_none_or(|&(last, _)| last != block) {
                incoming[edge.target].push((block, *edge));
            }
        }
    }
    incoming
}
