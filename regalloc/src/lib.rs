//! The `spirv-regalloc` crate.
