//! The instructions inside a function: its definition, scopes, lines and variables.
//!
//! A scope and a line hold until the next, or to the end of the block. So one is written wherever an instruction's
//! differs from that of the instruction before it.

use super::expressions::{self, Operation};
use super::graph::{self, Node};
use super::translator::{DebugOp, Role, Translator};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_mc::debug_info::operation;
use spirv_mir::*;

pub fn annotate(translator: &mut Translator, id: FuncId, body: &mut Body) {
    let mut annotator = Annotator {
        variables: variables(body),
        computed_types: computed_types(body),
        translator,
        body,
        insts: Vec::new(),
        site: Site::default(),
        scope: None,
        line: None,
        call_sites: SecondaryMap::new(),
        expressions: FxHashMap::default(),
    };
    for block in annotator.body.order.clone() {
        annotator.annotate_block(id, block);
    }
}

struct Annotator<'t, 'a> {
    translator: &'t mut Translator<'a>,
    body: &'t mut Body,
    /// The new instructions of the block.
    insts: Vec<Inst>,
    /// The site of the last instruction.
    site: Site,
    /// The scope and the inlined call that are in force.
    scope: Option<(Value, Option<Value>)>,
    /// The source, line and column that are in force.
    line: Option<(Value, u64, u64)>,
    /// The `DebugInlinedAt` for the site of each inlined call.
    call_sites: SecondaryMap<Site, PackedOption<Value>>,
    /// By node, and by whether a load comes first.
    expressions: FxHashMap<(Md, bool), Option<Value>>,
    variables: SecondaryMap<VReg, PackedOption<VReg>>,
    computed_types: FxHashSet<Type>,
}

/// For each register that is the address of a variable or is a parameter, cast or not: that variable or parameter.
fn variables(body: &Body) -> SecondaryMap<VReg, PackedOption<VReg>> {
    use spirv::Op::{Bitcast, CopyObject, PtrCastToGeneric, Variable};
    let mut variables = SecondaryMap::<VReg, PackedOption<VReg>>::new();
    body.params().iter().for_each(|&param| variables[param] = param.into());
    for inst in body.insts() {
        match (inst.op, inst.result.expand()) {
            (Op::Spirv(Variable), Some(result)) => variables[result] = result.into(),
            (Op::Spirv(Bitcast | CopyObject | PtrCastToGeneric), Some(result)) => {
                variables[result] = body.args(inst)[0].as_vreg().map(|source| variables[source]).unwrap_or_default();
            }
            _ => {}
        }
    }
    variables
}

/// The types of which a constant asks nothing more of the device than the function does.
fn computed_types(body: &Body) -> FxHashSet<Type> {
    let results = body.insts().map(|inst| body.result_type(inst));
    results.chain([Type::BOOL, Type::I32, Type::F32]).collect()
}

/// Decorations move elsewhere, and nothing may stand before or between variables.
fn takes_no_place(inst: &Inst) -> bool {
    use spirv::Op::{Decorate, DecorateId, DecorateString, Variable};
    matches!(inst.op, Op::Spirv(Variable | Decorate | DecorateId | DecorateString))
}

impl<'a> Annotator<'_, 'a> {
    fn annotate_block(&mut self, function: FuncId, block: Block) {
        let old = std::mem::take(&mut self.body.blocks[block].insts);
        let (variables, code) = old.split_at(old.iter().take_while(|inst| takes_no_place(inst)).count());
        (self.site, self.scope, self.line) = (Site::default(), None, None);
        self.insts.extend(variables);
        if block == self.body.entry() {
            self.define(function);
        }
        for inst in code {
            if matches!(inst.op, Op::DebugValue | Op::DebugDeclare) {
                self.locate_variable(inst);
                continue;
            }
            if !takes_no_place(inst) {
                self.move_to(inst.site);
            }
            self.insts.push(*inst);
        }
        self.move_to(self.body.blocks[block].terminator.site);
        self.body.blocks[block].insts = std::mem::take(&mut self.insts);
    }

    fn emit(&mut self, op: DebugOp, operands: &[Value]) {
        let (args, site) = (self.body.list(operands), Site::default());
        self.insts.push(Inst {
            op: op.into(),
            result: None.into(),
            args,
            site,
            flags: Flags::empty(),
            align: Align::ONE,
        });
    }

    fn node(&self, id: Md) -> Option<Node<'a>> {
        Node::new(&self.translator.module.metadata, id)
    }

    fn define(&mut self, id: FuncId) {
        let (module, cx) = (self.translator.module, self.translator.cx);
        let function = &module.functions[id];
        let own = function
            .location
            .and_then(|location| self.node(location.scope?))
            .filter(|node| node.is_function_definition());
        if let Some(node) = own {
            let description = self.translator.translate(node, Role::Entity);
            let code = cx.intern_const(cx.pointer_type(AddrSpace::FUNCTION), ConstData::Function(id));
            self.emit(DebugOp::DebugFunctionDefinition, &[description, code.into()]);
        }
        // An entry point may be a wrapper, which has only the name of the function in the source.
        if function.entry_point.is_some()
            && let Some(node) = own.or_else(|| self.translator.function_named(&function.name))
        {
            self.translator.describe_entry_point(node);
        }
    }

    fn move_to(&mut self, site: Site) {
        if std::mem::replace(&mut self.site, site) != site {
            let location = self.body.sites[site].location;
            self.set_scope(location);
            self.set_line(location);
        }
    }

    fn scope_of(&mut self, location: Location) -> Option<Value> {
        let node = self.node(location.scope?)?;
        Some(self.translator.translate(node, Role::Scope))
    }

    /// Code that has no location stays in the scope around it, so that the variables there stay in view.
    fn set_scope(&mut self, location: Option<Location>) {
        if let Some((scope, call)) = location.and_then(|at| Some((self.scope_of(at)?, self.inlined_at(at))))
            && self.scope.replace((scope, call)) != Some((scope, call))
        {
            self.emit(DebugOp::DebugScope, &[scope].into_iter().chain(call).collect::<Args>());
        }
    }

    fn line_of(&mut self, location: Location) -> (Value, u64, u64) {
        let source = self.translator.sources.of_location(location.file);
        let (line, column) = source.clamp(location.line.into(), location.column.into());
        (source.instruction, line, column)
    }

    /// Line zero is LLVM's for code that belongs to no one line.
    fn set_line(&mut self, location: Option<Location>) {
        let line = location.filter(|location| location.line != 0).map(|location| self.line_of(location));
        if std::mem::replace(&mut self.line, line) != line {
            match line.map(|(source, line, column)| (source, self.translator.int(line), self.translator.int(column))) {
                Some((source, line, column)) => self.emit(DebugOp::DebugLine, &[source, line, line, column, column]),
                None => self.emit(DebugOp::DebugNoLine, &[]),
            }
        }
    }

    /// The chain of calls that a location was inlined through, built from its outer end.
    fn inlined_at(&mut self, location: Location) -> Option<Value> {
        let (mut chain, mut next) = (Vec::new(), location.inlined_at);
        while let Some(site) = next.filter(|&site| self.call_sites[site].is_none()) {
            let call = self.body.sites[site].location?;
            chain.push((site, call));
            next = call.inlined_at;
        }
        let mut outer = next.and_then(|site| self.call_sites[site].expand());
        for (site, call) in chain.into_iter().rev() {
            let (scope, (_, line, _)) = (self.scope_of(call)?, self.line_of(call));
            let operands: Args = [self.translator.int(line), scope].into_iter().chain(outer).collect();
            outer = Some(self.translator.inst(DebugOp::DebugInlinedAt, &operands));
            self.call_sites[site] = outer.into();
        }
        outer
    }

    fn locate_variable(&mut self, marker: &Inst) -> Option<()> {
        let cx = self.translator.cx;
        let metadata =
            |operand| if let Some(&ConstData::Metadata(node)) = cx.data_of(operand) { Some(node) } else { None };
        let &[value, variable, expression] = self.body.args(marker) else { return None };
        let variable = self.node(metadata(variable)?).filter(|node| node.tag == DebugTag::LocalVariable)?;
        let (variable, expression) = (self.translator.translate(variable, Role::Entity), metadata(expression)?);
        let is_address = marker.op == Op::DebugDeclare;
        let (op, value, expression) = match self.whereabouts(is_address, value, expression) {
            Some(known) => known,
            // A value that is lost must still end the one before it.
            None if !is_address => {
                let part = expressions::fragment(graph::expression(&self.translator.module.metadata, expression));
                (DebugOp::DebugValue, cx.undef(Type::I32).into(), self.describe_expression(part.as_slice()))
            }
            None => {
                self.translator.retain(variable);
                return None;
            }
        };
        self.move_to(marker.site);
        if let Some((_, Some(call))) = self.scope {
            self.translator.retain(self.translator.inst(DebugOp::DebugInlinedVariable, &[variable, call]));
        }
        self.emit(op, &[variable, value, expression]);
        Some(())
    }

    /// The instruction, value and expression that say where a variable is, if any can.
    fn whereabouts(&mut self, is_address: bool, value: Value, expression: Md) -> Option<(DebugOp, Value, Value)> {
        let cx = self.translator.cx;
        let declared = match (value.as_vreg(), cx.data_of(value)) {
            (Some(vreg), _) => self.variables[vreg].map(Value::from),
            (_, Some(&ConstData::Global(id))) if is_address && self.translator.reach.has_global(id) => Some(value),
            (_, Some(ConstData::Bits(_) | ConstData::Null))
                if !is_address && self.computed_types.contains(&self.body.type_of(cx, value)) =>
            {
                None
            }
            _ => return None,
        };
        Some(match declared.filter(|_| is_address) {
            Some(variable) => (DebugOp::DebugDeclare, variable, self.expression(expression, false)?),
            // Only a whole variable can be declared. At any other address, the value is what a load would give.
            None => (DebugOp::DebugValue, value, self.expression(expression, is_address)?),
        })
    }

    fn expression(&mut self, node: Md, loads: bool) -> Option<Value> {
        self.expressions.get(&(node, loads)).copied().unwrap_or_else(|| {
            let described =
                expressions::parse(graph::expression(&self.translator.module.metadata, node)).map(|mut steps| {
                    if loads {
                        let end = steps.iter().take_while(|&&(step, _)| step != operation::FRAGMENT).count();
                        steps.insert(end, (operation::DEREF, &[]));
                    }
                    self.describe_expression(&steps)
                });
            *self.expressions.entry((node, loads)).or_insert(described)
        })
    }

    fn describe_expression(&self, operations: &[Operation]) -> Value {
        let translator = &*self.translator;
        let describe = |&(operation, operands): &Operation| {
            let numbers: Args =
                [operation.into()].iter().chain(operands).map(|&number| translator.int(number)).collect();
            translator.inst(DebugOp::DebugOperation, &numbers)
        };
        translator.inst(DebugOp::DebugExpression, &operations.iter().map(describe).collect::<Args>())
    }
}
