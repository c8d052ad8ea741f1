//! Reads the code of a function. Registers and blocks are numbered as they are first named.

use super::lexer::{Cursor, is_word_char};
use super::parse_value::Parser;
use crate::*;
use rustc_hash::FxHashMap;

impl Parser<'_> {
    /// The lines after a `{`, up to and with the `}`.
    pub fn body(&mut self) -> Result<Body> {
        let mut body = Body::new([]);
        body.order.clear();
        body.blocks.clear();
        let mut parser =
            BodyParser { parser: self, body, vregs: <_>::default(), blocks: <_>::default(), undefined: <_>::default() };
        parser.cursor().end_line()?;
        parser.sites()?;
        while parser.body.order.is_empty() || !parser.cursor().eat("}") {
            parser.block()?;
        }
        match parser.undefined.values().min_by_key(|mention| mention.next.as_ptr()) {
            Some(mention) => Err(mention.error(format_args!("`{}` is not defined", mention.next))),
            None => Ok(parser.body),
        }
    }
}

struct BodyParser<'p, 'a> {
    parser: &'p mut Parser<'a>,
    body: Body,
    vregs: FxHashMap<&'a str, VReg>,
    blocks: FxHashMap<&'a str, Block>,
    /// The first mention of each register and block that has no definition yet.
    undefined: FxHashMap<&'a str, Cursor<'a>>,
}

impl<'a> BodyParser<'_, 'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.parser.cursor
    }

    fn sites(&mut self) -> Result<()> {
        while self.parser.cursor.eat(&format!("^{}", self.body.sites.len())) {
            self.cursor().expect("=")?;
            self.body
                .sites
                .push(SiteData { location: self.parser.location()?, attachments: self.parser.attachments()? });
            self.cursor().end_line()?;
        }
        Ok(())
    }

    fn vreg(&mut self) -> Result<VReg> {
        let mention = self.cursor().clone();
        let name = self.cursor().require("a register", |token| token.starts_with('%').then_some(token))?;
        Ok(*self.vregs.entry(name).or_insert_with(|| {
            self.undefined.insert(name, mention);
            self.body.vregs.push(Type::VOID)
        }))
    }

    fn label(&mut self) -> Result<Block> {
        let mention = self.cursor().clone();
        let name = self.cursor().require("a block", |token| token.starts_with(is_word_char).then_some(token))?;
        Ok(*self.blocks.entry(name).or_insert_with(|| {
            self.undefined.insert(name, mention);
            self.body.add_block([])
        }))
    }

    fn define<T>(&mut self, name: fn(&mut Self) -> Result<T>) -> Result<T> {
        let mention = self.cursor().clone();
        let defined = name(self)?;
        let is_new = self.undefined.remove(mention.next).is_some();
        if is_new { Ok(defined) } else { Err(mention.error(format_args!("`{}` is defined twice", mention.next))) }
    }

    fn definition(&mut self) -> Result<VReg> {
        let vreg = self.define(Self::vreg)?;
        if self.cursor().next.starts_with('"') {
            self.body.names.push((vreg, self.parser.cursor.string()?.into()));
        }
        self.cursor().expect(":")?;
        self.body.vregs[vreg] = self.parser.ty()?;
        Ok(vreg)
    }

    fn value(&mut self) -> Result<Value> {
        if self.cursor().next.starts_with('%') { self.vreg().map(Value::from) } else { self.parser.module_operand() }
    }

    fn has_operands(&mut self) -> bool {
        !self.cursor().at_line_end() && !self.cursor().next.starts_with('^')
    }

    fn separated<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.cursor().eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// `(items)`, or nothing.
    fn arguments<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.cursor().eat("(") {
            return Ok(Vec::new());
        }
        let items = self.separated(item)?;
        self.cursor().expect(")").map(|()| items)
    }

    /// The site that ends a line.
    fn site(&mut self) -> Result<Site> {
        let site = if self.cursor().next.starts_with('^') { self.cursor().numbered('^')? } else { Site::default() };
        self.cursor().end_line().map(|()| site)
    }

    fn block(&mut self) -> Result<()> {
        let block = self.define(Self::label)?;
        let mut data = BlockData { params: self.arguments(Self::definition)?.into(), ..BlockData::default() };
        self.cursor().expect(":")?;
        self.cursor().end_line()?;
        while data.terminator.kind == TerminatorKind::Missing {
            if let Some(kind) = self.cursor().accept(terminator_kind) {
                data.terminator = self.terminator(kind)?;
            } else if self.cursor().next.ends_with("_merge") {
                data.merge = Some(self.merge()?);
            } else {
                data.insts.push(self.inst()?);
            }
        }
        self.body.blocks[block] = data;
        self.body.order.push(block);
        Ok(())
    }

    fn inst(&mut self) -> Result<Inst> {
        let result = self.cursor().next.starts_with('%').then(|| self.definition()).transpose()?;
        if result.is_some() {
            self.cursor().expect("=")?;
        }
        let (op, flags, align) = (self.parser.op()?, self.parser.flags(), self.parser.align()?.unwrap_or(Align::ONE));
        let args = if self.has_operands() { self.separated(Self::value)? } else { Vec::new() };
        Ok(Inst { op, result: result.into(), args: self.body.list(&args), site: self.site()?, flags, align })
    }

    fn merge(&mut self) -> Result<Merge> {
        let is_loop = self.cursor().eat("loop_merge");
        if !is_loop {
            self.cursor().expect("selection_merge")?;
        }
        let mut target = || self.label().and_then(|block| self.cursor().expect(",").map(|()| block));
        let (merge, continue_target) = (target()?, is_loop.then(target).transpose()?);
        let hint = self.cursor().number()?;
        self.cursor().end_line()?;
        Ok(match continue_target {
            Some(continue_target) => {
                Merge::Loop { merge, continue_target, control: spirv::LoopControl::from_bits_truncate(hint) }
            }
            None => Merge::Selection { merge, control: spirv::SelectionControl::from_bits_truncate(hint) },
        })
    }

    fn terminator(&mut self, mut kind: TerminatorKind) -> Result<Terminator> {
        let is_jump = kind == TerminatorKind::Jump;
        let value = (!is_jump && self.has_operands()).then(|| self.value()).transpose()?;
        let mut edges = Vec::new();
        while (is_jump && edges.is_empty()) || self.cursor().eat(",") {
            if let (TerminatorKind::Switch(cases), false) = (&mut kind, edges.is_empty()) {
                cases.push(self.parser.constant()?);
                self.cursor().expect(":")?;
            }
            let (target, args) = (self.label()?, self.arguments(Self::value)?);
            edges.push(Edge { target, args: self.body.list(&args) });
        }
        Ok(Terminator { kind, value, edges: edges.into(), site: self.site()? })
    }
}

fn terminator_kind(keyword: &str) -> Option<TerminatorKind> {
    Some(match keyword {
        "jump" => TerminatorKind::Jump,
        "branch" => TerminatorKind::Branch,
        "switch" => TerminatorKind::Switch(Vec::new()),
        "return" => TerminatorKind::Return,
        "unreachable" => TerminatorKind::Unreachable,
        "kill" => TerminatorKind::Kill,
        _ => return None,
    })
}
