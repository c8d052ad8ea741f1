//! A small language over the MIR builder, in which code reads like the formula that it computes.
//!
//! A [`Num`] is a value together with the [`Code`] that it lives in, so `x * x + 1.0` appends two instructions. Nothing
//! in a formula names a width: constants take the type of the other operand, and [`Format`] has the rest. So one
//! formula serves every float type, and vectors too unless it branches.

mod format;
mod num;
mod operators;
mod rounding;

pub(super) use format::Format;
pub(super) use num::{Num, Operand};

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use spirv_mir::*;
use std::cell::{RefCell, RefMut};

/// The routines that formulas have called so far. Each becomes a function once for each list of argument types.
pub(super) struct Library {
    /// Whether drivers will reassociate sums whatever we ask, as they do behind wgpu.
    reassociates: bool,
    first: usize,
    routines: RefCell<Vec<(Function, Body)>>,
    signatures: RefCell<FxHashMap<String, (FuncId, Type)>>,
}

impl Library {
    /// An empty library. The module must get no other function until [`Self::link`].
    pub fn new(module: &Module, target: &crate::Target) -> Self {
        let first = module.functions.len();
        Self { reassociates: target.wgpu, first, routines: RefCell::default(), signatures: RefCell::default() }
    }

    /// Adds the routines to the module.
    pub fn link(self, module: &mut Module) {
        for (function, body) in self.routines.into_inner() {
            module.define(function, body);
        }
    }

    /// Appends a formula where `builder` stands.
    pub fn expand<T>(&self, builder: &mut Builder<'_>, formula: impl for<'a> FnOnce(&'a Code<'a>) -> T) -> T {
        let (block, site, flags) = (builder.block(), builder.site, builder.flags);
        let code = Code::new(builder.cx, builder.body, self);
        code.builder().resume_block(block);
        code.builder().site = site;
        code.builder().flags = flags;
        let result = formula(&code);
        let block = code.builder().block();
        builder.resume_block(block);
        result
    }

    fn define<const N: usize, const M: usize>(
        &self,
        cx: &Context,
        name: &str,
        types: [Type; N],
        formula: impl for<'a> FnOnce([Num<'a>; N]) -> [Num<'a>; M],
    ) -> (FuncId, Type) {
        let name = types.iter().fold(name.to_owned(), |name, &ty| format!("{name}.{}", cx.show(ty)));
        if let Some(&known) = self.signatures.borrow().get(&name) {
            return known;
        }
        let mut body = Body::new(types);
        let params: [VReg; N] = std::array::from_fn(|index| body.params()[index]);
        let code = Code::new(cx, &mut body, self);
        let results = formula(params.map(|param| code.num(param)));
        let result = if M == 1 { results[0] } else { code.construct(cx.struct_type(results.map(Num::ty)), &results) };
        code.builder().ret(Some(result.value));
        let signature = (FuncId::new(self.first + self.routines.borrow().len()), result.ty());
        let mut function = Function::new(&name, signature.1, types);
        function.attributes = FunctionAttributes::NO_MEMORY;
        self.routines.borrow_mut().push((function, body));
        self.signatures.borrow_mut().insert(name, signature);
        signature
    }
}

/// The place where a formula's instructions go.
pub(super) struct Code<'a> {
    pub cx: &'a Context,
    library: &'a Library,
    builder: RefCell<Builder<'a>>,
}

impl<'a> Code<'a> {
    fn new(cx: &'a Context, body: &'a mut Body, library: &'a Library) -> Self {
        Self { cx, library, builder: RefCell::new(Builder::new(cx, body)) }
    }

    fn builder(&self) -> RefMut<'_, Builder<'a>> {
        self.builder.borrow_mut()
    }

    /// Takes a step that the language lacks. The step must not operate on any [`Num`].
    pub fn build(&'a self, step: impl FnOnce(&mut Builder<'a>) -> Value) -> Num<'a> {
        self.num(step(&mut self.builder()))
    }

    pub fn num(&'a self, value: impl Into<Value>) -> Num<'a> {
        Num { code: self, value: value.into() }
    }

    pub fn nums(&'a self, values: &[Value]) -> Vec<Num<'a>> {
        values.iter().map(|&value| self.num(value)).collect()
    }

    /// A constant `i32`.
    pub fn u32(&'a self, value: u32) -> Num<'a> {
        self.num(self.cx.u32(value))
    }

    pub fn op(&'a self, op: impl Into<Op>, ty: Type, args: &[Num<'a>]) -> Num<'a> {
        self.build(|builder| builder.op(op, ty, &values(args)))
    }

    pub fn construct(&'a self, ty: Type, members: &[Num<'a>]) -> Num<'a> {
        self.build(|builder| builder.construct(ty, &values(members)))
    }

    /// A vector of these lanes, or the only one.
    pub fn vector(&'a self, lanes: impl IntoIterator<Item = Num<'a>>) -> Num<'a> {
        match *lanes.into_iter().collect::<Vec<_>>() {
            [only] => only,
            ref lanes => self.construct(self.cx.vector_type(lanes[0].ty(), lanes.len() as u32), lanes),
        }
    }

    /// Runs one of two formulas. For a choice between cheap ones there is [`Num::select`].
    pub fn branch<const N: usize>(
        &'a self,
        condition: Num<'a>,
        if_true: impl FnOnce() -> [Num<'a>; N],
        if_false: impl FnOnce() -> [Num<'a>; N],
    ) -> [Num<'a>; N] {
        let (first, second) = self.fork(condition);
        self.builder().start_block(first);
        let results = if_true();
        let join = self.builder().body.add_block([]);
        self.builder().jump(join, &values(&results));
        self.builder().start_block(second);
        self.enter(join, if_false())
    }

    /// Runs `effect` only if `condition` holds.
    pub fn when(&'a self, condition: Num<'a>, effect: impl FnOnce()) {
        let if_true = || {
            effect();
            []
        };
        self.branch(condition, if_true, || []);
    }

    /// Replaces `state` by what `step` makes of it for as long as `test` holds, and gives the last state.
    pub fn repeat<const N: usize>(
        &'a self,
        state: [Num<'a>; N],
        test: impl FnOnce([Num<'a>; N]) -> Num<'a>,
        step: impl FnOnce([Num<'a>; N]) -> [Num<'a>; N],
    ) -> [Num<'a>; N] {
        let header = self.builder().body.add_block([]);
        let state = self.enter(header, state);
        let (again, exit) = self.fork(test(state));
        self.builder().start_block(again);
        let next = step(state);
        self.builder().jump(header, &values(&next));
        self.builder().start_block(exit);
        state
    }

    fn fork(&self, condition: Num<'a>) -> (Block, Block) {
        let mut builder = self.builder();
        let (first, second) = (builder.body.add_block([]), builder.body.add_block([]));
        builder.branch(condition.value, (first, &[]), (second, &[]));
        (first, second)
    }

    /// Goes on in `block`, which gets a parameter for each argument.
    fn enter<const N: usize>(&'a self, block: Block, args: [Num<'a>; N]) -> [Num<'a>; N] {
        let params = args.map(Num::ty).map(|ty| self.num(self.builder().body.add_param(block, ty)));
        self.builder().jump(block, &values(&args));
        self.builder().start_block(block);
        params
    }
}

/// Calls `formula` as a function of its own, which is built when it is first called with such arguments.
pub(super) fn routine<'a, const N: usize, const M: usize>(
    name: &str,
    args: [Num<'a>; N],
    formula: impl for<'b> FnOnce([Num<'b>; N]) -> [Num<'b>; M],
) -> [Num<'a>; M] {
    let code = args[0].code;
    let (callee, ty) = code.library.define(code.cx, name, args.map(Num::ty), formula);
    let result = code.op(Op::Call(callee), ty, &args);
    std::array::from_fn(|index| if M == 1 { result } else { result.member(index as u32) })
}

fn values(nums: &[Num<'_>]) -> Args {
    nums.iter().map(|num| num.value).collect()
}
