//! What the two examples share: a tiny language, and a host that runs its kernels on an OpenCL driver.
//!
//! A program is arithmetic on `x` in postfix order, such as `x x * 1 +`. Its kernel replaces each `x` in a buffer.

use anyhow::{Context as _, Result, bail, ensure};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use target_spirv::Output;

/// The name of the kernel.
pub const KERNEL: &str = "evaluate";

/// An operator of the language.
#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// What a backend is asked to build.
pub enum Node<Value> {
    Number(f64),
    Binary(Operator, Value, Value),
}

/// Reads a program, and lets `build` make the value of each of its nodes.
pub fn evaluate<Value: Copy>(
    program: &str,
    x: Value,
    mut build: impl FnMut(Node<Value>) -> Result<Value>,
) -> Result<Value> {
    let mut stack = Vec::new();
    for word in program.split_whitespace() {
        let operator = match word {
            "+" => Operator::Add,
            "-" => Operator::Subtract,
            "*" => Operator::Multiply,
            "/" => Operator::Divide,
            _ => {
                let number = || word.parse().with_context(|| format!("`{word}` is not a number"));
                stack.push(if word == "x" { x } else { build(Node::Number(number()?))? });
                continue;
            }
        };
        let (Some(right), Some(left)) = (stack.pop(), stack.pop()) else { bail!("`{word}` needs two operands") };
        stack.push(build(Node::Binary(operator, left, right))?);
    }
    ensure!(stack.len() == 1, "the program must leave one value");
    Ok(stack[0])
}

/// Runs the kernel over `values` on the first OpenCL device.
#[expect(unsafe_code, reason = "the driver is C")]
pub fn run<const N: usize>(module: &Output, mut values: [f32; N]) -> Result<[f32; N]> {
    let device = *get_all_devices(CL_DEVICE_TYPE_ALL)?.first().context("there is no OpenCL device")?;
    let context = Context::from_device(&Device::new(device))?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let program = Program::create_and_build_from_il(&context, module.bytes(), "").map_err(anyhow::Error::msg)?;
    let kernel = Kernel::create(&program, KERNEL)?;
    // SAFETY: the buffer holds `N` floats, and each of the `N` work-items touches only its own.
    unsafe {
        let buffer = Buffer::<f32>::create(&context, CL_MEM_COPY_HOST_PTR, N, values.as_mut_ptr().cast())?;
        ExecuteKernel::new(&kernel).set_arg(&buffer).set_global_work_size(N).enqueue_nd_range(&queue)?;
        queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, &mut values, &[])?;
    }
    Ok(values)
}
