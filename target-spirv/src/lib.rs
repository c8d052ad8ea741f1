//! A SPIR-V backend for OpenCL and Vulkan.
//!
//! [`compile`] takes LLVM bitcode and needs no LLVM. [`compile_mir`] takes a module that was built with [`mir`].
//! With the feature `llvm`, [`compile`] also reads `.ll` text, and `compile_llvm` takes an `inkwell` module.
//! Nothing is printed, and any number of threads may compile at once.
//!
//! ```
//! use target_spirv::mir::{AddrSpace, Align, Body, Builder, EntryPoint, Function, Module, Type, spirv};
//! use target_spirv::{Options, Target, compile_mir};
//!
//! let target = Target::from_triple("spirv64-unknown-unknown")?;
//! let mut module = Module::new(target.data_layout());
//!
//! // kernel void answer(global int *out) { *out = 42; }
//! let mut kernel = Function::new("answer", Type::VOID, [module.cx.pointer_type(AddrSpace::GLOBAL)]);
//! kernel.entry_point = Some(EntryPoint::new(spirv::ExecutionModel::Kernel));
//! let mut body = Body::new(kernel.param_types());
//! let out = body.params()[0].into();
//! let mut builder = Builder::new(&module.cx, &mut body);
//! builder.store(out, builder.u32(42), Align::of(4));
//! builder.ret(None);
//! module.define(kernel, body);
//!
//! let output = compile_mir(module, &Options::new().target(target))?;
//! assert_eq!(output.words()[0], spirv::MAGIC_NUMBER);
//! assert!(output.assembly()?.contains("OpEntryPoint Kernel"));
//! # Ok::<(), target_spirv::Error>(())
//! ```

mod compile;
mod debug_info;
mod emit;
mod extensions;
mod input;
mod inspect;
mod options;
mod output;
mod prepare;
mod render;
mod root_signature;
mod source_file;
mod target;

#[cfg(feature = "llvm")]
pub use compile::compile_llvm;
pub use compile::{compile, compile_linked, compile_mir};
pub use extensions::Extensions;
#[cfg(feature = "llvm")]
pub use inkwell;
pub use inspect::Event;
pub use options::{Options, Profile};
pub use output::Output;
pub use render::render;
pub use spirv_bitcode::is_bitcode;
pub use spirv_isel::reflection;
pub use spirv_mir as mir;
pub use spirv_mir::{Diagnostic, Error, ErrorKind, Result};
pub use spirv_regalloc::{ClassPressure, Pressure};
pub use target::Target;

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
