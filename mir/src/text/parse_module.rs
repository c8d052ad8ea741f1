//! Reads the lines outside of bodies. Attributes come in the order in which they are printed.

use super::LINKAGES;
use super::lexer::Cursor;
use super::parse_value::Parser;
use crate::*;
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use spirv_mc::OperandKind;
use std::borrow::Cow;

/// Reads a module's text. An error has its line and column. The module is yet to be [verified](verify).
pub fn parse(text: &str) -> Result<Module> {
    let mut cursor = Cursor::new(text);
    cursor.skip_blank_lines();
    let layout = if cursor.eat("layout") { DataLayout::parse(&cursor.string()?)? } else { DataLayout::default() };
    cursor.skip_blank_lines();
    let (module, symbols) = (Module::new(layout), declared_symbols(cursor.clone())?);
    let mut parser = Parser { cursor, module, symbols, types: <_>::default(), constants: <_>::default(), nesting: 0 };
    while !parser.cursor.next.is_empty() {
        parser.item()?;
        parser.cursor.end_line()?;
    }
    Ok(parser.module)
}

/// Whether `text` declares something in the way that MIR does, and LLVM IR never does.
pub fn is_mir(text: &str) -> bool {
    text.lines()
        .map(|line| line.trim_start_matches([' ', '\t', '\u{feff}']))
        .any(|line| line.starts_with("function @") || line.starts_with("global @"))
}

/// Numbers the functions and variables ahead, so that they can be named before their lines.
fn declared_symbols(mut cursor: Cursor<'_>) -> Result<FxHashMap<Cow<'_, str>, ConstData>> {
    let (mut symbols, mut functions, mut globals) = (FxHashMap::default(), 0.., 0..);
    while !cursor.next.is_empty() {
        let (keyword, label) = (cursor.take(), Cursor::symbol(cursor.next));
        let declared = match (keyword, &label) {
            ("function", Some(_)) => functions.next().map(|index| ConstData::Function(FuncId::new(index))),
            ("global", Some(_)) => globals.next().map(|index| ConstData::Global(GlobalId::new(index))),
            _ => None,
        };
        if label.zip(declared).is_some_and(|(label, declared)| symbols.insert(label, declared).is_some()) {
            return Err(cursor.error(format_args!("`{}` is declared twice", cursor.next)));
        }
    }
    Ok(symbols)
}

impl Parser<'_> {
    fn item(&mut self) -> Result<()> {
        let start = self.cursor.clone();
        match self.cursor.take() {
            "triple" => self.module.triple = self.cursor.string()?,
            "source" => self.module.source_name = self.cursor.string()?,
            "global" => self.global()?,
            "function" => self.function()?,
            "empty" => self.module.metadata.empty_named.push(self.cursor.string()?),
            "module" => self.module.metadata.named = self.attachments()?,
            "retain" => self.constant().map(|constant| self.module.retained.push(constant))?,
            "file" => {
                let (path, directory) = self.pair(Cursor::string, Cursor::string)?;
                self.module.metadata.files.push(SourceFile { path, directory });
            }
            name if name.starts_with('$') && self.cursor.eat("=") => {
                _ = self.ty().map(|ty| self.types.insert(name, ty))?
            }
            name if name.starts_with('#') && self.cursor.eat("=") => {
                self.constant().map(|constant| self.constants.insert(name, constant))?;
            }
            name if name == self.module.metadata.nodes.next_key().to_string() && self.cursor.eat("=") => {
                self.node().map(|node| self.module.metadata.nodes.push(node))?;
            }
            _ => return Err(start.expected("a declaration, a definition or the next metadata node")),
        }
        Ok(())
    }

    fn node(&mut self) -> Result<MdNode> {
        let operand = |parser: &mut Self| (!parser.cursor.eat("null")).then(|| parser.cursor.numbered('!')).transpose();
        let start = self.cursor.clone();
        Ok(match self.cursor.take() {
            "skipped" => MdNode::Skipped,
            "string" => MdNode::String(self.cursor.string()?.into()),
            "value" => MdNode::Value(self.constant()?),
            "{" => MdNode::Tuple(self.list("}", operand)?.into()),
            "expression" => {
                self.cursor.expect("(")?;
                MdNode::Expression(self.list(")", |parser| parser.cursor.number())?.into())
            }
            "debug" => MdNode::Debug(self.debug_node()?),
            _ => return Err(start.expected("a metadata node")),
        })
    }

    fn debug_node(&mut self) -> Result<DebugNode> {
        let tag =
            self.cursor.require("a tag", |token| DebugTag::ALL.iter().copied().find(|tag| tag.name() == token))?;
        let (mut numbers, mut links) = (Vec::new(), Vec::new());
        self.cursor.expect("(")?;
        self.list(")", |Self { cursor, .. }| {
            let (start, name) = (cursor.clone(), cursor.take());
            let number = DebugNumber::ALL.iter().find(|which| which.name() == name);
            match (number, DebugLink::ALL.iter().find(|which| which.name() == name)) {
                (Some(&which), _) if cursor.eat("=") => numbers.push((which, cursor.number()?)),
                (_, Some(&which)) if cursor.eat(":") => links.push((which, cursor.numbered('!')?)),
                _ => return Err(start.expected("an attribute")),
            }
            Ok(())
        })?;
        Ok(DebugNode { tag, numbers: numbers.into(), links: links.into() })
    }

    /// `key(content)`, any number of times.
    fn repeated<T>(&mut self, key: &str, content: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        std::iter::from_fn(|| self.keyed(key, &content).transpose()).collect()
    }

    pub fn flags<T: bitflags::Flags>(&mut self) -> T {
        std::iter::from_fn(|| self.cursor.flag()).fold(T::empty(), T::union)
    }

    pub fn attachments(&mut self) -> Result<Attachments> {
        let pairs = self.repeated("attach", |parser| parser.pair(Cursor::string, |cursor| cursor.numbered('!')))?;
        Ok(Attachments(pairs.into_iter().map(|(kind, node)| (kind.into(), node)).collect()))
    }

    pub fn location(&mut self) -> Result<Option<Location>> {
        let numbers = |parser: &mut Self| {
            let (file, line) = parser.pair(Cursor::number, Cursor::number)?;
            parser.cursor.expect(",")?;
            Ok((FileId::from_bits(file), line, parser.cursor.number()?))
        };
        let Some((file, line, column)) = self.keyed("at", numbers)? else { return Ok(None) };
        let scope = self.keyed("scope", |parser| parser.cursor.numbered('!'))?;
        let inlined_at = self.keyed("inlined_at", |parser| parser.cursor.numbered('^'))?;
        Ok(Some(Location { file, line, column, scope, inlined_at }))
    }

    fn with_operands<T>(&mut self, kind: OperandKind, from_word: fn(u32) -> Option<T>) -> Result<(T, Vec<Value>)> {
        let enumerant = self.enumerant(kind, from_word)?;
        let operands = std::iter::from_fn(|| self.cursor.eat(",").then(|| self.module_operand()));
        Ok((enumerant, operands.collect::<Result<_>>()?))
    }

    fn decorations(&mut self) -> Result<Vec<Decoration>> {
        self.repeated("decorate", |parser| {
            let (kind, operands) = parser.with_operands(OperandKind::Decoration, spirv::Decoration::from_u32)?;
            Ok(Decoration { kind, operands })
        })
    }

    fn label(&mut self) -> Result<String> {
        self.cursor.require("a symbol", Cursor::symbol).map(Cow::into_owned)
    }

    fn symbol_facts(&mut self, name: &mut String, linkage: &mut Linkage) -> Result<StringAttributes> {
        if let Some(stated) = self.keyed("name", |parser| parser.cursor.string())? {
            *name = stated;
        }
        *linkage =
            LINKAGES.iter().find(|(_, word)| self.cursor.eat(word)).map_or(Linkage::Internal, |&(listed, _)| listed);
        self.repeated("attribute", |parser| parser.pair(Cursor::string, Cursor::string))
            .map(StringAttributes::from_iter)
    }

    fn global(&mut self) -> Result<()> {
        let label = self.label()?;
        self.cursor.expect(":")?;
        let (ty, space) = (self.ty()?, self.keyed("in", |parser| parser.cursor.number())?);
        let mut global = Global::new(label, ty, AddrSpace(space.unwrap_or(0)));
        global.string_attributes = self.symbol_facts(&mut global.name, &mut global.linkage)?;
        global.constant = self.cursor.eat("constant");
        global.thread_local = self.cursor.eat("thread_local");
        global.align = self.align()?;
        global.attachments = self.attachments()?;
        global.decorations = self.decorations()?;
        global.initializer = self.cursor.eat("=").then(|| self.constant()).transpose()?;
        self.module.globals.push(global);
        Ok(())
    }

    fn param(&mut self) -> Result<Param> {
        Ok(Param {
            ty: self.ty()?,
            attributes: self.flags(),
            pointee: self.keyed("pointee", Self::ty)?,
            align: self.align()?,
            decorations: self.decorations()?,
        })
    }

    fn function(&mut self) -> Result<()> {
        let mut function = Function::new(self.label()?, Type::VOID, []);
        (function.params, function.variadic) = self.parameters(Self::param)?;
        function.result = if self.cursor.next == "(" { self.parenthesized(Self::param)? } else { self.ty()?.into() };
        function.string_attributes = self.symbol_facts(&mut function.name, &mut function.linkage)?;
        function.attributes = self.flags();
        let model = |parser: &mut Self| parser.enumerant(OperandKind::ExecutionModel, spirv::ExecutionModel::from_u32);
        let mode = |parser: &mut Self| parser.with_operands(OperandKind::ExecutionMode, spirv::ExecutionMode::from_u32);
        if let Some(model) = self.keyed("entry", model)? {
            function.entry_point = Some(EntryPoint { model, modes: self.repeated("mode", mode)? });
        }
        function.location = self.location()?;
        function.attachments = self.attachments()?;
        function.decorations = self.decorations()?;
        let id = self.module.functions.push(function);
        self.module.bodies[id] = self.cursor.eat("{").then(|| self.body().map(Box::new)).transpose()?;
        Ok(())
    }
}
