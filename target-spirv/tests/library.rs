//! What a compiler that embeds the backend relies on.

use target_spirv::mir::{AddrSpace, Align, Body, Builder, EntryPoint, Function, Module, Op, Type, Value, spirv};
use target_spirv::{ErrorKind, Options, Output, Result, Target, compile_mir};

/// Compiles a kernel that stores what `build` makes.
fn compile_kernel(build: impl FnOnce(&mut Builder<'_>) -> Value) -> Result<Output> {
    let mut module = Module::new(Target::SPIRV64.data_layout());
    let mut kernel = Function::new("kernel", Type::VOID, [module.cx.pointer_type(AddrSpace::GLOBAL)]);
    kernel.entry_point = Some(EntryPoint::new(spirv::ExecutionModel::Kernel));
    let mut body = Body::new(kernel.param_types());
    let out = body.params()[0].into();
    let mut b = Builder::new(&module.cx, &mut body);
    let value = build(&mut b);
    b.store(out, value, Align::of(4));
    b.ret(None);
    module.define(kernel, body);
    compile_mir(module, &Options::new().target(Target::SPIRV64))
}

#[test]
fn misuse_of_the_builder_names_the_instruction() {
    type Misuse = fn(&mut Builder<'_>) -> Value;
    let misuses: [(&str, Misuse); 4] = [
        ("fadd", |b| b.fadd(b.float(Type::F32, 1.0), b.u32(1))),
        ("load", |b| b.load(Type::I32, b.u32(0), Align::ONE)),
        ("mul", |b| b.emit(Op::Mul, Type::I32, &[b.u32(2)])),
        ("FNegate", |b| b.emit(spirv::Op::FNegate, Type::F32, &[b.u32(2)])),
    ];
    for (name, misuse) in misuses {
        let error = compile_kernel(misuse).unwrap_err();
        let diagnostic = &error.diagnostics()[0];
        assert_eq!((diagnostic.kind, diagnostic.function.as_deref()), (ErrorKind::Invalid, Some("kernel")), "{error}");
        assert!(diagnostic.instruction.as_ref().is_some_and(|text| text.contains(name)), "{error}");
    }
}

#[test]
fn threads_that_compile_at_once_get_the_same_words() {
    let compile = || compile_kernel(|b| b.emit(Op::Bswap, Type::I64, &[b.int(Type::I64, 1)])).unwrap().into_words();
    let alone = compile();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(compile)).collect();
        threads.into_iter().for_each(|thread| assert_eq!(thread.join().unwrap(), alone));
    });
}
