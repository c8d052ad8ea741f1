//! The `spirv-dxcontainer` crate.
