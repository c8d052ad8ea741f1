//! Compiles a tiny language through inkwell, and runs it.
//!
//! `cargo run --example expression_inkwell --features llvm -- 'x x * 1 +'`

mod expression;

use anyhow::{Context as _, Result};
use expression::{KERNEL, Node, Operator};
use target_spirv::inkwell::AddressSpace;
use target_spirv::inkwell::context::Context;
use target_spirv::{Options, Output, Target};

fn compile(program: &str) -> Result<Output> {
    let context = Context::create();
    let (module, b) = (context.create_module("expression"), context.create_builder());
    let (float, int) = (context.f32_type(), context.i32_type());
    let global_id = module.add_function(
        "__spirv_BuiltInGlobalInvocationId",
        context.i64_type().fn_type(&[int.into()], false),
        None,
    );
    let global_pointer = context.ptr_type(AddressSpace::from(1));
    let kernel = module.add_function(KERNEL, context.void_type().fn_type(&[global_pointer.into()], false), None);

    b.position_at_end(context.append_basic_block(kernel, "entry"));
    let buffer = kernel.get_first_param().context("the kernel has a parameter")?.into_pointer_value();
    let index = b.build_call(global_id, &[int.const_zero().into()], "index")?.try_as_basic_value().unwrap_basic();
    #[expect(unsafe_code, reason = "LLVM does not check the indices")]
    // SAFETY: one integer index fits any type.
    let element = unsafe { b.build_gep(float, buffer, &[index.into_int_value()], "element") }?;
    let x = b.build_load(float, element, "x")?.into_float_value();
    let result = expression::evaluate(program, x, |node| {
        Ok(match node {
            Node::Number(number) => float.const_float(number),
            Node::Binary(Operator::Add, left, right) => b.build_float_add(left, right, "")?,
            Node::Binary(Operator::Subtract, left, right) => b.build_float_sub(left, right, "")?,
            Node::Binary(Operator::Multiply, left, right) => b.build_float_mul(left, right, "")?,
            Node::Binary(Operator::Divide, left, right) => b.build_float_div(left, right, "")?,
        })
    })?;
    b.build_store(element, result)?;
    b.build_return(None)?;

    Ok(target_spirv::compile_llvm(&module, &Options::new().target(Target::SPIRV64).entries([KERNEL]))?)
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
