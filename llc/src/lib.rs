//! The `spirv-llc` crate.
