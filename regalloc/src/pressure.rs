//! Real register allocation under a budget, as a check and as a measure.

use crate::Registers;
use crate::adapter::Adapter;
use regalloc2::{Edit, MachineEnv, PReg, PRegSet, RegClass, RegallocOptions};
use spirv_mir::{Body, Error, Result};
use std::fmt;

/// The registers of each file that the allocator may use.
pub const REGISTER_BUDGET: usize = 32;

const FILES: [RegClass; 3] = [RegClass::Int, RegClass::Float, RegClass::Vector];

/// What a function needs of one register file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassPressure {
    /// The registers that hold a value at some point. The allocator spreads values out, so fewer might do.
    pub registers: usize,
    /// The moves from a register to the stack.
    pub spills: usize,
}

/// What a function needs of each register file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pressure {
    /// For integers, bools and pointers.
    pub int: ClassPressure,
    /// For floats.
    pub float: ClassPressure,
    /// For vectors, aggregates and handles.
    pub vector: ClassPressure,
}

/// Runs regalloc2, which first checks with code of its own that every use is dominated by its one definition.
pub fn allocate(body: &Body, registers: &Registers) -> Result<Pressure> {
    let machine = MachineEnv {
        preferred_regs_by_class: FILES
            .map(|file| (0..REGISTER_BUDGET).fold(PRegSet::empty(), |set, index| set.with(PReg::new(index, file)))),
        non_preferred_regs_by_class: [PRegSet::empty(); 3],
        scratch_by_class: [None; 3],
        fixed_stack_slots: Vec::new(),
    };
    let options = RegallocOptions { validate_ssa: true, ..RegallocOptions::default() };
    let output = regalloc2::run(&Adapter::new(body, registers), &machine, &options)
        .map_err(|error| Error::internal(format!("regalloc2 rejects the function: {error}")))?;
    let used = output.allocs.iter().filter_map(|allocation| allocation.as_reg()).fold(PRegSet::empty(), PRegSet::with);
    let spilled =
        || output.edits.iter().filter_map(|(_, Edit::Move { from, to })| from.as_reg().filter(|_| to.is_stack()));
    let [int, float, vector] = FILES.map(|file| ClassPressure {
        registers: used.into_iter().filter(|register| register.class() == file).count(),
        spills: spilled().filter(|register| register.class() == file).count(),
    });
    Ok(Pressure { int, float, vector })
}

impl fmt::Display for Pressure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = [("int", self.int), ("float", self.float), ("vector", self.vector)];
        let files = files.map(|(name, file)| format!("{name}: {} registers, {} spills", file.registers, file.spills));
        f.write_str(&files.join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use spirv_mir::{Builder, Context, DataLayout, Type, Value, spirv};

    /// A function that keeps `count` floats alive at once.
    fn many_live_floats(cx: &Context, count: usize) -> Body {
        let mut body = Body::new([Type::F32]);
        let input = Value::from(body.params()[0]);
        let mut b = Builder::new(cx, &mut body);
        let values: Vec<_> = (0..count).map(|_| b.emit(spirv::Op::FNegate, Type::F32, &[input])).collect();
        let sum = values.into_iter().fold(input, |sum, value| b.emit(spirv::Op::FAdd, Type::F32, &[sum, value]));
        b.ret(Some(sum));
        body
    }

    #[test]
    fn values_spill_only_past_the_budget() {
        let cx = Context::new(DataLayout::default());
        let [few, many] = [4, 2 * REGISTER_BUDGET].map(|count| {
            let body = many_live_floats(&cx, count);
            allocate(&body, &Registers::assign(&cx, &body).unwrap()).unwrap()
        });
        assert_eq!((few.float.spills, few.int, many.float.registers), (0, ClassPressure::default(), REGISTER_BUDGET));
        assert!(many.float.spills >= REGISTER_BUDGET);
    }

    #[test]
    fn a_use_that_its_definition_does_not_dominate_is_found() {
        let cx = Context::new(DataLayout::default());
        let mut body = Body::new([Type::BOOL]);
        let condition = Value::from(body.params()[0]);
        let mut b = Builder::new(&cx, &mut body);
        let mut inner = condition;
        b.if_then(condition, |b| inner = b.emit(spirv::Op::LogicalNot, Type::BOOL, &[condition]));
        b.ret(Some(inner));
        assert!(allocate(&body, &Registers::assign(&cx, &body).unwrap()).is_err());
    }

    #[test]
    fn an_operand_of_the_wrong_class_is_found() {
        let cx = Context::new(DataLayout::default());
        let mut body = Body::new([Type::I32]);
        let input = Value::from(body.params()[0]);
        Builder::new(&cx, &mut body).emit(spirv::Op::FNegate, Type::F32, &[input]);
        let error = Registers::assign(&cx, &body).unwrap_err().to_string();
        assert!(error.contains("operand 0 of `OpFNegate` is a `i32`"), "{error}");
    }
}
