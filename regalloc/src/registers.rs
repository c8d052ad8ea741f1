//! Types and numbers the virtual registers and blocks of one function.

use crate::constraints;
use cranelift_entity::SecondaryMap;
use spirv_mc::RegClass;
use spirv_mc::spirv::Op;
use spirv_mir::{Block, Body, Context, Error, Result, Type, TypeData, VReg};

/// SPIR-V's universal limit on the bound of a module's ids.
pub const MAX_IDS: u32 = 0x3f_ffff;

/// A typed virtual register.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// Its number within the function, and the regalloc2 class that follows from [`Self::class`].
    pub vreg: regalloc2::VReg,
    /// Its class in the target description.
    pub class: RegClass,
    /// Its SPIR-V type.
    pub ty: Type,
}

impl Register {
    /// Its id, less the first id of its function.
    #[inline]
    pub fn number(self) -> u32 {
        self.vreg.vreg() as u32
    }
}

/// The registers and labels of a function, numbered from zero in the order in which they are defined.
#[derive(Clone, Debug)]
pub struct Registers {
    registers: SecondaryMap<VReg, Register>,
    labels: SecondaryMap<Block, u32>,
    count: u32,
}

/// The class of the values of a type.
#[inline]
pub fn class_of(cx: &Context, ty: Type) -> RegClass {
    match *cx.type_data(ty) {
        TypeData::Int(_) => RegClass::IId,
        TypeData::Float(_) => RegClass::FId,
        TypeData::Pointer { .. } => RegClass::PId,
        TypeData::Vector { element, .. } => match cx.type_data(element) {
            TypeData::Float(_) => RegClass::VfId,
            TypeData::Pointer { .. } => RegClass::VpId,
            _ => RegClass::ViId,
        },
        TypeData::Void => RegClass::Any,
        // Signed integers are spelled out as inline types.
        TypeData::Opaque(ref inline) if &*inline.name == "spirv.Type" => match (inline.ints.first(), &*inline.types) {
            (Some(&opcode), _) if opcode == Op::TypeInt as u32 => RegClass::IId,
            (Some(&opcode), &[lane, _]) if opcode == Op::TypeVector as u32 && class_of(cx, lane) == RegClass::IId => {
                RegClass::ViId
            }
            _ => RegClass::Id,
        },
        _ => RegClass::Id,
    }
}

/// The register file that a machine would keep a class in.
fn register_file(class: RegClass) -> regalloc2::RegClass {
    match class {
        RegClass::IId | RegClass::PId => regalloc2::RegClass::Int,
        RegClass::FId => regalloc2::RegClass::Float,
        _ => regalloc2::RegClass::Vector,
    }
}

impl Registers {
    /// Types and numbers a selected function, and checks its operands.
    pub fn assign(cx: &Context, body: &Body) -> Result<Self> {
        let undefined = Register { vreg: regalloc2::VReg::invalid(), class: RegClass::Any, ty: Type::VOID };
        let mut this = Self { registers: SecondaryMap::with_default(undefined), labels: SecondaryMap::new(), count: 0 };
        this.registers.resize(body.vregs.len());
        for &block in &body.order {
            this.labels[block] = this.next_number()?;
            for &param in &body.blocks[block].params {
                this.define(cx, body, param)?;
            }
            for inst in &body.blocks[block].insts {
                if let Some(result) = inst.result.expand() {
                    this.define(cx, body, result)?;
                }
                let defines_void =
                    constraints::check(cx, body, &this, inst).map_err(|error| error.at_inst(cx, body, inst))?;
                if defines_void {
                    this.next_number()?;
                }
            }
        }
        Ok(this)
    }

    #[inline]
    fn next_number(&mut self) -> Result<u32> {
        if self.count >= MAX_IDS {
            return Err(Error::limit(format!("the function needs more ids than SPIR-V's limit of {MAX_IDS}")));
        }
        self.count += 1;
        Ok(self.count - 1)
    }

    #[inline]
    fn define(&mut self, cx: &Context, body: &Body, vreg: VReg) -> Result<()> {
        let ty = body.vregs[vreg];
        let class = class_of(cx, ty);
        let number = self.next_number()? as usize;
        self.registers[vreg] = Register { vreg: regalloc2::VReg::new(number, register_file(class)), class, ty };
        Ok(())
    }

    /// A register, unless nothing in the function defines it.
    #[inline]
    pub fn get(&self, vreg: VReg) -> Option<Register> {
        Some(self.registers[vreg]).filter(|register| register.ty != Type::VOID)
    }

    /// The id of a block's label, less the first id of its function. Its parameters and results follow it.
    ///
    /// An instruction that gives `void` but has an id, as a call does, takes the number after the one before it.
    #[inline]
    pub fn label(&self, block: Block) -> u32 {
        self.labels[block]
    }

    /// How many ids the function needs.
    pub fn count(&self) -> u32 {
        self.count
    }
}
