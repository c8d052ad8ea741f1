//! The bounds that keep a faulty description from exhausting the stack, the memory or the user's patience.

/// How deeply statements, expressions, values and instantiations may nest.
pub const MAX_NESTING: usize = 200;
/// How deeply files may include one another.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// The most bytes of source, with a file counted each time it is included.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;
/// The most elements in a range, and the most bits in a `bits` type.
pub const MAX_RANGE_LENGTH: usize = 1 << 16;
/// The most fields in a record.
pub const MAX_FIELDS: usize = 1 << 12;
/// The most evaluation steps. Making a value costs a step per element, so this bounds memory too.
pub const MAX_STEPS: usize = 20_000_000;
