//! The `spirv-tests` crate.
