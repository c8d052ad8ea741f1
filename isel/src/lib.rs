//! The `spirv-isel` crate.
