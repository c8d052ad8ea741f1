//! DWARF expressions, which say how a variable follows from a value.

use spirv_mc::debug_info::operation;

/// An operation of the set, with its operands.
pub type Operation<'a> = (u32, &'a [u64]);

const DW_OP_LLVM_FRAGMENT: u64 = 0x1000;

/// The operation for a `DW_OP_*` number, and how many operands it has.
fn operation(dwarf: u64) -> Option<(u32, usize)> {
    Some(match dwarf {
        0x06 => (operation::DEREF, 0),
        0x10 => (operation::CONSTU, 1),
        0x16 => (operation::SWAP, 0),
        0x18 => (operation::XDEREF, 0),
        0x1c => (operation::MINUS, 0),
        0x22 => (operation::PLUS, 0),
        0x23 => (operation::PLUS_UCONST, 1),
        0x9d => (operation::BIT_PIECE, 2),
        0x9f => (operation::STACK_VALUE, 0),
        DW_OP_LLVM_FRAGMENT => (operation::FRAGMENT, 2),
        _ => return None,
    })
}

/// The operations of an expression, if the set has them all.
pub fn parse(mut elements: &[u64]) -> Option<Vec<Operation<'_>>> {
    let mut operations = Vec::new();
    while let Some(&code) = elements.split_off_first() {
        let (operation, count) = operation(code)?;
        let operands =
            elements.split_off(..count).filter(|operands| operands.iter().all(|&n| u32::try_from(n).is_ok()));
        operations.push((operation, operands?));
        // This is how clang names an address space, which in SPIR-V is part of the pointer's type.
        if let [.., (operation::CONSTU, _), (operation::SWAP, _), (operation::XDEREF, _)] = operations[..] {
            operations.truncate(operations.len() - 3);
        }
    }
    Some(operations)
}

/// The operation that says which part of the variable an expression is about, if it is not all of it.
pub fn fragment(elements: &[u64]) -> Vec<Operation<'_>> {
    match elements.last_chunk() {
        Some(last @ [DW_OP_LLVM_FRAGMENT, _, _]) => parse(last).unwrap_or_default(),
        _ => Vec::new(),
    }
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
