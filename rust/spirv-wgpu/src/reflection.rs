//! The part of the reflection's JSON that a kernel needs.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Reflection {
    pub entry_points: [EntryPoint; 1],
    pub trap_sites: Vec<TrapSite>,
}

#[derive(Deserialize)]
pub struct EntryPoint {
    pub name: String,
    pub arguments: Vec<Place>,
    pub bindings: Vec<Binding>,
}

/// Where an argument goes.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Place {
    Resource,
    Value { offset: usize, size: usize },
}

#[derive(Deserialize)]
pub struct Binding {
    pub binding: u32,
    pub writable: bool,
    #[serde(flatten)]
    pub role: Role,
}

#[derive(Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Role {
    Argument,
    Values { size: usize },
    Globals { initial_bytes: Vec<u8> },
    Traps,
}

#[derive(Deserialize)]
pub struct TrapSite {
    pub function: String,
    pub file: Option<String>,
    pub line: u32,
}
