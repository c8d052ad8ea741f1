//! Compiles a tiny language through the MIR builder, with no LLVM, and runs it.
//!
//! `cargo run --example expression_mir -- 'x x * 1 +'`

mod expression;

use anyhow::Result;
use expression::{KERNEL, Node, Operator};
use target_spirv::mir::{AddrSpace, Align, Body, Builder, EntryPoint, Function, Module, Type, spirv};
use target_spirv::{Options, Output, Target};

fn compile(program: &str) -> Result<Output> {
    let mut module = Module::new(Target::SPIRV64.data_layout());
    // A builtin is a function that is only declared, under its OpenCL C or `__spirv_` name.
    let global_id = module.functions.push(Function::new("__spirv_BuiltInGlobalInvocationId", Type::I64, [Type::I32]));
    let mut kernel = Function::new(KERNEL, Type::VOID, [module.cx.pointer_type(AddrSpace::GLOBAL)]);
    kernel.entry_point = Some(EntryPoint::new(spirv::ExecutionModel::Kernel));

    let mut body = Body::new(kernel.param_types());
    let buffer = body.params()[0].into();
    let mut b = Builder::new(&module.cx, &mut body);
    let index = b.call(global_id, Type::I64, &[b.u32(0)]);
    let element = b.ptr_add(buffer, 0, &[(index, Type::F32)]);
    let x = b.load(Type::F32, element, Align::of(4));
    let result = expression::evaluate(program, x, |node| {
        Ok(match node {
            Node::Number(number) => b.float(Type::F32, number),
            Node::Binary(Operator::Add, left, right) => b.fadd(left, right),
            Node::Binary(Operator::Subtract, left, right) => b.fsub(left, right),
            Node::Binary(Operator::Multiply, left, right) => b.fmul(left, right),
            Node::Binary(Operator::Divide, left, right) => b.fdiv(left, right),
        })
    })?;
    b.store(element, result, Align::of(4));
    b.ret(None);
    module.define(kernel, body);

    Ok(target_spirv::compile_mir(module, &Options::new().target(Target::SPIRV64))?)
}

fn main() -> Result<()> {
    let program = std::env::args().nth(1).unwrap_or("x x * 1 +".into());
    println!("{:?}", expression::run(&compile(&program)?, [0.0, 1.0, 2.0, 3.0])?);
    Ok(())
}

#[test]
fn the_kernel_computes_the_expression() -> Result<()> {
    assert_eq!(expression::run(&compile("x x * 1 + x 2 / -")?, [0.0, 1.0, 2.0, 3.0])?, [1.0, 1.5, 4.0, 8.5]);
    Ok(())
}
