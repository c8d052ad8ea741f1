//! Writes modules and their code.

use super::LINKAGES;
use super::lexer::quoted;
use super::print_value::{Labels, ValuePrinter, list, symbol};
use crate::*;
use rustc_hash::FxHashMap;
use std::fmt::{Debug, Display};

/// The text of a module. Debug metadata nodes are written as `skipped`.
pub fn print(module: &Module) -> String {
    let labels = Labels::new(module);
    let mut printer = Printer { values: ValuePrinter::new(&module.cx, Some(&labels)), names: FxHashMap::default() };
    let mut lines: Vec<_> =
        module.globals.iter().map(|(id, global)| printer.global(&labels.globals[id], global)).collect();
    lines.extend(module.retained.iter().map(|&constant| format!("retain {}", printer.values.constant(constant))));
    for (id, function) in module.functions.iter() {
        let header = printer.function(&labels.functions[id], function);
        match &module.bodies[id] {
            Some(body) => printer.body(&header, body, &mut lines),
            None => lines.push(header),
        }
    }
    printer.metadata(&module.metadata, &mut lines);
    let settings =
        [("layout", module.cx.data_layout().as_str()), ("triple", &module.triple), ("source", &module.source_name)];
    let header =
        settings.iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| format!("{key} {}", quoted(text)));
    header.chain(printer.values.definitions).chain(lines).map(|line| line + "\n").collect()
}

/// An instruction for a message. Its symbols go by number until [`name_symbols`].
pub(crate) fn show_inst(cx: &Context, body: &Body, inst: &Inst) -> String {
    const SHOWN_OPERANDS: usize = 16;
    let mut printer = Printer { values: ValuePrinter::new(cx, None), names: FxHashMap::default() };
    let args = body.args(inst);
    let line = printer.inst(body, inst, &args[..args.len().min(SHOWN_OPERANDS)]);
    line.when(args.len() > SHOWN_OPERANDS, "...").0
}

/// Puts the names of functions and variables into what [`show_inst`] gave.
pub(crate) fn name_symbols(module: &Module, shown: &str) -> String {
    let name_first = |piece: &str| {
        let (handle, rest) = piece.split_at(piece.find(|next: char| !next.is_alphanumeric()).unwrap_or(piece.len()));
        let number = |prefix| handle.strip_prefix(prefix)?.parse().ok();
        let function = number("fn").and_then(|number| Some(&module.functions.get(FuncId::from_bits(number))?.name));
        let global = number("global").and_then(|number| Some(&module.globals.get(GlobalId::from_bits(number))?.name));
        format!("{}{rest}", function.or(global).filter(|name| !name.is_empty()).map_or(handle, String::as_str))
    };
    shown.split('@').map(name_first).collect::<Vec<_>>().join("@")
}

/// Words with spaces between them.
struct Line(String);

impl Line {
    fn word(self, word: impl Display) -> Self {
        let word = word.to_string();
        let space = if word.is_empty() || self.0.is_empty() { "" } else { " " };
        Self(self.0 + space + &word)
    }

    fn words(self, words: impl IntoIterator<Item = impl Display>) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    fn when(self, condition: bool, word: impl Display) -> Self {
        self.words(condition.then_some(word))
    }

    /// `key(content)` for each of `contents`.
    fn keyed(self, key: &str, contents: impl IntoIterator<Item = impl Display>) -> Self {
        self.words(contents.into_iter().map(|content| format!("{key}({content})")))
    }

    fn flags(self, flags: impl bitflags::Flags) -> Self {
        self.words(flags.iter_names().map(|(name, _)| name.to_ascii_lowercase()))
    }

    fn site(self, site: Site) -> Self {
        self.when(site != Site::default(), format_args!("^{}", site.as_u32()))
    }

    fn attachments(self, attachments: &Attachments) -> Self {
        self.keyed("attach", attachments.0.iter().map(|(kind, node)| format!("{}, {node}", quoted(kind))))
    }

    fn location(self, location: Option<Location>) -> Self {
        let Some(Location { file, line, column, scope, inlined_at }) = location else { return self };
        self.keyed("at", [list([file.as_u32(), line, column])])
            .keyed("scope", scope)
            .keyed("inlined_at", inlined_at.map(|site| format!("^{}", site.as_u32())))
    }

    /// What functions and variables have in common.
    fn symbol_facts(self, label: &str, name: &str, linkage: Linkage, attributes: &[(String, String)]) -> Self {
        self.keyed("name", (label != name).then(|| quoted(name)))
            .words(LINKAGES.iter().filter(|&&(listed, _)| listed == linkage).map(|(_, word)| word))
            .keyed("attribute", attributes.iter().map(|(key, value)| list([quoted(key), quoted(value)])))
    }
}

struct Printer<'a> {
    values: ValuePrinter<'a>,
    names: FxHashMap<VReg, &'a str>,
}

impl<'a> Printer<'a> {
    fn enumerant(&mut self, enumerant: impl Debug, operands: &[Value]) -> String {
        list([format!("{enumerant:?}")].into_iter().chain(operands.iter().map(|&operand| self.values.value(operand))))
    }

    fn decorations(&mut self, line: Line, decorations: &[Decoration]) -> Line {
        line.keyed(
            "decorate",
            decorations.iter().map(|decoration| self.enumerant(decoration.kind, &decoration.operands)),
        )
    }

    fn global(&mut self, label: &str, global: &Global) -> String {
        let line = Line(format!("global {}: {} in({})", symbol(label), self.values.ty(global.ty), global.space.0))
            .symbol_facts(label, &global.name, global.linkage, &global.string_attributes)
            .when(global.constant, "constant")
            .when(global.thread_local, "thread_local")
            .keyed("align", global.align.map(Align::bytes))
            .attachments(&global.attachments);
        let line = self.decorations(line, &global.decorations);
        line.words(global.initializer.map(|initializer| format!("= {}", self.values.constant(initializer)))).0
    }

    fn param(&mut self, param: &Param) -> String {
        let line = Line(self.values.ty(param.ty))
            .flags(param.attributes)
            .keyed("pointee", param.pointee.map(|pointee| self.values.ty(pointee)))
            .keyed("align", param.align.map(Align::bytes));
        self.decorations(line, &param.decorations).0
    }

    fn function(&mut self, label: &str, function: &Function) -> String {
        let params =
            list(function.params.iter().map(|param| self.param(param)).chain(function.variadic.then(|| "...".into())));
        let result = self.param(&function.result);
        // The parentheses tell the result's attributes from the function's.
        let result = if result == self.values.ty(function.result.ty) { result } else { format!("({result})") };
        let modes = function.entry_point.iter().flat_map(|entry| &entry.modes);
        let line = Line(format!("function {}({params}) -> {result}", symbol(label)))
            .symbol_facts(label, &function.name, function.linkage, &function.string_attributes)
            .flags(function.attributes)
            .keyed("entry", function.entry_point.as_ref().map(|entry| format!("{:?}", entry.model)))
            .keyed("mode", modes.map(|(mode, operands)| self.enumerant(mode, operands)))
            .location(function.location)
            .attachments(&function.attachments);
        self.decorations(line, &function.decorations).0
    }

    fn body(&mut self, header: &str, body: &'a Body, lines: &mut Vec<String>) {
        self.names = body.names.iter().map(|(vreg, name)| (*vreg, &**name)).collect();
        lines.push(format!("\n{header} {{"));
        for (site, data) in body.sites.iter().skip(1) {
            lines
                .push(Line(format!("  ^{} =", site.as_u32())).location(data.location).attachments(&data.attachments).0);
        }
        for &block in &body.order {
            let BlockData { params, insts, terminator, merge } = &body.blocks[block];
            let params = list(params.iter().map(|&param| self.definition(body, param)));
            lines.push(if params.is_empty() { format!("{block}:") } else { format!("{block}({params}):") });
            lines.extend(
                insts.iter().map(|inst| format!("  {}", self.inst(body, inst, body.args(inst)).site(inst.site).0)),
            );
            lines.extend(merge.map(|merge| match merge {
                Merge::Selection { merge, control } => format!("  selection_merge {merge}, {}", control.bits()),
                Merge::Loop { merge, continue_target, control } => {
                    format!("  loop_merge {merge}, {continue_target}, {}", control.bits())
                }
            }));
            lines.push(format!("  {}", self.terminator(body, terminator).site(terminator.site).0));
        }
        lines.push("}".into());
    }

    fn definition(&mut self, body: &Body, vreg: VReg) -> String {
        let named = Line(vreg.to_string()).words(self.names.get(&vreg).map(|name| quoted(name)));
        format!("{}: {}", named.0, self.values.ty(body.vregs[vreg]))
    }

    fn inst(&mut self, body: &Body, inst: &Inst, args: &[Value]) -> Line {
        Line(inst.result.expand().map(|result| self.definition(body, result) + " =").unwrap_or_default())
            .word(self.values.op(inst.op))
            .flags(inst.flags)
            .keyed("align", (inst.align != Align::ONE).then(|| inst.align.bytes()))
            .word(self.values.values(args))
    }

    fn terminator(&mut self, body: &Body, terminator: &Terminator) -> Line {
        let (keyword, cases): (_, &[Const]) = match &terminator.kind {
            TerminatorKind::Missing => ("missing", &[]),
            TerminatorKind::Jump => ("jump", &[]),
            TerminatorKind::Branch => ("branch", &[]),
            TerminatorKind::Switch(cases) => ("switch", cases),
            TerminatorKind::Return => ("return", &[]),
            TerminatorKind::Unreachable => ("unreachable", &[]),
            TerminatorKind::Kill => ("kill", &[]),
        };
        let mut operands: Vec<_> = terminator.value.map(|value| self.values.value(value)).into_iter().collect();
        for (index, edge) in terminator.edges.iter().enumerate() {
            let case = index.checked_sub(1).and_then(|case| cases.get(case));
            let case = case.map(|&case| self.values.constant(case) + ": ").unwrap_or_default();
            operands.push(match body.edge_args(edge) {
                [] => format!("{case}{}", edge.target),
                args => format!("{case}{}({})", edge.target, self.values.values(args)),
            });
        }
        Line(keyword.into()).word(list(operands))
    }

    fn metadata(&mut self, metadata: &Metadata, lines: &mut Vec<String>) {
        lines.extend(
            metadata.files.values().map(|file| format!("file {}, {}", quoted(&file.path), quoted(&file.directory))),
        );
        for (node, data) in metadata.nodes.iter() {
            let operand = |operand: &Option<Md>| operand.map_or("null".into(), |operand| operand.to_string());
            let text = match (metadata.string(node), metadata.value(node), data) {
                (Some(text), ..) => format!("string {}", quoted(text)),
                (_, Some(constant), _) => format!("value {}", self.values.constant(constant)),
                (.., MdNode::Tuple(operands)) => format!("{{{}}}", list(operands.iter().map(operand))),
                (.., MdNode::Expression(elements)) => format!("expression({})", list(elements.iter())),
                (.., MdNode::Debug(debug)) => {
                    let numbers = debug.numbers.iter().map(|(which, number)| format!("{} = {number}", which.name()));
                    let links = debug.links.iter().map(|(which, link)| format!("{}: {link}", which.name()));
                    format!("debug {}({})", debug.tag.name(), list(numbers.chain(links)))
                }
                _ => "skipped".into(),
            };
            lines.push(format!("{node} = {text}"));
        }
        lines.extend(metadata.empty_named.iter().map(|name| format!("empty {}", quoted(name))));
        if !metadata.named.0.is_empty() {
            lines.push(Line("module".into()).attachments(&metadata.named).0);
        }
    }
}
