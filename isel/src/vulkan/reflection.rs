//! What the host must know to run a module.

/// What the host must know to run a module.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Reflection {}
