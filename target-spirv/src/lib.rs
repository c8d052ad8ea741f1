//! The `target-spirv` crate.
