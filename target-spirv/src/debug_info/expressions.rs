//! DWARF expressions, which say how a variable follows from a value.

use spirv_mc::debug_info::operation;

/// An operation of the set, with its operands.
pub type Operation<'a> = (u32, &'a [u64]);

const DW_OP_LLVM_FRAGMENT: u64 = 0x1000;

/// The operation for a `DW_OP_*` number.
fn operation(dwarf: u64) -> Option<u32> {
    Some(match dwarf {
        0x06 => operation::DEREF,
        0x10 => operation::CONSTU,
        0x16 => operation::SWAP,
        0x18 => operation::XDEREF,
        0x1c => operation::MINUS,
        0x22 => operation::PLUS,
        0x23 => operation::PLUS_UCONST,
        0x9d => operation::BIT_PIECE,
        0x9f => operation::STACK_VALUE,
        DW_OP_LLVM_FRAGMENT => operation::FRAGMENT,
        _ => return None,
    })
}

/// How many operands follow a `DW_OP_*` number in one of LLVM's expressions.
fn operand_count(dwarf: u64) -> usize {
    match dwarf {
        // `bregx`, `bit_piece`, and LLVM's `fragment`, `convert` and `extract_bits_*`.
        0x92 | 0x9d | DW_OP_LLVM_FRAGMENT | 0x1001 | 0x1006 | 0x1007 => 2,
        // `const*`, `plus_uconst`, `breg*`, `regx`, `deref_size`, and LLVM's `tag_offset`, `entry_value` and `arg`.
        0x10 | 0x11 | 0x23 | 0x70..=0x90 | 0x94 | 0x1002 | 0x1003 | 0x1005 => 1,
        _ => 0,
    }
}

/// Each step of an expression, or nothing for one that the set lacks.
fn steps(mut elements: &[u64]) -> impl Iterator<Item = Option<Operation<'_>>> {
    std::iter::from_fn(move || {
        let &code = elements.split_off_first()?;
        let operands = elements.split_off(..operand_count(code));
        Some(operation(code).zip(operands.filter(|operands| operands.iter().all(|&n| u32::try_from(n).is_ok()))))
    })
}

/// The operations of an expression, if the set has them all.
pub fn parse(elements: &[u64]) -> Option<Vec<Operation<'_>>> {
    let mut operations = Vec::new();
    for step in steps(elements) {
        operations.push(step?);
        // This is how clang names an address space, which in SPIR-V is part of the pointer's type.
        if let [.., (operation::CONSTU, _), (operation::SWAP, _), (operation::XDEREF, _)] = operations[..] {
            operations.truncate(operations.len() - 3);
        }
    }
    Some(operations)
}

/// The operation that says which part of the variable an expression is about, if it is not all of it.
pub fn fragment(elements: &[u64]) -> Option<Operation<'_>> {
    steps(elements).last()?.filter(|&(step, _)| step == operation::FRAGMENT)
}

/// Whether the variable is just what its address points to.
pub fn is_identity(elements: &[u64]) -> bool {
    parse(elements).is_some_and(|operations| operations.is_empty())
}

/// The value of an expression that is only a constant.
pub fn constant(elements: &[u64]) -> Option<u32> {
    match parse(elements)?[..] {
        [(operation::CONSTU, &[value]), (operation::STACK_VALUE, _)] => Some(value as u32),
        _ => None,
    }
}
