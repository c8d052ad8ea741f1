//! The `spirv-bitcode` crate.
