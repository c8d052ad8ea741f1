//! SPIR-V as a machine: register classes, instruction descriptors, the word encoder and the assembly printer.
//!
//! The tables are static, and generated from the Khronos grammar and the target description in `spirv-td`.
//!
//! ```
//! use spirv_mc::spirv::Op;
//! use spirv_mc::{RegClass, Version, Words, describe, print};
//!
//! assert!(describe(Op::FAdd).result_classes.accepts(RegClass::VfId));
//!
//! let mut words = Words::with_header(Version::V1_4, 0, 2);
//! words.emit(Op::TypeInt, &[1, 32, 0])?;
//! assert!(print(&words)?.ends_with("%1 = OpTypeInt 32 0\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod availability;
mod decode;
mod encode;
mod instruction;
mod operand;
mod print;
mod register;
mod tables;

pub use availability::{Availability, Version, capability_availability, for_each_need, implied_capabilities};
pub use decode::{Fault, Malformed, instructions};
pub use encode::{HEADER_WORDS, MAX_INSTRUCTION_WORDS, TooLong, Words};
pub use instruction::{ExtSet, InstrDesc, describe, describe_ext, describe_ext_named, describe_opcode, op_named};
pub use operand::{Category, Enumerant, OperandDesc, Quantifier};
pub use print::{MAX_ID_BOUND, print};
pub use register::{ClassSet, Reg, RegClass};
pub use spirv;
pub use tables::{OperandKind, debug_info};
