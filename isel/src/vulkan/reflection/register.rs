//! Where a resource that HLSL declares is bound in Direct3D.

use serde::{Deserialize, Serialize};

/// The Direct3D register of a resource. Its register space is its descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Register {
    /// The letter before its number.
    pub class: RegisterClass,
    /// Its number, if the source gives one.
    pub slot: Slot,
    /// Whether the descriptor is the counter of the buffer in this register. Direct3D binds the two as one.
    pub is_counter: bool,
}

/// The classes of registers, each of which is numbered by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RegisterClass {
    /// A resource that is only read.
    T,
    /// A resource that may be written.
    U,
    /// A constant buffer.
    B,
    /// A sampler.
    S,
}

/// Where the source binds a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// At this number.
    Explicit(u32),
    /// Wherever there is room, after those with lower numbers.
    Implicit(u32),
}
