//! A module that was built wrongly gives an error, and neither a panic nor words.

use target_spirv::mir::*;
use target_spirv::{ErrorKind, Options, Target, compile_mir};

/// Handles of a module that has more of everything than the one under test.
struct Foreign {
    ty: Type,
    constant: Const,
    register: Value,
    block: Block,
    function: FuncId,
    global: GlobalId,
}

impl Foreign {
    fn new() -> Self {
        const COUNT: u32 = 100;
        let mut module = Module::new(Target::SPIRV64.data_layout());
        let mut body = Body::new([]);
        let each = |number: u32| {
            let block = body.add_block([Type::I32]);
            Self {
                ty: module.cx.array_type(Type::I32, number.into()),
                constant: module.cx.u32(1000 + number),
                register: body.blocks[block].params[0].into(),
                block,
                function: module.functions.push(Function::new("", Type::VOID, [])),
                global: module.globals.push(Global::new("", Type::I32, AddrSpace::GLOBAL)),
            }
        };
        (0..COUNT).map(each).reduce(|_, later| later).unwrap()
    }
}

/// The messages for a kernel of one pointer, on both environments.
fn refusals(build: impl Fn(&mut Builder<'_>, Value), change: impl Fn(&mut Module, FuncId)) -> [String; 2] {
    ["spirv64", "spirv1.6-unknown-vulkan1.3-compute"].map(|triple| {
        let mut module = Module::new(Target::SPIRV64.data_layout());
        let mut kernel = Function::new("kernel", Type::VOID, [module.cx.pointer_type(AddrSpace::GLOBAL)]);
        kernel.entry_point = Some(EntryPoint::new(spirv::ExecutionModel::Kernel));
        let mut body = Body::new(kernel.param_types());
        let out = body.params()[0].into();
        build(&mut Builder::new(&module.cx, &mut body), out);
        let id = module.define(kernel, body);
        change(&mut module, id);
        let error = compile_mir(module, &Options::new().target(Target::from_triple(triple).unwrap())).unwrap_err();
        assert_ne!(error.diagnostics()[0].kind, ErrorKind::Internal, "{error}");
        error.to_string()
    })
}

fn assert_all_contain(messages: [String; 2], cause: &str) {
    messages.iter().for_each(|message| assert!(message.contains(cause), "no `{cause}` in: {message}"));
}

#[test]
fn code_with_a_foreign_handle_is_refused() {
    type Misuse = fn(&mut Builder<'_>, Value, &Foreign);
    let misuses: [(&str, Misuse); 9] = [
        ("does not dominate", |b, out, foreign| b.store(out, foreign.register, Align::ONE)),
        ("another module", |b, out, foreign| b.store(out, foreign.constant.into(), Align::ONE)),
        ("another module", |b, out, foreign| _ = b.load(foreign.ty, out, Align::ONE)),
        ("another module", |b, _, foreign| _ = b.alloca(foreign.ty, Align::ONE)),
        ("another module", |b, _, foreign| _ = b.emit(spirv::Op::SizeOf, Type::I32, &[foreign.ty.into()])),
        ("`call` needs", |b, _, foreign| _ = b.call(foreign.function, Type::VOID, &[])),
        ("does not fit its type", |b, _, foreign| {
            b.store(b.cx.address_of(foreign.global, AddrSpace::GLOBAL).into(), b.u32(1), Align::ONE)
        }),
        ("does not dominate", |b, _, foreign| b.decorate(foreign.register, spirv::Decoration::NoContraction, &[])),
        ("is not laid out", |b, _, foreign| {
            b.jump(foreign.block, &[]);
            let next = b.body.add_block([]);
            b.start_block(next);
        }),
    ];
    let foreign = Foreign::new();
    for (cause, misuse) in misuses {
        let build = |b: &mut Builder<'_>, out| {
            misuse(b, out, &foreign);
            b.ret(None);
        };
        assert_all_contain(refusals(build, |_, _| {}), cause);
    }
}

#[test]
fn a_symbol_with_a_foreign_handle_is_refused() {
    type Misuse = fn(&mut Module, FuncId, &Foreign);
    fn add_global(module: &mut Module, ty: Type, initializer: Option<Const>) {
        module.globals.push(Global { initializer, ..Global::new("variable", ty, AddrSpace::GLOBAL) });
    }
    let misuses: [(&str, Misuse); 8] = [
        ("another module", |module, _, foreign| add_global(module, foreign.ty, None)),
        ("another module", |module, _, foreign| add_global(module, Type::I32, Some(foreign.constant))),
        ("another module", |module, _, foreign| module.retained.push(foreign.constant)),
        ("another module", |module, id, foreign| module.functions[id].result.ty = foreign.ty),
        ("another module", |module, id, foreign| module.functions[id].params[0].pointee = Some(foreign.ty)),
        ("outside a function", |module, id, foreign| {
            module.functions[id].decorations.push(Decoration::new(spirv::Decoration::AlignmentId, [foreign.register]))
        }),
        ("belongs to no function", |module, id, foreign| module.bodies[foreign.function] = module.bodies[id].clone()),
        ("has no blocks", |module, id, _| module.bodies[id].as_mut().unwrap().order.clear()),
    ];
    let foreign = Foreign::new();
    for (cause, misuse) in misuses {
        assert_all_contain(refusals(|b, _| b.ret(None), |module, id| misuse(module, id, &foreign)), cause);
    }
}

#[test]
fn unfinished_control_flow_is_refused() {
    type Misuse = fn(&mut Builder<'_>, Value);
    let misuses: [(&str, Misuse); 5] = [
        ("has no terminator", |_, _| {}),
        ("the returned value", |b, out| b.ret(Some(out))),
        ("is not laid out", |b, _| {
            let never_started = b.body.add_block([]);
            b.jump(never_started, &[]);
        }),
        ("an edge's argument", |b, out| {
            let next = b.body.add_block([Type::I32]);
            b.jump(next, &[out]);
            b.start_block(next);
            b.ret(None);
        }),
        ("laid out twice", |b, _| {
            b.ret(None);
            b.start_block(b.block());
        }),
    ];
    for (cause, misuse) in misuses {
        assert_all_contain(refusals(misuse, |_, _| {}), cause);
    }
}

#[test]
fn the_placeholder_for_no_result_is_no_operand() {
    let build = |b: &mut Builder<'_>, out| {
        let nothing = b.emit(spirv::Op::Nop, Type::VOID, &[]);
        let copy = b.emit(spirv::Op::CopyObject, Type::I32, &[nothing]);
        b.store(out, copy, Align::ONE);
        b.ret(None);
    };
    assert_all_contain(refusals(build, |_, _| {}), "OpCopyObject");
}
