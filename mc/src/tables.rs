//! The generated tables of instructions and operand kinds.

use spirv::Capability;

use crate::availability::{Availability, Needs, Version};
use crate::instruction::{InstrDesc, InstrTable};
use crate::operand::{Category, Enumerant, KindInfo, OperandDesc, Quantifier};
use crate::register::ClassSet;

include!(concat!(env!("OUT_DIR"), "/instructions.rs"));
