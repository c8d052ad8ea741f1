//! The builder's state, and the few methods that all the others come down to.

use crate::*;
use rustc_hash::FxHashMap;

/// Appends instructions to a block. It checks nothing: that is the verifier's job.
pub struct Builder<'a> {
    /// The types and constants.
    pub cx: &'a Context,
    /// The function being built.
    pub body: &'a mut Body,
    /// The site that new instructions get.
    pub site: Site,
    /// The flags that new instructions get.
    pub flags: Flags,
    pub(super) block: Block,
    /// The members of each composite that was built here, so that taking it apart again costs nothing.
    pub(super) constructed: FxHashMap<VReg, Args>,
}

impl<'a> Builder<'a> {
    /// A builder at the end of the last block.
    pub fn new(cx: &'a Context, body: &'a mut Body) -> Self {
        let block = body.order[body.order.len() - 1];
        Self { cx, body, site: Site::default(), flags: Flags::empty(), block, constructed: FxHashMap::default() }
    }

    /// The block that instructions go to.
    pub fn block(&self) -> Block {
        self.block
    }

    /// Lays out a new block after all the others, and goes on there. Gives its parameters.
    pub fn start_block(&mut self, block: Block) -> Args {
        self.body.order.push(block);
        self.block = block;
        self.body.blocks[block].params.iter().map(|&param| param.into()).collect()
    }

    /// Goes on at the end of a block that is already laid out.
    pub fn resume_block(&mut self, block: Block) {
        self.block = block;
    }

    /// The type of an operand.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.body.type_of(self.cx, value)
    }

    /// A copy of an instruction's operands.
    #[inline]
    pub fn args(&self, inst: &Inst) -> Args {
        Args::from_slice(self.body.args(inst))
    }

    /// Appends an instruction as it is.
    #[inline]
    pub fn push(&mut self, inst: Inst) {
        self.body.blocks[self.block].insts.push(inst);
    }

    /// Appends exactly this instruction, and gives its result. For `void`, that is a placeholder which nothing may use.
    #[inline]
    pub fn emit(&mut self, op: impl Into<Op>, ty: Type, args: &[Value]) -> Value {
        self.emit_aligned(op, ty, args, Align::ONE)
    }

    /// As [`Self::emit`], for an instruction that reserves or accesses memory.
    #[inline]
    pub fn emit_aligned(&mut self, op: impl Into<Op>, ty: Type, args: &[Value], align: Align) -> Value {
        let result = (ty != Type::VOID).then(|| self.body.vregs.push(ty));
        let args = self.body.list(args);
        self.push(Inst { op: op.into(), result: result.into(), args, site: self.site, flags: self.flags, align });
        result.map_or(Type::VOID.into(), Value::from)
    }

    /// As [`Self::emit`], for a result that has its register already.
    pub fn emit_as(&mut self, result: Option<VReg>, op: Op, args: &[Value]) {
        let args = self.body.list(args);
        self.push(Inst { op, result: result.into(), args, site: self.site, flags: self.flags, align: Align::ONE });
    }

    /// The result of an operation: known at once if it [folds](fold), else that of a new instruction.
    pub fn op(&mut self, op: impl Into<Op>, ty: Type, args: &[Value]) -> Value {
        let op = op.into();
        fold(self.cx, self.body, op, ty, args).unwrap_or_else(|| self.emit(op, ty, args))
    }

    /// Runs `build` with other flags for its instructions.
    pub fn with_flags<T>(&mut self, flags: Flags, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.flags, flags);
        let built = build(self);
        self.flags = outer;
        built
    }

    /// Decorates a result. The `OpDecorate` stays in the code, so that it follows the value, until words are written.
    pub fn decorate(&mut self, value: Value, kind: spirv::Decoration, operands: &[Value]) {
        let args: Args = [value, Value::literal(kind as i32)].into_iter().chain(operands.iter().copied()).collect();
        self.emit(spirv::Op::Decorate, Type::VOID, &args);
    }
}

impl Body {
    /// Builds the code of `function`. `build` gets its parameters, and gives its result, which counts only if it is
    /// not `void`.
    pub fn build(cx: &Context, function: &Function, build: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value) -> Self {
        let mut body = Self::new(function.param_types());
        let params: Args = body.params().iter().map(|&param| param.into()).collect();
        let mut builder = Builder::new(cx, &mut body);
        let result = build(&mut builder, &params);
        builder.ret((function.result.ty != Type::VOID).then_some(result));
        body
    }

    /// Builds instructions that run before all the others. They must not branch.
    pub fn prepend<T>(&mut self, cx: &Context, build: impl FnOnce(&mut Builder<'_>) -> T) -> T {
        let entry = self.entry();
        let code = std::mem::take(&mut self.blocks[entry].insts);
        let mut builder = Builder::new(cx, self);
        builder.resume_block(entry);
        let built = build(&mut builder);
        self.blocks[entry].insts.extend(code);
        built
    }
}
