//! The `spirv-bench` crate.
